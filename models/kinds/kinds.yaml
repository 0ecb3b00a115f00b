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

  # `seen` has 1 added for the value 1 and 2 for the value `size`; 1 and 2 mean "inside the sandwich".
  sandwich:
    description: the values between the 1 and the {size} add up to {clue}
    start: {seen: 0, filling: 0}
    step:
      seen: seen + (x == 1 and seen % 2 == 0) + 2 * (x == size and seen < 2)
      filling: filling + if(seen == 1 and x != size or seen == 2 and x != 1, x, 0)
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
