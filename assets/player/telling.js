// The words of a hint: where to look, then why, then the answer.

import { labelOf } from "./labels.js";
import { planeOf } from "./planes.js";
import { isEnglish, words } from "./words.js";

/** More cells than this are only marked, and not named. */
const MOST_NAMED = 3;

/**
 * @param {Board} board
 * @param {number[]} cells
 * @returns {string}
 */
export function whereToLook(board, cells) {
  if (cells.length > MOST_NAMED) return words("Look at the marked cells.");
  return words("Look at {cells}.", { cells: cells.map((cell) => labelOf(board, cell)).join(", ") });
}

/**
 * @param {Board} board
 * @param {Step} step
 * @returns {string} The argument, without its conclusion.
 */
export function why(board, step) {
  const [cell, symbol] = step.place[0] ?? step.remove[0];
  return (isEnglish() && step.argument) || idea(step.technique, labelOf(board, cell), planeOf(board, cell).symbols[symbol].text);
}

/**
 * @param {string} technique
 * @param {string} cell
 * @param {string} symbol What the step places or removes there.
 * @returns {string} What the technique does, in general.
 */
function idea(technique, cell, symbol) {
  if (technique === "naked single") return words("Every symbol but one is ruled out for {cell}.", { cell });
  if (technique === "hidden single") return words("Only one of the marked cells can still hold {symbol}.", { symbol });
  if (technique === "last cell of a rule") return words("Only one symbol still fits the rule on {cell}.", { cell });
  if (technique === "search") return words("No short argument was found, but a full search settles {cell}.", { cell });
  if (technique === "locked candidates") return words("One of the ringed places must hold {symbol}, so no cell that sees them all can.", { symbol });
  if (technique.startsWith("naked")) return words("These cells use up their ringed symbols between them.");
  if (technique.startsWith("hidden")) return words("The ringed symbols have no other places, so these cells hold nothing else.");
  if (/^x-wing|fish$/.test(technique)) return words("The ringed places use up {symbol} in the lines that cross them.", { symbol });
  if (/wing|chain$/.test(technique)) return words("Follow the ringed symbols from cell to cell: either way, a candidate is ruled out.");
  if (/forcing|contradiction|class/.test(technique)) return words("One candidate would force the ringed symbols, and that ends in a contradiction.");
  if (technique.includes("innies")) return words("Compare the total of whole groups with the sums that are given in them.");
  if (technique.includes("least")) return words("Work out the least and the most that these cells can add up to.");
  return words("List the ways to fill these cells that their rules allow. Some symbols never occur.");
}

/**
 * @param {Board} board
 * @param {Step} step
 * @returns {string}
 */
export function answer(board, step) {
  if (isEnglish() && step.conclusion) return step.conclusion;
  /** @type {(cell: number, among: Candidate[]) => {cell: string, symbols: string}} */
  const about = (cell, among) => {
    const symbols = among.filter((candidate) => candidate[0] === cell).map(([, symbol]) => planeOf(board, cell).symbols[symbol].text);
    return { cell: labelOf(board, cell), symbols: symbols.join(", ") };
  };
  const placed = step.place.map(([cell]) => words("{cell} is {symbols}.", about(cell, step.place)));
  const narrowed = [...new Set(step.remove.map(([cell]) => cell))];
  return [...placed, ...narrowed.map((cell) => words("{cell} cannot be {symbols}.", about(cell, step.remove)))].join(" ");
}
