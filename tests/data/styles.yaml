name: "Every style <b>&</b>"
symbols: 6
grid: 6x6
groups: [rows, columns]
rules:
  - {cage: r1c1 r1c2 r2c1, clue: 9}
  - {sum: r1c3-r1c4, clue: 7}
  - thermo: r1c6 r2c6 r2c5
  - arrow: r3c1 r3c2 r2c3
  - white-dot: r4c1 r4c2
  - black-dot: r5c1 r6c1
  - greater: r6c2 r6c3
  - between: r3c4 r3c5 r3c6
  - odd: r4c4
  - even: r4c5
  - renban: r5c2 r5c3 r4c3
  - {whisper: r5c4 r5c5 r4c6, clue: 2}
  - {sum: r6c4 r6c5, clue: 5, draw: label, text: V}
  - {skyscraper: r6c6-r1c6, clue: 3}
  - {x-sum: r1c2-r6c2, clue: 12}
  - {little-killer: r4c1..r6c3, clue: 11}
  - {cells: r1c5 r5c6, holds: a + b > 3}
