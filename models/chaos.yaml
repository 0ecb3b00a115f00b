name: Chaos construction
description: A 6x6 sudoku whose regions must be found as well as its entries.
symbols: 6
grid: 6x6
layers:
  region: {regions: 6}
groups: [rows, columns, regions: region]
define:
  # `a` is the cell and `b` those around it; `c` and `d` are their regions.
  census:
    description: the digit counts the cells of its own region among itself and the eight around it
    around: king
    layer: [grid, region]
    holds: a == 1 + count(d, c)
    draw: ring
rules:
  - census: r1c1 r1c2 r1c4 r1c5 r2c3 r2c4 r3c4 r4c3 r4c5 r4c6 r5c4 r6c1 r6c6
givens: |
  . 4 . . 5 6
  5 . . . 3 .
  6 . . . . 2
  . 2 . 1 . 5
  1 . . . . .
  2 . . 6 . .
  region:
  . . . . 2 .
  . . . . . .
  . 3 . . . 5
  3 . . . . .
  3 . 4 6 6 .
  . . . . . 6
