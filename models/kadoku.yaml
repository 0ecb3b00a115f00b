name: Kadoku
description: Each row, column and 3x3 box holds every symbol once.
extends: sudoku
symbols: [H, He, Li, Be, B, C, N, O, F]  # the first nine chemical elements
