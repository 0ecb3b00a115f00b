name: Kakuro
description: Each run of cells adds up to its clue, with no repeats.
symbols: 9
grid: 9x9
define:
  run: {kind: cage, draw: outside}
rules:
  - {kind: run, clue: "?", random: {runs: 2-7}}
