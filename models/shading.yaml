name: Shading sudoku
description: A 6x6 sudoku with a yin-yang shading to find, which the ringed values count.
extends: sudoku6
layers:
  shade: {symbols: 0-1, draw: shading}
define:
  # `a` is the cell and `b` those around it; `c` and `d` are their shading.
  mines:
    description: the digit counts the shaded cells among the eight around it
    around: king
    layer: [grid, shade]
    holds: a == sum(d)
    draw: ring
rules:
  - connected: shade
    for: {v: symbols}
    where: x == v
    description: the shaded cells are connected through their sides, and so are the others
  - every: r1c1-r2c2
    layer: shade
    holds: lowest < highest
    description: some are shaded and some are not
  - mines: r1c1 r1c2 r1c3 r1c5 r2c2 r2c5 r2c6 r3c1 r3c3 r3c4 r3c5 r4c6 r5c1 r6c2 r6c3 r6c4
givens: |
  . . 3 6 1 .
  . . 5 4 . .
  . . . 5 . .
  . . . . . 3
  . . 2 3 . .
  . . . . . 4
