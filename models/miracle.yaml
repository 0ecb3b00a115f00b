name: Miracle sudoku
description: Sudoku in which cells a knight's or king's move apart differ, and side neighbours are not consecutive.
extends: anti-knight
rules:
  - {every: king, holds: a != b}
  - {every: orthogonal, holds: abs(a - b) != 1, description: the values are not consecutive}
