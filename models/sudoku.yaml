name: Sudoku
description: Each row, column and 3x3 box holds every symbol once.
symbols: 9
grid: 9x9
groups: [rows, columns, boxes: 3x3]
