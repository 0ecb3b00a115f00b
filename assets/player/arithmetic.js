// The operators of a rule's expressions. An expression is a list of terms, each after its operands.

/** @type {(a: bigint, b: bigint) => bigint} */
const floorDivide = (a, b) => a / b - BigInt(a % b !== 0n && a < 0n !== b < 0n);

/** @type {Record<string, (a: bigint, b: bigint) => Value | boolean>} */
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

/**
 * @param {Term[]} terms
 * @param {(kind: string, operand: Term[1]) => Value} read Gives the value of a name or a call.
 * @returns {Value}
 */
export function evaluate(terms, read) {
  /** @type {Value[]} */
  const values = [];
  /** @type {(term: Term) => Value} */
  const value = ([kind, first, second, third]) => {
    if (kind === "Number") return BigInt(String(first));
    if (second === undefined && kind !== "Abs") return read(kind, first);
    const [a, b] = [values[Number(first)], values[second]];
    if (a === null) return null;
    if (kind === "Abs") return a < 0n ? -a : a;
    if (kind === "If") return a !== 0n ? b : values[third];
    if (kind === "Or" && a !== 0n) return 1n;
    if (kind === "And" && a === 0n) return 0n;
    const result = b === null ? null : OPERATORS[kind](a, b);
    return result === null ? null : BigInt(result);
  };
  terms.forEach((term) => values.push(value(term)));
  return values[values.length - 1];
}
