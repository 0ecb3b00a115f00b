// Finds the cells that break a group or a rule.

import { planeOf } from "./planes.js";
import { misnumbered, numbered } from "./regions.js";
import { cellsThatBreakRules } from "./rules.js";

/**
 * @param {Board} board
 * @param {Filled} filled
 * @returns {Set<number>}
 */
export function clashes(board, filled) {
  const found = new Set(cellsThatBreakRules(board, filled));
  const numbers = numbered(board, filled);
  for (const group of board.groups) {
    // The player's labels for regions can be compared only with each other.
    const isMixed = group.some((cell) => planeOf(board, cell).first !== planeOf(board, group[0]).first);
    const symbols = isMixed ? numbers : filled;
    /** @type {Map<number | null, number>} */
    const seen = new Map();
    for (const cell of group.filter((cell) => symbols[cell] !== null)) {
      const earlier = seen.get(symbols[cell]);
      if (earlier !== undefined) found.add(cell).add(earlier);
      seen.set(symbols[cell], cell);
    }
  }
  return found;
}

/**
 * @param {Board} board
 * @param {Puzzle} puzzle
 * @param {Filled} filled
 * @returns {Set<number>} Those too that go against the puzzle's own lists, or its givens' numbers for regions.
 */
export function clashesInPuzzle(board, { allowed, givens }, filled) {
  const found = clashes(board, filled);
  numbered(board, filled).forEach((symbol, cell) => {
    if (symbol !== null && allowed[cell]?.includes(symbol) === false) found.add(cell);
  });
  misnumbered(board, givens, filled).forEach((cell) => found.add(cell));
  return found;
}
