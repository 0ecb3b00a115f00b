name: Star battle
description: Each row, column and region has one star, and no two stars touch, even at a corner.
symbols: [·, ★]
values: [0, 1]
grid: 7x7
define:
  one-star: {holds: sum == 1, description: there is exactly one star}
rules:
  - kind: one-star
    draw: region
    each:
      regions: |
        ABBBCCC
        AAABBBC
        AAADBCC
        AAADBCC
        AAADDEE
        FGGGDEE
        FFFGEEE
  - {kind: one-star, each: rows}
  - {kind: one-star, each: columns}
  - {every: king, holds: sum < 2, description: at most one has a star}
