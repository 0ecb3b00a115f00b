// Names a board's rows and columns, or its cells, as hints and the doctor do.

import { drawn } from "./dom.js";
import { cellsOf, planeOf } from "./planes.js";

/** In cells: the room above and to the left of the picture, and the size of the text. */
const [MARGIN, SIZE] = [0.4, 0.25];

/**
 * @param {Board} board
 * @returns {number[]} The cells that go by their row and column, if those are lines that the eye can follow.
 */
function cellsOnAxes(board) {
  const own = cellsOf(planeOf(board, 0));
  return board.isLabelled || board.round ? [] : own.filter((cell) => !board.cells[cell].label);
}

/**
 * @param {Board} board
 * @returns {number} The room that its labels need, in the picture's units.
 */
export function marginFor(board) {
  return cellsOnAxes(board).length > 0 ? MARGIN * board.cell : 0;
}

/**
 * @param {Element} parent
 * @param {Board} board
 * @returns {void}
 */
export function showLabels(parent, board) {
  const [size, outside] = [SIZE * board.cell, (-MARGIN * board.cell) / 2];
  const onAxes = new Set(cellsOnAxes(board));
  const places = [...onAxes].map((cell) => board.cells[cell]);
  parent.setAttribute("font-size", String(size));
  for (const [row, y] of new Map(places.map(({ row, y }) => [row, y]))) {
    drawn(parent, "text", { x: outside, y: y + size / 3, "font-size": row < 9 ? size : 0.8 * size }, `r${row + 1}`);
  }
  for (const [column, x] of new Map(places.map(({ column, x }) => [column, x]))) {
    drawn(parent, "text", { x, y: outside + size / 2 }, `c${column + 1}`);
  }
  for (const cell of board.isLabelled ? [] : cellsOf(planeOf(board, 0)).filter((cell) => !onAxes.has(cell))) {
    const { name, label, x, y } = board.cells[cell];
    drawn(parent, "text", { class: "name", x, y: y - 0.32 * board.cell, "font-size": 0.7 * size }, label ?? name);
  }
}

/**
 * @param {Board} board
 * @param {number} cell
 * @returns {string} What the labels call it.
 */
export function labelOf(board, cell) {
  return board.cells[cell].label ?? board.cells[cell].name;
}
