name: Arrow sudoku
description: Sudoku in which the values along each arrow add up to the one in its circle.
extends: latin
groups: [boxes: auto]
rules:
  - {kind: arrow, random: {lines: 3-5}}
