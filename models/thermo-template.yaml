name: Thermo sudoku
description: Sudoku in which values rise along each thermometer, from its bulb.
extends: latin
groups: [boxes: auto]
rules:
  - {kind: thermo, random: {lines: 3-6}}
