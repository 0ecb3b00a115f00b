name: Sudoku 25x25
description: Each row, column and 5x5 box holds every symbol once.
symbols: 25
grid: 25x25
groups: [rows, columns, boxes: 5x5]
