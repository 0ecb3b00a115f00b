// Where the arrow keys lead. Left and right reach all of a row, and up and down reach every row, on any board.

import { overlayOf } from "./planes.js";

/** @type {Map<string, [across: number, down: number]>} */
export const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/**
 * @param {Board} board
 * @param {number} start
 * @param {[across: number, down: number]} way
 * @returns {number} The next cell that way, on the same layer. At the edge it is the start.
 */
export function beside(board, start, [across, down]) {
  const from = board.cells[start];
  const places = board.cells.map(({ x, y }, cell) => ({ cell, x, y }));
  const all = places.filter(({ cell }) => overlayOf(board, cell) === overlayOf(board, start));
  const row = all.filter(({ y }) => y === from.y);
  /** @type {(place: {x: number}) => number} Of two that are as near but for rounding, the earlier is taken. */
  const aside = ({ x }) => Math.round(Math.abs(x - from.x));
  /** @type {(among: typeof places) => typeof places} */
  const nearestFirst = (among) => among.sort((a, b) => Math.abs(a.y - from.y) - Math.abs(b.y - from.y) || aside(a) - aside(b));
  if (across !== 0) return nearestFirst(row.filter(({ x }) => (x - from.x) * across > 0))[0]?.cell ?? start;

  const ahead = nearestFirst(all.filter(({ y }) => (y - from.y) * down > 0));
  if (ahead.length === 0) return start;
  // A key may jump a block or a gap to stay in its column, but only if some other column leads to the row between.
  const columns = new Set(row.map(({ x }) => x));
  const isNextRowInReach = ahead.some(({ x, y }) => y === ahead[0].y && columns.has(x));
  const straight = isNextRowInReach ? ahead.find(({ x }) => x === from.x) : undefined;
  return (straight ?? ahead[0]).cell;
}
