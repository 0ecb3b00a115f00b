name: Sandwich sudoku
description: Sudoku in which each clue is the sum of the values between the lowest and the highest in its row or column.
extends: latin
groups: [boxes: auto]
rules:
  - {kind: sandwich, clue: "?", random: {outside: [left, top]}}
