name: Killer sudoku
description: Sudoku in which each cage adds up to its clue, with no repeats.
extends: sudoku
rules:
  - {cage: r1c1 r1c2 r1c3, clue: 15}
  - {cage: r1c4 r2c4 r3c4 r3c5, clue: 24}
  - {cage: r1c5 r1c6 r2c5 r2c6, clue: 16}
  - {cage: r1c7 r2c7, clue: 11}
  - {cage: r1c8 r1c9, clue: 12}
  - {cage: r2c1 r3c1 r4c1, clue: 18}
  - {cage: r2c2 r2c3 r3c2 r3c3, clue: 19}
  - {cage: r2c8 r2c9 r3c9, clue: 10}
  - {cage: r3c6 r3c7, clue: 9}
  - {cage: r3c8 r4c7 r4c8 r4c9, clue: 27}
  - {cage: r4c2 r5c2 r6c2, clue: 17}
  - {cage: r4c3 r5c3 r5c4, clue: 18}
  - {cage: r4c4 r4c5 r4c6, clue: 11}
  - {cage: r5c1 r6c1, clue: 3}
  - {cage: r5c5 r5c6 r6c5, clue: 12}
  - {cage: r5c7 r5c8 r6c7 r7c7, clue: 23}
  - {cage: r5c9 r6c8 r6c9, clue: 11}
  - {cage: r6c3 r6c4 r7c4 r7c5, clue: 22}
  - {cage: r6c6 r7c6 r8c5 r8c6, clue: 30}
  - {cage: r7c1 r7c2, clue: 9}
  - {cage: r7c3 r8c3, clue: 11}
  - {cage: r7c8 r7c9 r8c9, clue: 9}
  - {cage: r8c1 r8c2 r9c1, clue: 18}
  - {cage: r8c4 r9c4 r9c5, clue: 12}
  - {cage: r8c7 r8c8 r9c8, clue: 20}
  - {cage: r9c2 r9c3, clue: 7}
  - {cage: r9c6 r9c7, clue: 4}
  - {cage: r9c9, clue: 7}
