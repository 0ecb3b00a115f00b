name: Kropki sudoku
description: Sudoku in which a white dot joins consecutive values, and a black dot a value and its double. Not all dots are shown.
extends: latin
groups: [boxes: auto]
rules:
  - {kind: [white-dot, black-dot], random: {every: orthogonal}}
