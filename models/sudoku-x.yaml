name: Sudoku X
description: Sudoku in which both main diagonals also hold every symbol once.
extends: sudoku
groups: [diagonals]
