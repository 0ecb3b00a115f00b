name: Skyscrapers
description: A Latin square of heights, in which each clue counts the buildings seen from its side.
extends: latin
symbols: 5
grid: 5x5
rules:
  - {kind: skyscraper, clue: "?", random: {outside: [left, right, top, bottom]}}
