name: Anti-knight sudoku
description: Sudoku in which cells a knight's move apart hold different symbols.
extends: sudoku
rules:
  - {every: knight, holds: a != b}
