name: Sudoku 6x6
description: Each row, column and 2x3 box holds every symbol once.
symbols: 6
grid: 6x6
groups: [rows, columns, boxes: 2x3]
