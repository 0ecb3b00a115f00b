name: Binary puzzle
description: Each row and column holds three of each symbol, and never three alike side by side.
symbols: 0-1
grid: 6x6
define:
  balanced: {holds: 2 * sum == n, along: a != b or b != c}
rules:
  - {kind: balanced, each: rows}
  - {kind: balanced, each: columns}
