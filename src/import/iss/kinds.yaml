# The kinds that ISS has and xsolve does not bundle. A spec defines those of them that its rules use.
define:
  one-of:
    description: the value is one of {clue}
    holds: count(clue, a) > 0
    draw: label

  equality-cage:
    description: the values differ, half are odd, and half are low and half high
    distinct: true
    for: {ends: lowest(symbols) + highest(symbols)}
    holds: 2 * count(x % 2 == 1) == n and 2 * count(2 * x < ends) == n and 2 * count(2 * x > ends) == n
    draw: cage

  contains:
    description: the values include {clue}
    for: {v: clue}
    holds: count(v) >= count(clue, v)
    draw: cage

  contains-exactly:
    description: each of {clue} is among the values just as often as it is listed
    for: {v: clue}
    holds: count(v) == count(clue, v)
    draw: cage

  look-and-say:
    description: each pair of digits in the clue says how many there are of which value
    for: {pair: clue}
    holds: count(pair % 10) == pair / 10
    draw: cage

  same-values:
    description: the parts hold the same values, in any order
    for: {v: symbols}
    along: count(a, v) == count(b, v) and sum(a) == sum(b)
    draw: areas

  equal-sums:
    description: the parts have the same sum
    along: sum(a) == sum(b)
    draw: areas

  count-different:
    description: the first value is the number of different values among the rest
    parts: 2
    holds: a == different(b)

  value-indexing:
    description: the first value comes again as many cells after the second as the second value says
    holds: b > 0 and at(b + 2) == a
    draw: arrow

  skyscraper-from-0:
    description: with higher values hiding lower ones behind them, the number seen is {clue}, and a 0 is not seen
    start: {tallest: 0, seen: 0}
    step:
      tallest: max(tallest, x)
      seen: seen + (x > tallest)
    holds: seen == clue
    draw: outside

  taxicab:
    description: two cells that are {clue} steps apart do not both hold {clue}
    holds: a != clue or b != clue

  all-thirds:
    description: there is a low, a middle and a high value
    holds: different((x - 1) / 3) == 3

  all-remainders:
    description: the values leave all three remainders when divided by 3
    holds: different(x % 3) == 3

  flatmates:
    description: each 5 has a 1 above it or a 9 below it
    matches: "([^5]|15|59)*"

  doppelganger:
    description: the row, the column and the box of a 0 lack different values
    parts: 2
    holds: a != 0 or different(b) == length(b)

  region-count:
    description: the first value counts the later cells that are in the second one's region, with that one
    parts: 2
    holds: a == count(b, x == at(b, 1))

  region-count-others:
    description: the first value counts the later cells that are in the second one's region, without that one
    parts: 2
    holds: a + 1 == count(b, x == at(b, 1))

  # These only mark and explain a count of the usual cells. The rule that counts is beside each, and has no words.
  count-ring:
    description: the value counts the cells of its region among the eight around it, and its own cell
    draw: ring

  count-others-ring:
    description: the value counts the cells of its region among the eight around it
    draw: ring

  sight-ring:
    description: the value counts the cells in its row and column as far as its region's borders, with its own cell
    draw: ring

  sight-others-ring:
    description: the value counts the other cells in its row and column as far as its region's borders
    draw: ring

  # Four lines start with each value, one from each side, so the rank gives the first value. Its rivals say the rest.
  full-rank:
    description: of all rows and columns, read as numbers in both directions, this one is number {clue} from the lowest
    holds: a == lowest(symbols) + (clue - 1) / 4
    draw: outside
    text: "#{clue}"

  # It reads the cells of a line and of a rival in turn. The order is 1 if the rival is lower, 2 if it is higher, and 3
  # if it starts with another value.
  lower-rival:
    description: the cells in even places, if they start as those in odd places do, make a lower number
    start: {held: 0, order: 0}
    step:
      held: x * (i % 2)
      order: if(order > 0 or i % 2 == 1 or x == held, order, if(i == 2, 3, 1 + (x > held)))
    holds: order % 2 == 1

  higher-rival:
    kind: lower-rival
    description: the cells in even places, if they start as those in odd places do, make a higher number
    holds: order > 1

  no-lower-rival:
    kind: lower-rival
    description: the cells in even places, if they start as those in odd places do, make no lower number
    holds: order != 1

  # It reads the cells of the two lines in turn.
  unlike-lines:
    description: the cells in odd places do not make the same number as those in even places
    start: {held: 0, differ: 0}
    step:
      held: x * (i % 2)
      differ: differ or i % 2 == 0 and x != held
    holds: differ
