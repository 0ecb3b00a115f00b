name: Thermo sudoku
description: Sudoku in which values rise along each thermometer, from its bulb.
extends: sudoku
rules:
  - thermo: r1c1..r4c4
  - thermo: r1c9..r4c6
  - thermo: r9c1..r6c4
  - thermo: r9c9..r6c6
  - thermo: r4c5-r1c5 r1c4
  - thermo: r6c5-r9c5 r9c6
  - thermo: r5c1-r5c3 r6c2
  - thermo: r5c9-r5c7 r4c8
givens: |
  . . . . . . . 2 .
  . . 6 3 . . . 4 .
  . . 3 . . 4 . . .
  . . . . . . 9 . .
  . 7 8 . . . 4 3 .
  . . 1 . . . . . .
  . . . 5 . . 6 . .
  . 6 . . . 2 3 . .
  . 4 . . . . . . .
