name: Windoku
description: Sudoku with four more 3x3 windows that hold every symbol once.
extends: sudoku
groups:
  - {cells: r2c2-r4c4, name: the top left window}
  - {cells: r2c6-r4c8, name: the top right window}
  - {cells: r6c2-r8c4, name: the bottom left window}
  - {cells: r6c6-r8c8, name: the bottom right window}
