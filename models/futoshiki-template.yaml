name: Futoshiki
description: A Latin square in which each sign points at the smaller of two cells.
extends: latin
symbols: 6
grid: 6x6
rules:
  - {kind: greater, random: {every: orthogonal}}
