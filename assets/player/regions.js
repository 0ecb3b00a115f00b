// Regions that the player draws. A model numbers them in the reading order of their first cells, but the player may
// label them in any way.

import { cellsOf, planeOf, reached } from "./planes.js";

/**
 * @param {Board} board
 * @returns {Layer[]}
 */
function regionLayers(board) {
  return (board.layers ?? []).filter(({ hasRegions }) => hasRegions);
}

/**
 * @param {Board} board
 * @param {Filled} filled
 * @returns {Filled} With the model's number for each label, or a blank while an earlier cell leaves that open.
 */
export function numbered(board, filled) {
  const result = [...filled];
  for (const cells of regionLayers(board).map(cellsOf)) {
    const blank = cells.findIndex((cell) => filled[cell] === null);
    const labels = [...new Set(cells.slice(0, blank < 0 ? undefined : blank).map((cell) => filled[cell]))];
    for (const cell of cells) result[cell] = labels.includes(filled[cell]) ? labels.indexOf(filled[cell]) : null;
  }
  return result;
}

/**
 * @param {Board} board
 * @param {Filled} givens
 * @param {Filled} filled
 * @returns {number[]} The givens whose regions have come to have another number.
 */
export function misnumbered(board, givens, filled) {
  const numbers = numbered(board, filled);
  return [...givens.keys()].filter((cell) => givens[cell] !== null && (numbers[cell] ?? givens[cell]) !== givens[cell]);
}

/**
 * @param {Board} board
 * @param {Filled} filled
 * @param {Plane} layer
 * @param {number | null} size
 * @returns {number[]} The cells of regions that are too large or can no longer be joined; all, if one is missing.
 */
export function brokenRegions(board, filled, layer, size) {
  const cells = cellsOf(layer);
  const regions = layer.symbols.map((_, label) => cells.filter((cell) => filled[cell] === label));
  const broken = regions.filter((region, label) => {
    if (region.length === 0) return false;
    const canGrow = region.length !== size;
    const within = reached(board, region[0], (cell) => filled[cell] === label || (canGrow && filled[cell] === null));
    return region.length > (size ?? Infinity) || !region.every((cell) => within.has(cell));
  });
  const isOneMissing = regions.flat().length === cells.length && regions.some((region) => region.length === 0);
  return broken.length === 0 && isOneMissing ? cells : broken.flat();
}

/**
 * @param {Filled} filled
 * @param {number[][]} parts The board's cells, and those of a layer over them.
 * @returns {number[]} Those that hold the same symbol as another under the same label.
 */
export function repeatsWithin(filled, [own, over]) {
  /** @type {Map<string, number[]>} */
  const seen = new Map();
  return own.flatMap((cell, place) => {
    const pair = [cell, over[place]];
    if (pair.some((cell) => filled[cell] === null)) return [];
    const content = pair.map((cell) => filled[cell]).join();
    const earlier = seen.get(content);
    seen.set(content, pair);
    return earlier ? [...earlier, ...pair] : [];
  });
}

/**
 * @param {Board} board
 * @param {Filled} givens
 * @param {Filled} numbers The model's numbers of the cells' regions, as far as they are known.
 * @param {Filled} filled
 * @returns {(cell: number, symbol: number) => number} Turns a region's number into the label that the player has given
 * most of it, and leaves any other symbol.
 */
export function playersLabels(board, givens, numbers, filled) {
  const byLayer = new Map(regionLayers(board).map((layer) => [layer.first, matchedLabels(layer, givens, numbers, filled)]));
  return (cell, symbol) => byLayer.get(planeOf(board, cell).first)?.get(symbol) ?? symbol;
}

/**
 * @param {Layer} layer
 * @param {Filled} givens
 * @param {Filled} numbers
 * @param {Filled} filled
 * @returns {Map<number, number>} A label of its own for each number.
 */
function matchedLabels(layer, givens, numbers, filled) {
  const [cells, labels] = [cellsOf(layer), [...layer.symbols.keys()]];
  // Where the entries say nothing, a region keeps its number, and so the engine's words stay true.
  const scores = labels.map((region) => labels.map((label) => Number(label === region) / 2));
  for (const cell of cells) {
    const [region, label] = [numbers[cell], filled[cell]];
    // A given's label cannot be changed, so it outweighs all the others.
    if (region !== null && label !== null) scores[region][label] += givens[cell] === null ? 1 : cells.length;
  }
  const pairs = labels.flatMap((region) => labels.map((label) => ({ region, label, score: scores[region][label] })));
  /** @type {Map<number, number>} */
  const chosen = new Map();
  const used = new Set();
  for (const { region, label } of pairs.sort((a, b) => b.score - a.score)) {
    if (chosen.has(region) || used.has(label)) continue;
    chosen.set(region, label);
    used.add(label);
  }
  return chosen;
}
