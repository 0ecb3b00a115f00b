name: KenKen
description: A Latin square in which each cage gives its clue under the operation shown.
extends: latin
symbols: 6
grid: 6x6
define:
  sum: {kind: sum, text: "{clue}+"}
rules:
  - {kind: [sum, product, difference, quotient], clue: "?", random: {tiles: 2-4}}
