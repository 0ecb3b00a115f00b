name: Kadoku
description: Each row, column and 3x3 box holds the first nine chemical elements once.
extends: sudoku
symbols: [H, He, Li, Be, B, C, N, O, F]
