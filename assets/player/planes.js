// The board's own cells and each layer's: whose a cell is, and which are its neighbours.

/** Steps in rows and columns to the cells that share a side. */
const SQUARE_SIDES = [[-1, 0], [0, -1], [0, 1], [1, 0]];
const HEX_SIDES = [[-1, -1], [-1, 1], [0, -2], [0, 2], [1, -1], [1, 1]];

/** @type {WeakMap<Board, number[][]>} */
const knownNeighbours = new WeakMap();

/**
 * @param {Board} board
 * @param {number} cell
 * @returns {Layer | undefined} Nothing for one of the board's own cells.
 */
export function layerOf(board, cell) {
  return board.layers?.findLast(({ first }) => first <= cell);
}

/**
 * @param {Board} board
 * @param {number} cell
 * @returns {Layer | undefined} Its layer, if that is shown on the board's own cells.
 */
export function overlayOf(board, cell) {
  const layer = layerOf(board, cell);
  return layer?.corner ? layer : undefined;
}

/**
 * @param {Board} board
 * @param {number} cell
 * @returns {Plane}
 */
export function planeOf(board, cell) {
  const { round, symbols, rest = null, layers, cells } = board;
  return layerOf(board, cell) ?? { first: 0, count: layers?.[0]?.first ?? cells.length, round, rest, symbols };
}

/**
 * @param {Plane} plane
 * @returns {number[]}
 */
export function cellsOf({ first, count }) {
  return Array.from({ length: count }, (_, place) => first + place);
}

/**
 * @param {Board} board
 * @returns {number[][]} For each cell, those of its own plane that share a side with it.
 */
export function neighbours(board) {
  const known = knownNeighbours.get(board);
  if (known) return known;
  /** @type {(cell: number, step: number[]) => string} */
  const place = (cell, [down, across]) => {
    const { row, column } = board.cells[cell];
    return `${planeOf(board, cell).first} ${row + down} ${column + across}`;
  };
  const byPlace = new Map(board.cells.map((_, cell) => [place(cell, [0, 0]), cell]));
  const found = board.cells.map((_, cell) => {
    const sides = planeOf(board, cell).round ? HEX_SIDES : SQUARE_SIDES;
    return sides.flatMap((step) => byPlace.get(place(cell, step)) ?? []);
  });
  knownNeighbours.set(board, found);
  return found;
}

/**
 * @param {Board} board
 * @param {number} start
 * @param {(cell: number) => boolean} isOpen
 * @returns {Set<number>} The cells that a walk from `start` through open ones can reach.
 */
export function reached(board, start, isOpen) {
  const found = new Set([start]);
  for (const cell of found) neighbours(board)[cell].filter(isOpen).forEach((other) => found.add(other));
  return found;
}

/**
 * @param {Board} board
 * @param {number[]} cells
 * @returns {boolean} Whether they are one area, or none at all.
 */
export function areConnected(board, cells) {
  const inside = new Set(cells);
  return cells.length === 0 || reached(board, cells[0], (cell) => inside.has(cell)).size === inside.size;
}

/**
 * @param {Board} board
 * @param {Filled} filled
 * @returns {Filled} With each blank that may stand for "not shaded", or the like, read so.
 */
export function completed(board, filled) {
  return filled.map((symbol, cell) => symbol ?? planeOf(board, cell).rest);
}

/**
 * @param {Board} board
 * @param {number[]} cells
 * @returns {Set<number>} Where they are seen: a cell of a layer over the board, as the board's cell under it.
 */
export function seenAs(board, cells) {
  return new Set(cells.map((cell) => cell - (overlayOf(board, cell)?.first ?? 0)));
}

/**
 * @param {Board} board
 * @returns {Layer[]} Those that are shown on the board's own cells.
 */
export function overlaysOf(board) {
  return board.layers.filter(({ corner }) => corner);
}
