// The chosen cells, which all lie on the board or all on one layer, and the cursor among them.

import { ARROWS, beside } from "./arrows.js";
import { overlayOf, overlaysOf, planeOf } from "./planes.js";

export class Selection {
  /**
   * @param {Board} board
   * @param {number} cursor
   */
  constructor(board, cursor) {
    this.board = board;
    this.cursor = cursor;
    /** In the order in which they were chosen. */
    this.cells = new Set([cursor]);
  }

  /** @returns {Plane} */
  plane() {
    return planeOf(this.board, this.cursor);
  }

  /** @returns {Layer | undefined} The layer over the board that it is on. */
  overlay() {
    return overlayOf(this.board, this.cursor);
  }

  /**
   * @param {number} cell
   * @returns {number} For one of the board's own, the chosen layer's cell over it.
   */
  over(cell) {
    return cell + (planeOf(this.board, cell).first === 0 ? (this.overlay()?.first ?? 0) : 0);
  }

  /** @param {number} cell It alone is chosen. */
  choose(cell) {
    this.cells.clear();
    this.add(cell);
  }

  /** @param {number} cell */
  add(cell) {
    if (planeOf(this.board, cell).first !== this.plane().first) this.cells.clear();
    this.cells.add(cell);
    this.cursor = cell;
  }

  /** @param {number} cell It goes on the end of a line of cells. If it is the last but one, the last is taken back. */
  extend(cell) {
    const [beforeLast, last] = [...this.cells].slice(-2);
    if (cell === beforeLast && last === this.cursor) this.cells.delete(last);
    this.add(cell);
  }

  /** @param {number} cell It joins the others or, unless it is the last, leaves them. */
  toggle(cell) {
    if (this.cells.size === 1 || !this.cells.delete(cell)) return this.add(cell);
    this.cursor = [...this.cells][this.cells.size - 1];
  }

  /**
   * @param {KeyboardEvent} event With Shift, the cells that are chosen stay so.
   * @returns {boolean} Whether it is an arrow key.
   */
  move({ key, shiftKey }) {
    const way = ARROWS.get(key);
    if (!way) return false;
    const next = beside(this.board, this.cursor, way);
    if (shiftKey) this.add(next);
    else this.choose(next);
    return true;
  }

  /** @param {Layer | undefined} layer The cursor goes to it, or to the board itself, and stays in its place. */
  goTo(layer) {
    const { first } = this.plane();
    const isOnBoard = this.overlay() || first === 0;
    this.choose((layer?.first ?? 0) + (isOnBoard ? this.cursor - first : 0));
  }

  /** @returns {boolean} Whether there was another layer over the board to go to. */
  nextLayer() {
    const [layers, layer] = [overlaysOf(this.board), this.overlay()];
    if (layers.length > 0) this.goTo(layers[layer ? layers.indexOf(layer) + 1 : 0]);
    return layers.length > 0;
  }
}
