# The kinds of rule that every model may use. A model's own `define` can add to them or replace them.
define:
  cage:
    description: the values differ and add up to {clue}
    distinct: true
    holds: sum == clue
    draw: cage

  sum:
    description: the values add up to {clue}
    holds: sum == clue
    draw: cage

  little-killer:
    description: the values add up to {clue}
    holds: sum == clue
    draw: outside

  product:
    description: the values multiply to {clue}
    holds: product == clue
    draw: cage
    text: "{clue}×"

  difference:
    description: the two values differ by {clue}
    length: 2
    holds: highest - lowest == clue
    draw: cage
    text: "{clue}−"

  quotient:
    description: the larger value over the smaller is {clue}
    length: 2
    holds: lowest != 0 and highest == lowest * clue
    draw: cage
    text: "{clue}÷"

  thermo:
    description: the values rise
    along: a < b
    draw: thermo

  greater:
    description: each value is greater than the next
    along: a > b
    draw: greater

  equal:
    description: the values are equal
    along: a == b
    draw: line

  arrow:
    description: the first value is the sum of the rest
    holds: a == sum - a
    draw: arrow

  whisper:
    description: neighbours differ by at least {clue}
    along: abs(a - b) >= clue
    clue: 5
    draw: line

  renban:
    description: the values are consecutive, in any order
    distinct: true
    holds: highest - lowest == n - 1
    draw: line

  white-dot:
    description: neighbours differ by 1
    along: abs(a - b) == 1
    draw: white-dot

  black-dot:
    description: one neighbour is twice the other
    along: a == 2 * b or b == 2 * a
    draw: black-dot

  even:
    description: the value is even
    along: a % 2 == 0
    draw: square

  odd:
    description: the value is odd
    along: a % 2 == 1
    draw: circle

  # `low` and `high` are the extremes of the inner cells.
  between:
    description: the inner values lie strictly between those at the ends
    start: {low: 0, high: 0}
    step:
      low: if(i == n, low, if(i <= 2, x, min(low, x)))
      high: if(i == n, high, if(i <= 2, x, max(high, x)))
    holds: n < 3 or a < low and high < last or last < low and high < a
    draw: between

  # `seen` has 1 added for the low crust and 2 for the high one; 1 and 2 mean "inside the sandwich".
  sandwich:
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
    description: with higher values hiding lower ones behind them, the number seen is {clue}
    start: {tallest: 0, seen: 0}
    step:
      tallest: if(i == 1, x, max(tallest, x))
      seen: seen + (i == 1 or x > tallest)
    holds: seen == clue
    draw: outside

  # `left` is how many more values are to be added.
  x-sum:
    description: the first X values add up to {clue}, X being the first value
    start: {left: 0, total: 0}
    step:
      left: max(if(i == 1, x, left) - 1, 0)
      total: total + if(if(i == 1, x, left) > 0, x, 0)
    holds: left == 0 and total == clue
    draw: outside

  # `verdict` is 0 until a value is hidden, and then 2 if that was the clue and 1 if not.
  hidden-skyscraper:
    description: with higher values hiding lower ones behind them, the first that is hidden is {clue}
    start: {tallest: 0, verdict: 0}
    step:
      tallest: if(i == 1, x, max(tallest, x))
      verdict: if(verdict == 0 and i > 1 and x <= tallest, 1 + (x == clue), verdict)
    holds: verdict == 2
    draw: outside

  numbered-room:
    description: the value in place X is {clue}, X being the first value
    holds: at(a) == clue
    draw: outside

  slow-thermo:
    description: the values rise or stay the same
    along: a <= b
    draw: thermo

  palindrome:
    description: the values read the same from either end
    holds: all(x == at(n + 1 - i))
    draw: line

  zipper:
    description: any two values that are equally far from the middle have the same sum, which a middle cell holds
    split: mirror
    along: sum(a) == sum(b)
    draw: line

  region-sum:
    description: each stretch within a box has the same sum
    split: boxes
    along: sum(a) == sum(b)
    draw: line

  # Cells that are three apart lie in the same third of the values, and nearer ones in different thirds.
  entropic:
    description: any three values in a row are a low, a middle and a high one
    for: {low: lowest(symbols), gap: 1..3}
    holds: all(i + gap > n or ((x - low) * 3 / size == (at(i + gap) - low) * 3 / size) == (gap == 3))
    draw: line

  modular:
    description: any {clue} values in a row leave different remainders when divided by {clue}
    for: {gap: places}
    holds: gap > clue or all(i + gap > n or (x % clue == at(i + gap) % clue) == (gap == clue))
    clue: 3
    draw: line

  parity:
    description: odd and even values take turns
    along: a % 2 != b % 2
    draw: line

  nabner:
    description: no two values are equal or consecutive
    distinct: true
    pairs: abs(a - b) > 1
    draw: line

  lockout:
    description: the ends differ by at least {clue}, and the inner values are above both or below both
    holds: abs(a - last) >= clue and all(i == 1 or i == n or x < min(a, last) or x > max(a, last))
    clue: 4
    draw: between

  # `so_far` is the sum of the stretch that is under way, and stays above the clue once one has overshot.
  sum-line:
    description: the line falls into stretches that each add up to {clue}
    start: {so_far: 0}
    step:
      so_far: if(so_far > clue or so_far + x > clue, clue + 1, if(so_far + x == clue, 0, so_far + x))
    holds: so_far == 0
    clue: 10
    draw: line

  pill-arrow:
    description: the number in the pill is the sum along the arrow
    parts: 2
    holds: number(a) == sum(b)
    draw: arrow

  double-arrow:
    description: the values at the ends have the same sum as those between them
    holds: 2 * (a + last) == sum
    draw: between

  quadruple:
    description: the numbers shown are among the values around them
    for: {v: clue}
    holds: count(v) >= count(clue, v)
    draw: label

  x:
    description: neighbours add up to 10
    along: a + b == 10
    draw: label
    text: X

  v:
    description: neighbours add up to 5
    along: a + b == 5
    draw: label
    text: V

  no-dot:
    description: without a dot, they do not differ by 1, and neither is twice the other
    unless: [white-dot, black-dot]
    along: abs(a - b) != 1 and a != 2 * b and b != 2 * a

  no-white-dot:
    description: without a dot, they do not differ by 1
    unless: [white-dot, black-dot]
    along: abs(a - b) != 1

  no-black-dot:
    description: without a dot, neither is twice the other
    unless: [white-dot, black-dot]
    along: a != 2 * b and b != 2 * a

  no-xv:
    description: without an X or a V, they do not add up to 10 or 5
    unless: [x, v]
    along: a + b != 10 and a + b != 5

  no-x:
    description: without an X, they do not add up to 10
    unless: x
    along: a + b != 10

  no-v:
    description: without a V, they do not add up to 5
    unless: v
    along: a + b != 5

  clone:
    description: the areas hold the same values in the same places
    along: length(a) == length(b) and all(a, x == at(b, i))
    draw: square

  fortress:
    description: the value is greater than that of any neighbour outside the fortress
    around: outside
    holds: all(b, x < a)
    draw: square

  indexing:
    description: the value says in which column of its row the number of its own column is
    around: row
    holds: at(b, a) == column(a)
    draw: square

  row-indexing:
    description: the value says in which row of its column the number of its own row is
    around: column
    holds: at(b, a) == row(a)
    draw: square

  counting-circles:
    description: a value in a circle says how many circles hold that value
    for: {v: symbols}
    holds: count(v) == 0 or count(v) == v
    draw: circle

  # Two totals add up what has come since the lowest and the highest so far, up to where that can no longer be the clue.
  lunchbox:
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
    draw: cage

  connected:
    description: the cells whose value is not 0 are connected
    where: x != 0
