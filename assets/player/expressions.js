// Works out a rule's expressions on filled cells, as src/oracle/scope.rs does.

import { evaluate } from "./arithmetic.js";

/**
 * All that a name may refer to.
 * @typedef {object} Scope
 * @property {Board} board
 * @property {(cell: number) => bigint} valueOf
 * @property {number[]} cells All that the rule reads.
 * @property {number[][]} letters The cells of `a`, `b`, `c`….
 * @property {bigint[]} clues
 * @property {bigint[]} bound The numbers of the names under `for`.
 * @property {Value[]} totals
 * @property {number[]} current The cells of the part that a step is at.
 * @property {bigint} x
 * @property {number} place That of `x`, from 0.
 */

/**
 * Without an argument, the functions that test have been given the tests' results.
 * @type {(wanted: bigint | undefined) => (value: bigint) => boolean}
 */
const passes = (wanted) => (value) => (wanted === undefined ? value !== 0n : value === wanted);

/** @type {Record<string, (values: bigint[], argument?: bigint) => Value>} */
const FUNCTIONS = {
  Sum: (values) => values.reduce((a, b) => a + b, 0n),
  Product: (values) => values.reduce((a, b) => a * b, 1n),
  Lowest: (values) => (values.length > 0 ? values.reduce((a, b) => (a < b ? a : b)) : null),
  Highest: (values) => (values.length > 0 ? values.reduce((a, b) => (a > b ? a : b)) : null),
  Different: (values) => BigInt(new Set(values).size),
  Count: (values, wanted) => BigInt(values.filter(passes(wanted)).length),
  All: (values, wanted) => BigInt(values.every(passes(wanted))),
  Leading: (values, wanted) => BigInt([...values.map(passes(wanted)), false].indexOf(false)),
  At: (values, place) => values[Number(place) - 1] ?? null,
  Number: (values, base = 10n) => values.reduce((number, digit) => number * base + digit, 0n),
  Length: (values) => BigInt(values.length),
};

/**
 * @param {Scope} scope
 * @param {Term[]} terms
 * @returns {Value}
 */
export function valueIn(scope, terms) {
  return evaluate(terms, (kind, operand) => {
    if (typeof operand === "object") return called(scope, operand);
    if (typeof operand === "string") return named(scope, operand);
    if (kind === "Letter") return scope.valueOf(scope.letters[operand][0]);
    return (kind === "Total" ? scope.totals : scope.bound)[operand];
  });
}

/**
 * @param {Scope} scope
 * @param {string} name
 * @returns {Value}
 */
function named({ board, valueOf, cells, clues, x, place }, name) {
  switch (name) {
    case "X":
      return x;
    case "I":
      return BigInt(place + 1);
    case "Last":
      return valueOf(cells[cells.length - 1]);
    case "Clue":
      return clues[0] ?? 0n;
    case "N":
      return BigInt(cells.length);
    case "Size":
      return BigInt(board.symbols.length);
    default:
      return FUNCTIONS[name](cells.map(valueOf));
  }
}

/**
 * @param {Scope} scope
 * @param {Call} call
 * @returns {Value}
 */
function called(scope, { name, list, argument, maps }) {
  const cells = typeof list === "number" ? scope.letters[list] : { Whole: scope.cells, Current: scope.current, Clue: [] }[list];
  if (name === "Row" || name === "Column") {
    return cells.length > 0 ? BigInt(scope.board.cells[cells[0]][name === "Row" ? "row" : "column"] + 1) : null;
  }
  const values = list === "Clue" ? scope.clues : cells.map(scope.valueOf);
  if (!argument) return FUNCTIONS[name](values);
  if (!maps) {
    const once = valueIn(scope, argument);
    return once === null ? null : FUNCTIONS[name](values, once);
  }
  const mapped = values.flatMap((x, place) => valueIn({ ...scope, current: [], x, place }, argument) ?? []);
  return mapped.length === values.length ? FUNCTIONS[name](mapped) : null;
}
