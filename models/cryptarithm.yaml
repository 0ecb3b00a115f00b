name: Cryptarithm
description: Each letter stands for a different digit, so that CLUES + RULES = RIDDLE.
symbols: 0-9
layout: |
  C L U E S R I D
groups: [grid]
rules:
  - cells: C L U E S | R U L E S | R I D D L E
    holds: number(a) + number(b) == number(c)
    description: it is right when each letter is replaced by its digit
    draw: addition
  - {cells: C R, along: a != 0, description: "the digit is not 0, as a number starts with it"}
