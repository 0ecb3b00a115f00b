name: Sudoku 4x4
description: Each row, column and 2x2 box holds every symbol once.
symbols: 4
grid: 4x4
groups: [rows, columns, boxes: 2x2]
