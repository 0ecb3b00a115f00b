name: Skyscrapers
description: A Latin square of heights, in which each clue counts the buildings seen from its side.
extends: latin
symbols: 5
grid: 5x5
# `generate` fills in each "?" from a new solution. The four shapes look right, left, down and up.
rules:
  - {kind: skyscraper, every: [r1c1-r1c5, r1c5-r1c1, r1c1-r5c1, r5c1-r1c1], clue: "?"}
