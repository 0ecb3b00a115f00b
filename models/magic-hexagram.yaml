name: Magic hexagram
description: The numbers 1 to 12 appear once each, and every line of the star adds up to 26.
symbols: 12
lattice: hex
layout: |
  . . . a . . .
  b . c . d . e
  . f . . . g .
  h . i . j . k
  . . . l . . .
groups: [a b c d e f g h i j k l]
define:
  magic: {holds: sum == 26, draw: line}
rules:
  - magic: a c f h
  - magic: a d g k
  - magic: h i j k
  - magic: b c d e
  - magic: b f i l
  - magic: e g j l
