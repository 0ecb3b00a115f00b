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

function evaluate(terms, read) {
  const values = [];
  const value = ([kind, first, second, third]) => {
    if (kind === "Number") return BigInt(first);
    if (second === undefined && kind !== "Abs") return read(kind, first);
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

// `filled` has each cell's symbol, or null.
function clashes(board, filled) {
  const found = new Set();
  const numbers = numbered(board, filled);
  for (const group of board.groups) {
    // The player's labels for regions can be compared only with each other.
    const isMixed = group.some((cell) => planeOf(board, cell).first !== planeOf(board, group[0]).first);
    const symbols = isMixed ? numbers : filled;
    const seen = new Map();
    for (const cell of group.filter((cell) => symbols[cell] !== null)) {
      if (seen.has(symbols[cell])) found.add(cell).add(seen.get(symbols[cell]));
      seen.set(symbols[cell], cell);
    }
  }
  cellsThatBreakRules(board, filled).forEach((cell) => found.add(cell));
  return found;
}
