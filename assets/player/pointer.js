// Turns a click, a tap or a drag into the cells that it passes.

import { overlayOf } from "./planes.js";

/** @import { BoardView } from "./board.js" */

/** A drag enters a cell only this near its centre, in cells, so that a diagonal one does not touch the cells beside it. */
const DRAG_REACH = 0.42;

/** A quick drag is followed in steps this long, in cells, so that it skips none. */
const STRIDE = 0.25;

/**
 * @typedef {object} Drag
 * @property {(cell: number) => void} enter Hears of each further cell.
 * @property {() => void} [end] Hears that the pointer was lifted, unless the browser or a second finger took over.
 */

/**
 * @param {BoardView} view
 * @param {PointerEvent} event
 * @returns {DOMPoint} In the picture's units.
 */
function pointOf(view, { clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(view.svg.getScreenCTM()?.inverse());
}

/**
 * @param {Board} board
 * @param {{x: number, y: number}} point
 * @param {boolean} isPassing
 * @returns {number} The cell there, on the board or in a grid of its own; or -1.
 */
function cellAt(board, point, isPassing) {
  return board.cells.findIndex(({ x, y }, cell) => {
    const [across, down] = [x - point.x, y - point.y].map((length) => Math.abs(length) / board.cell);
    const distance = isPassing || board.round ? Math.hypot(across, down) : Math.max(across, down);
    return distance <= (isPassing ? DRAG_REACH : 0.5) && !overlayOf(board, cell);
  });
}

/**
 * @param {HTMLElement} frame
 * @param {() => BoardView | undefined} shown The board that is in it.
 * @param {(cell: number, event: PointerEvent) => Drag} start Hears of a press on a cell.
 * @returns {void}
 */
export function followPointer(frame, shown, start) {
  /** @type {{drag: Drag, id: number, at: DOMPoint, cell: number} | null} */
  let held = null;
  frame.addEventListener("pointerdown", (event) => {
    const view = shown();
    held = null;
    if (!view || event.button !== 0 || !event.isPrimary || event.target === frame) return;
    const at = pointOf(view, event);
    const cell = cellAt(view.board, at, false);
    if (cell >= 0) held = { drag: start(cell, event), id: event.pointerId, at, cell };
  });
  document.addEventListener("pointermove", (event) => {
    const view = shown();
    if (!view || held?.id !== event.pointerId) return;
    const [from, to] = [held.at, pointOf(view, event)];
    held.at = to;
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (STRIDE * view.board.cell));
    for (let step = 1; step <= steps; step++) {
      const point = { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps };
      const cell = cellAt(view.board, point, true);
      if (cell >= 0 && cell !== held.cell) held.drag.enter((held.cell = cell));
    }
  });
  document.addEventListener("pointerup", () => {
    held?.drag.end?.();
    held = null;
  });
  document.addEventListener("pointercancel", () => (held = null));
  // Despite `touch-action`, Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
  /** @type {(event: TouchEvent) => void} */
  const keep = (event) => void (held && getComputedStyle(frame).touchAction === "none" && event.preventDefault());
  frame.addEventListener("touchmove", keep, { passive: false });
}
