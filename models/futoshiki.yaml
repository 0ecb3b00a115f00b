name: Futoshiki
description: A Latin square in which each sign points at the smaller of two cells.
extends: latin
symbols: 5
grid: 5x5
rules:
  - greater: r1c2 r1c1
  - greater: r1c2 r1c3
  - greater: r1c4 r2c4
  - greater: r1c5 r2c5
  - greater: r3c1 r2c1
  - greater: r3c3 r2c3
  - greater: r2c4 r2c5
  - greater: r4c1 r3c1
  - greater: r4c3 r3c3
  - greater: r3c4 r4c4
  - greater: r5c3 r5c4
  - greater: r5c5 r5c4
