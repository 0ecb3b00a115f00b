name: Sudoku 16x16
description: Each row, column and 4x4 box holds every symbol once.
symbols: 16
grid: 16x16
groups: [rows, columns, boxes: 4x4]
