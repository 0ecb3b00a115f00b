// Takes a rule apart into checks, as src/oracle/checks.rs does. Each is made as soon as its own cells are filled.

import { valueIn } from "./expressions.js";
import { fitsPattern } from "./patterns.js";
import { areConnected, planeOf } from "./planes.js";
import { brokenRegions, numbered, repeatsWithin } from "./regions.js";

/** @import { Scope } from "./expressions.js" */

/** @typedef {{cells: number[], passes: () => boolean}} Check */

/**
 * @param {Board} board
 * @param {Filled} labelled What the player has entered.
 * @returns {number[]}
 */
export function cellsThatBreakRules(board, labelled) {
  const filled = numbered(board, labelled);
  return board.rules.flatMap((rule) => {
    const { builtin } = board.logics[rule.logic];
    if (builtin?.kind === "Regions") return brokenRegions(board, labelled, planeOf(board, rule.cells[0]), builtin.size);
    if (builtin?.kind === "Apart") return repeatsWithin(labelled, itemsOf(rule));
    /** @type {(check: Check) => boolean} */
    const isBroken = ({ cells, passes }) => cells.every((cell) => filled[cell] !== null) && !passes();
    return checksOf(board, filled, rule).filter(isBroken).flatMap(({ cells }) => cells);
  });
}

/**
 * @param {Rule} rule
 * @returns {number[][]} What its letters stand for: its parts, or else its cells.
 */
function itemsOf({ cells, ends }) {
  return ends ? ends.map((end, place) => cells.slice(ends[place - 1] ?? 0, end)) : cells.map((cell) => [cell]);
}

/**
 * @param {Rule} rule
 * @returns {number[]} The cells that it and its alternatives read.
 */
export function reachOf(rule) {
  return [...rule.cells, ...(rule.alternatives ?? []).flat().flatMap(reachOf)];
}

/**
 * @param {Board} board
 * @param {Filled} filled
 * @param {Rule} rule
 * @returns {Check[]}
 */
function checksOf(board, filled, rule) {
  const { along, run, pairs, whole, holds, totals, pattern, connects } = board.logics[rule.logic];
  const { cells, distinct, alternatives } = rule;
  const items = itemsOf(rule);
  /** @type {(cell: number) => bigint} */
  const valueOf = (cell) => BigInt(planeOf(board, cell).symbols[Number(filled[cell])].value);
  const clues = (rule.clues ?? [rule.clue]).map(BigInt);
  /** @type {Scope[]} */
  const scopes = (rule.bound ?? [[]]).map((way) => {
    return { board, valueOf, cells, letters: items, clues, bound: way.map(BigInt), totals: [], current: [], x: 0n, place: 0 };
  });
  /** @type {Check[]} */
  const checks = [];
  /** @type {(cells: number[], test: (scope: Scope) => unknown) => void} */
  const add = (cells, test) => void checks.push({ cells, passes: () => scopes.every(test) });
  /** @type {(key: "along" | "pairs", terms: Term[], letters: number[][]) => void} */
  const addLocal = (key, terms, letters) => {
    add(whole?.includes(key) ? cells : letters.flat(), (scope) => valueIn({ ...scope, letters }, terms));
  };
  for (let start = 0; along && run && start + run <= items.length; start++) {
    addLocal("along", along, items.slice(start, start + run));
  }
  if (pairs) items.forEach((b, place) => items.slice(0, place).forEach((a) => addLocal("pairs", pairs, [a, b])));
  if (holds || totals.length > 0) add(cells, (scope) => holdsAtTheEnd(scope, { holds, totals }));
  if (connects) add(cells, (scope) => picksOneArea(scope, connects));
  if (pattern) {
    const word = () => items.flatMap((item, place) => [...(pattern.boundaries && place > 0 ? [null] : []), ...item.map(valueOf)]);
    checks.push({ cells, passes: () => fitsPattern(pattern.root, word()) });
  }
  if (distinct) {
    checks.push({ cells: distinct, passes: () => new Set(distinct.map((cell) => filled[cell])).size === distinct.length });
  }
  if (alternatives) {
    /** @type {(inner: Rule) => boolean} */
    const isMet = (inner) => checksOf(board, filled, inner).every(({ passes }) => passes());
    checks.push({ cells: alternatives.flat().flatMap(reachOf), passes: () => alternatives.some((all) => all.every(isMet)) });
  }
  return checks;
}

/**
 * @param {Scope} scope
 * @param {Pick<Logic, "holds" | "totals">} logic
 * @returns {boolean}
 */
function holdsAtTheEnd(scope, logic) {
  /** @type {Value[]} */
  let totals = logic.totals.map(({ start }) => BigInt(start));
  for (const [place, current] of logic.totals.length > 0 ? scope.letters.entries() : []) {
    // Only a part of one cell is ever read as a value.
    const here = { ...scope, totals, current, place, x: current.length > 0 ? scope.valueOf(current[0]) : 0n };
    totals = logic.totals.map(({ step }) => valueIn(here, step));
    if (totals.includes(null)) return false;
  }
  return !logic.holds || Boolean(valueIn({ ...scope, totals }, logic.holds));
}

/**
 * @param {Scope} scope
 * @param {Term[]} test
 * @returns {boolean}
 */
function picksOneArea(scope, test) {
  const picks = scope.cells.map((cell, place) => valueIn({ ...scope, x: scope.valueOf(cell), place }, test));
  return !picks.includes(null) && areConnected(scope.board, scope.cells.filter((_, place) => picks[place]));
}
