name: Arrow sudoku
description: Sudoku in which the values along each arrow add up to the one in its circle.
extends: sudoku
rules:
  - arrow: r1c1..r4c4
  - arrow: r1c9..r4c6
  - arrow: r9c1..r6c4
  - arrow: r9c9..r6c6
  - arrow: r3c5 r2c5 r1c4
  - arrow: r7c5 r8c5 r9c6
  - arrow: r5c3 r5c2 r6c1
  - arrow: r5c7 r5c8 r4c9
givens: |
  . 3 . 1 . . . . .
  . . . . . . . 2 .
  . . . 3 6 9 . . .
  . . . . . . . 4 1
  . . . 8 . 4 . . .
  4 6 . . . . . . .
  . . . 7 4 2 . . .
  . 2 . . . . . . .
  . . . . . 1 . 3 .
