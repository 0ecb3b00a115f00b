# What f-puzzles can say and no bundled kind does. A puzzle gets the definitions that it uses.
define:
  difference-dot:
    description: neighbours differ by {clue}
    along: abs(a - b) == clue
    draw: white-dot

  ratio-dot:
    description: one neighbour is {clue} times the other
    along: a == clue * b or b == clue * a
    draw: black-dot

  no-ratio-dot:
    description: without a dot, neither is {clue} times the other
    unless: [white-dot, black-dot]
    along: a != clue * b and b != clue * a

  minimum:
    description: the value is less than that of any neighbour that is not marked alike
    around: outside
    holds: all(b, x > a)
    draw: inward

  # The clue is the cell's own place in its box.
  box-indexing:
    description: the value says in which place of its box the number of its own place is
    around: box
    holds: at(b, a) == clue
    draw: shading
    colour: "#7c7cc7"
    text: ""

  # Where the digits do not fall into thirds, there are as many low ones as high ones.
  uneven-entropic:
    description: any three values in a row are one of the lowest {edge}, one of the highest {edge}, and another
    for: {edge: (size + 1) / 3, gap: 1..3}
    holds: >-
      all(i + gap > n or
      ((x > edge) + (x > size - edge) == (at(i + gap) > edge) + (at(i + gap) > size - edge)) == (gap == 3))
    draw: line
    colour: "#ffccaa"
