// Tells screen readers about the board. It is a list of cells, of which the cursor's is the active one.

import { labelOf } from "./labels.js";
import { planeOf } from "./planes.js";
import { words } from "./words.js";

/** @import { BoardView } from "./board.js" */

/** Of a longer mark, only the ends are read out. */
const MOST_LISTED = 9;

export class Speech {
  /**
   * @param {HTMLElement} frame It has an id.
   * @param {BoardView} view
   */
  constructor(frame, view) {
    this.frame = frame;
    this.view = view;
    /** @type {string[][]} What is drawn over each cell. */
    this.marks = view.cells.map(() => []);
    for (const { cells, text } of view.board.marks) {
      const names = cells.map((cell) => labelOf(view.board, cell));
      const listed = names.length > MOST_LISTED ? [names[0], "…", names[names.length - 1]] : names;
      new Set(cells).forEach((cell) => this.marks[cell].push(`${text} (${listed.join(" ")})`));
    }
    frame.setAttribute("role", "listbox");
    frame.setAttribute("aria-label", words("Board"));
    frame.setAttribute("aria-multiselectable", "true");
    view.cells.forEach((cell, index) => {
      cell.id = `${frame.id}-${index}`;
      cell.setAttribute("role", "option");
    });
  }

  /** @param {number} cell */
  pointAt(cell) {
    this.frame.setAttribute("aria-activedescendant", this.view.cells[cell].id);
  }

  /**
   * @param {number} cell
   * @param {number | null} symbol
   * @param {number[]} marks
   * @param {Record<string, boolean>} states
   */
  describe(cell, symbol, marks, states) {
    const { board, cells } = this.view;
    const { first, symbols, round } = planeOf(board, cell);
    const { label, row, column } = board.cells[cell];
    const isOnAxes = first === 0 && !label && !round;
    const pencilled = marks.map((mark) => symbols[mark].text).join(" ");
    const parts = [
      isOnAxes ? words("row {row}, column {column}", { row: row + 1, column: column + 1 }) : labelOf(board, cell),
      symbol === null ? words("empty") : symbols[symbol].text,
      states.given && words("given"),
      symbol === null && pencilled && words("pencil marks {symbols}", { symbols: pencilled }),
      states.clash && words("clashes"),
      states.wrong && words("wrong"),
      states.hinted && words("marked by the hint"),
      ...this.marks[cell],
    ];
    cells[cell].setAttribute("aria-label", parts.filter(Boolean).join(", "));
    cells[cell].setAttribute("aria-selected", String(Boolean(states.selected)));
  }
}
