# The kinds of rule that every model may use. A model's own `define` can add to them or replace them.
# The comment under each name is a line that uses the kind, to go under the `rules` of a sudoku.
define:
  cage:
    # - {cage: r1c1 r1c2, clue: 3}
    description: the values differ and add up to {clue}
    distinct: true
    holds: sum == clue
    draw: cage

  sum:
    # - {sum: r2c3 r2c4 r3c4, clue: 12}
    description: the values add up to {clue}
    holds: sum == clue
    draw: cage

  little-killer:
    # - {little-killer: r1c7..r3c9, clue: 15}
    description: the values add up to {clue}
    holds: sum == clue
    draw: outside

  product:
    # - {product: r4c1 r5c1, clue: 24}
    description: the values multiply to {clue}
    holds: product == clue
    draw: cage
    text: "{clue}×"

  difference:
    # - {difference: r6c1 r6c2, clue: 3}
    description: the two values differ by {clue}
    length: 2
    holds: highest - lowest == clue
    draw: cage
    text: "{clue}−"

  quotient:
    # - {quotient: r7c1 r7c2, clue: 2}
    description: the larger value over the smaller is {clue}
    length: 2
    holds: lowest != 0 and highest == lowest * clue
    draw: cage
    text: "{clue}÷"

  thermo:
    # - thermo: r9c1 r9c2 r8c3
    description: the values rise
    along: a < b
    draw: thermo

  greater:
    # - greater: r5c5 r5c6
    description: each value is greater than the next
    along: a > b
    draw: greater

  equal:
    # - equal: r3c3 r4c4
    description: the values are equal
    along: a == b
    draw: line

  arrow:
    # - arrow: r7c7 r8c8 r9c8
    description: the first value is the sum of the rest
    holds: a == sum - a
    draw: arrow

  whisper:
    # - whisper: r1c1 r2c2 r2c3 r1c4
    description: neighbours differ by at least {clue}
    along: abs(a - b) >= clue
    clue: 5
    draw: line
    colour: green

  renban:
    # - renban: r3c1 r4c1 r4c2
    description: the values are consecutive, in any order
    distinct: true
    holds: highest - lowest == n - 1
    draw: line
    colour: purple

  white-dot:
    # - white-dot: r1c5 r1c6
    description: neighbours differ by 1
    along: abs(a - b) == 1
    draw: white-dot

  black-dot:
    # - black-dot: r2c5 r3c5
    description: one neighbour is twice the other
    along: a == 2 * b or b == 2 * a
    draw: black-dot

  even:
    # - even: r4c8
    description: the value is even
    along: a % 2 == 0
    draw: square

  odd:
    # - odd: r5c8 r6c9
    description: the value is odd
    along: a % 2 == 1
    draw: circle

  # `low` and `high` are the extremes of the inner cells.
  between:
    # - between: r9c4-r9c7
    description: the inner values lie strictly between those at the ends
    start: {low: 0, high: 0}
    step:
      low: if(i == n, low, if(i <= 2, x, min(low, x)))
      high: if(i == n, high, if(i <= 2, x, max(high, x)))
    holds: n < 3 or a < low and high < last or last < low and high < a
    draw: between

  # `seen` has 1 added for the low crust and 2 for the high one; 1 and 2 mean "inside the sandwich".
  sandwich:
    # - {sandwich: r1c1-r1c9, clue: 10}
    description: the values between the {low_crust} and the {high_crust} add up to {clue}
    for:
      low_crust: if(1 in symbols and size in symbols, 1, lowest(symbols))
      high_crust: if(1 in symbols and size in symbols, size, highest(symbols))
    start: {seen: 0, filling: 0}
    step:
      seen: seen + (x == low_crust and seen % 2 == 0) + 2 * (x == high_crust and seen < 2)
      filling: filling + if(seen == 1 and x != high_crust or seen == 2 and x != low_crust, x, 0)
    holds: seen == 3 and filling == clue
    draw: outside

  skyscraper:
    # - {skyscraper: r1c2-r9c2, clue: 3}
    description: with higher values hiding lower ones behind them, the number seen is {clue}
    start: {tallest: 0, seen: 0}
    step:
      tallest: if(i == 1, x, max(tallest, x))
      seen: seen + (i == 1 or x > tallest)
    holds: seen == clue
    draw: outside

  # `left` is how many more values are to be added.
  x-sum:
    # - {x-sum: r3c9-r3c1, clue: 21}
    description: the first X values add up to {clue}, X being the first value
    start: {left: 0, total: 0}
    step:
      left: max(if(i == 1, x, left) - 1, 0)
      total: total + if(if(i == 1, x, left) > 0, x, 0)
    holds: left == 0 and total == clue
    draw: outside

  # `verdict` is 0 until a value is hidden, and then 2 if that was the clue and 1 if not.
  hidden-skyscraper:
    # - {hidden-skyscraper: r9c4-r1c4, clue: 5}
    description: with higher values hiding lower ones behind them, the first that is hidden is {clue}
    start: {tallest: 0, verdict: 0}
    step:
      tallest: if(i == 1, x, max(tallest, x))
      verdict: if(verdict == 0 and i > 1 and x <= tallest, 1 + (x == clue), verdict)
    holds: verdict == 2
    draw: outside

  numbered-room:
    # - {numbered-room: r5c1-r5c9, clue: 7}
    description: the value in place X is {clue}, X being the first value
    holds: at(a) == clue
    draw: outside

  slow-thermo:
    # - slow-thermo: r6c6 r7c7 r7c8 r6c9
    description: the values rise or stay the same
    along: a <= b
    draw: thermo
    colour: orange

  palindrome:
    # - palindrome: r2c5 r3c6 r4c7 r5c8
    description: the values read the same from either end
    holds: all(x == at(n + 1 - i))
    draw: line
    colour: grey

  zipper:
    # - zipper: r5c1-r5c5
    description: any two values that are equally far from the middle have the same sum, which a middle cell holds
    split: mirror
    # `along` would say the same, but with a hundred times the search on some published puzzles.
    pairs: sum(a) == sum(b)
    draw: zipper
    colour: lavender

  region-sum:
    # - region-sum: r6c2-r6c6
    description: each stretch within a box has the same sum
    split: boxes
    along: sum(a) == sum(b)
    draw: line
    colour: blue

  # Cells that are three apart lie in the same third of the values, and nearer ones in different thirds.
  entropic:
    # - entropic: r7c1-r7c4
    description: any three values in a row are a low, a middle and a high one
    for: {low: lowest(symbols), gap: 1..3}
    holds: all(i + gap > n or ((x - low) * 3 / size == (at(i + gap) - low) * 3 / size) == (gap == 3))
    draw: line
    colour: peach

  modular:
    # - modular: r8c1-r8c4
    description: when divided by {clue}, that many values in a row always leave different remainders
    for: {gap: places}
    holds: clue > 0 and (gap > clue or all(i + gap > n or (x % clue == at(i + gap) % clue) == (gap == clue)))
    clue: 3
    draw: line
    colour: teal

  parity:
    # - parity: r9c1-r9c4
    description: odd and even values take turns
    along: a % 2 != b % 2
    draw: line
    colour: red

  nabner:
    # - nabner: r1c7 r1c8 r2c9
    description: no two values are equal or consecutive
    distinct: true
    pairs: abs(a - b) > 1
    draw: line
    colour: yellow

  lockout:
    # - lockout: r3c2-r3c5
    description: the ends differ by at least {clue}, and the inner values are above both or below both
    holds: abs(a - last) >= clue and all(i == 1 or i == n or x < min(a, last) or x > max(a, last))
    clue: 4
    draw: diamonds
    colour: blue

  # `so_far` is the sum of the stretch that is under way, and stays above the clue once one has overshot.
  sum-line:
    # - sum-line: r8c6-r8c9
    description: the line falls into stretches that each add up to {clue}
    start: {so_far: 0}
    step:
      so_far: if(lowest(symbols) >= 0 and so_far + x > clue, clue + 1, if(so_far + x == clue, 0, so_far + x))
    holds: clue > 0 and so_far == 0
    clue: 10
    draw: line
    colour: brown

  pill-arrow:
    # - pill-arrow: r4c4 r4c5 | r5c6 r5c7 r5c8
    description: the first part, read as a number, is the sum of the second
    parts: 2
    holds: number(a) == sum(b)
    draw: arrow

  double-arrow:
    # - double-arrow: r2c1-r2c4
    description: the values at the ends have the same sum as those between them
    holds: 2 * (a + last) == sum
    draw: double-arrow

  quadruple:
    # - {quadruple: r6c3-r7c4, clue: [1, 4, 4, 7]}
    description: the values include {clue}
    for: {v: clue}
    holds: count(v) >= count(clue, v)
    draw: corner

  x:
    # - x: r8c5 r9c5
    description: neighbours add up to 10
    along: a + b == 10
    draw: label
    text: X

  v:
    # - v: r1c9 r2c9
    description: neighbours add up to 5
    along: a + b == 5
    draw: label
    text: V

  no-dot:
    # - {kind: no-dot, every: orthogonal}
    description: without a dot, they do not differ by 1, and neither is twice the other
    unless: [white-dot, black-dot]
    length: 2
    along: abs(a - b) != 1 and a != 2 * b and b != 2 * a

  no-white-dot:
    # - {kind: no-white-dot, every: orthogonal}
    description: without a dot, they do not differ by 1
    unless: [white-dot, black-dot]
    length: 2
    along: abs(a - b) != 1

  no-black-dot:
    # - {kind: no-black-dot, every: orthogonal}
    description: without a dot, neither is twice the other
    unless: [white-dot, black-dot]
    length: 2
    along: a != 2 * b and b != 2 * a

  no-xv:
    # - {kind: no-xv, every: orthogonal}
    description: without an X or a V, they do not add up to 10 or 5
    unless: [x, v]
    length: 2
    along: a + b != 10 and a + b != 5

  no-x:
    # - {kind: no-x, every: orthogonal}
    description: without an X, they do not add up to 10
    unless: x
    length: 2
    along: a + b != 10

  no-v:
    # - {kind: no-v, every: orthogonal}
    description: without a V, they do not add up to 5
    unless: v
    length: 2
    along: a + b != 5

  clone:
    # - clone: r1c1 r1c2 r2c1 | r4c4 r4c5 r5c4
    description: the same values are in the same places
    parts: alike
    along: all(a, x == at(b, i))
    draw: areas

  fortress:
    # - fortress: r7c7 r7c8 r8c7
    description: the value is greater than that of any neighbour outside the fortress
    around: outside
    holds: all(b, x < a)
    draw: outward

  indexing:
    # - indexing: r1c1-r9c1
    description: the value says in which column of its row the number of its own column is
    around: row
    holds: at(b, a) == column(a)
    draw: shading
    colour: red

  row-indexing:
    # - row-indexing: r1c1-r1c9
    description: the value says in which row of its column the number of its own row is
    around: column
    holds: at(b, a) == row(a)
    draw: shading
    colour: blue

  counting-circles:
    # - counting-circles: r2c2 r3c7 r8c5
    description: each value says how many of these cells hold it
    for: {v: symbols}
    holds: count(v) == 0 or count(v) == v
    draw: ring

  # Two totals add up what has come since the lowest and the highest so far, up to where that can no longer be the clue.
  lunchbox:
    # - {lunchbox: r9c3-r9c7, clue: 9}
    description: the values differ, and those between the lowest and the highest add up to {clue}
    distinct: true
    for: {spare: "1 - size * min(0, lowest(symbols))"}
    start: {low: 0, high: 0, since_low: 0, since_high: 0, fits: 0}
    step:
      low: if(i == 1, x, min(low, x))
      high: if(i == 1, x, max(high, x))
      since_low: if(i == 1 or x < low, 0, min(since_low + x, clue + spare))
      since_high: if(i == 1 or x > high, 0, min(since_high + x, clue + spare))
      fits: if(i == 1 or x < low, since_high == clue, if(x > high, since_low == clue, fits))
    holds: fits
    draw: box

  connected:
    # - {connected: r1c1-r3c3, where: x > 4, description: the values above 4 are connected}
    description: the cells whose value is not 0 are connected
    where: x != 0
