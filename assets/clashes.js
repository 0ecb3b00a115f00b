"use strict";
// Finds the cells that break a group or a rule. Expressions come as lists of terms, each after its
// operands, and null stands for a division by zero.

const floorDivide = (a, b) => a / b - BigInt(a % b !== 0n && (a < 0n) !== (b < 0n));

const OPERATORS = {
  Equal: (a, b) => a === b,
  Unequal: (a, b) => a !== b,
  Less: (a, b) => a < b,
  AtMost: (a, b) => a <= b,
  Greater: (a, b) => a > b,
  AtLeast: (a, b) => a >= b,
  Or: (_, b) => b !== 0n,
  And: (_, b) => b !== 0n,
  Add: (a, b) => a + b,
  Subtract: (a, b) => a - b,
  Multiply: (a, b) => a * b,
  Divide: (a, b) => (b === 0n ? null : floorDivide(a, b)),
  Remainder: (a, b) => (b === 0n ? null : a - b * floorDivide(a, b)),
  Min: (a, b) => (a < b ? a : b),
  Max: (a, b) => (a > b ? a : b),
};

function evaluate(terms, names, letters, totals) {
  const values = [];
  const value = ([kind, first, second, third]) => {
    if (kind === "Number") return BigInt(first);
    if (kind === "Var") return names[first];
    if (kind === "Letter") return letters[first];
    if (kind === "Total") return totals[first];
    const [a, b] = [values[first], values[second]];
    if (a === null) return null;
    if (kind === "Abs") return a < 0n ? -a : a;
    if (kind === "If") return a !== 0n ? b : values[third];
    if (kind === "Or" && a !== 0n) return 1n;
    if (kind === "And" && a === 0n) return 0n;
    const result = b === null ? null : OPERATORS[kind](a, b);
    return result === null ? null : BigInt(result);
  };
  terms.forEach((term) => values.push(value(term)));
  return values.at(-1);
}

function holdsAtTheEnd(logic, names, values) {
  let totals = logic.totals.map((total) => BigInt(total.start));
  for (const [place, X] of values.entries()) {
    const step = (total) => evaluate(total.step, { ...names, X, I: BigInt(place + 1) }, values, totals);
    totals = logic.totals.map(step);
    if (totals.includes(null)) return false;
  }
  const [Sum, Product, Lowest, Highest] = ["Add", "Multiply", "Min", "Max"].map((op) => values.reduce(OPERATORS[op]));
  const all = { ...names, Sum, Product, Lowest, Highest, Last: values.at(-1) };
  return !logic.holds || Boolean(evaluate(logic.holds, all, values, totals));
}

// `filled` has each cell's symbol, or null.
function clashes(board, filled) {
  const found = new Set();
  for (const group of board.groups) {
    const seen = new Map();
    for (const cell of group.filter((cell) => filled[cell] !== null)) {
      if (seen.has(filled[cell])) found.add(cell).add(seen.get(filled[cell]));
      seen.set(filled[cell], cell);
    }
  }
  for (const { cells, clue, logic: index } of board.rules) {
    const logic = board.logics[index];
    const values = cells.map((cell) => (filled[cell] === null ? null : BigInt(board.symbols[filled[cell]].value)));
    const names = { Clue: BigInt(clue), N: BigInt(cells.length), Size: BigInt(board.symbols.length) };
    for (let start = 0; logic.along && start + logic.run <= cells.length; start++) {
      const run = values.slice(start, start + logic.run);
      if (!run.includes(null) && !evaluate(logic.along, names, run, [])) {
        cells.slice(start, start + logic.run).forEach((cell) => found.add(cell));
      }
    }
    if (!values.includes(null) && !holdsAtTheEnd(logic, names, values)) cells.forEach((cell) => found.add(cell));
  }
  return found;
}
