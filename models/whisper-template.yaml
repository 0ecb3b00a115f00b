name: Whisper sudoku
description: Sudoku in which neighbours along each green line are far apart in value.
extends: latin
groups: [boxes: auto]
define:
  whisper:
    for: {gap: (size + 1) / 2}
    along: abs(a - b) >= gap
    description: neighbours differ by at least {gap}
    draw: line
    colour: green
rules:
  - {kind: whisper, random: {lines: 4-8}}
