// What each of the player's moves changes. Each gives a plan for `Game.change`.

import { layerOf } from "./planes.js";

/** @import { Game } from "./game.js" */
/** @import { Peers } from "./peers.js" */
/** @typedef {(state: Required<Saved>) => Change[]} Plan */

/**
 * @param {number[]} cells
 * @param {number} symbol
 * @param {Peers | null} peers With them, the symbol leaves the pencil marks of the cells that see it.
 * @param {Help} help
 * @returns {Plan} A cell keeps its own marks under the entry, for when that is erased.
 */
export function entry(cells, symbol, peers, help = null) {
  return ({ filled, marks }) => {
    const seeing = new Set(cells.flatMap((cell) => [...(peers?.of(cell) ?? [])]));
    const tidied = [...seeing].filter((cell) => filled[cell] === null && !cells.includes(cell));
    /** @type {Change[]} */
    const entries = cells.map((cell) => [cell, symbol, marks[cell], help]);
    return entries.concat(tidied.map((cell) => [cell, null, marks[cell].filter((mark) => mark !== symbol)]));
  };
}

/**
 * @param {number[]} cells
 * @param {number} symbol
 * @returns {Plan} The mark goes into each empty cell or, if they all have it, out of them. Entries stay.
 */
export function pencilMark(cells, symbol) {
  return ({ filled, marks }) => {
    const empty = cells.filter((cell) => filled[cell] === null);
    const added = empty.every((cell) => marks[cell].includes(symbol)) ? [] : [symbol];
    return empty.map((cell) => [cell, null, [...marks[cell].filter((mark) => mark !== symbol), ...added].sort((a, b) => a - b)]);
  };
}

/**
 * @param {Game} game
 * @param {number[]} cells
 * @returns {Plan} The entries go or, if there are none, the marks.
 */
export function erasure({ puzzle }, cells) {
  return ({ filled, marks }) => {
    const hasEntry = cells.some((cell) => filled[cell] !== null && puzzle.givens[cell] === null);
    return cells.map((cell) => [cell, null, hasEntry ? marks[cell] : []]);
  };
}

/**
 * @param {Game} game
 * @param {Peers} peers
 * @param {number} cell
 * @returns {number[]} What the entries so far and the puzzle's own lists leave for an empty cell.
 */
export function candidates({ puzzle, state }, peers, cell) {
  return peers.candidates(cell, state.filled).filter((symbol) => puzzle.allowed[cell]?.includes(symbol) ?? true);
}

/**
 * @param {Game} game
 * @param {Peers} peers
 * @returns {Plan} Each empty cell without marks gets its candidates. Marks that the player has narrowed stay narrow.
 */
export function allMarks(game, peers) {
  return ({ filled, marks }) => {
    /** @type {(cell: number) => boolean} */
    const takesMarks = (cell) => !layerOf(game.board, cell)?.corner && !layerOf(game.board, cell)?.hasRegions;
    return game.cells.filter((cell) => filled[cell] === null && takesMarks(cell)).map((cell) => {
      const left = candidates(game, peers, cell);
      const kept = marks[cell].filter((mark) => left.includes(mark));
      return [cell, null, kept.length > 0 ? kept : left];
    });
  };
}

/**
 * @param {Game} game
 * @returns {Plan}
 */
export function noMarks(game) {
  return ({ filled, helps }) => game.cells.map((cell) => [cell, filled[cell], game.firstMarks(cell), helps[cell]]);
}

/**
 * @param {Game} game
 * @param {number[]} cells
 * @param {Help} help
 * @returns {Plan}
 */
export function revelation(game, cells, help) {
  return ({ marks }) => {
    const solution = game.solution();
    return solution ? cells.map((cell) => [cell, solution[cell], marks[cell], help]) : [];
  };
}

/**
 * @param {Game} game
 * @returns {Plan}
 */
export function restart(game) {
  return () => game.cells.map((cell) => [cell, null, game.firstMarks(cell)]);
}
