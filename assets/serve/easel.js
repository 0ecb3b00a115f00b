// The editor's board: the model's picture, the selection, and what the doctor has found.

import { BoardView } from "../player/board.js";
import { drawn, element } from "../player/dom.js";
import { showAcrossCells, showNotes } from "../player/overlays.js";
import { seenAs } from "../player/planes.js";
import { Selection } from "../player/selection.js";
import { Speech } from "../player/speech.js";
import { byId } from "./page.js";

export class Easel {
  /**
   * @param {Drawn} data
   * @param {Easel | undefined} before Its selection is kept, if the board has the same cells.
   */
  constructor(data, before) {
    const [board] = data.boards;
    this.data = data;
    /** @type {BoardView} */
    this.view = new BoardView(byId("preview"), board, true);
    this.view.sheet.classList.add("named");
    this.speech = new Speech(byId("preview"), this.view);
    const kept = before && before.view.cells.length === board.cells.length ? before.selection : undefined;
    /** @type {Selection} */
    this.selection = new Selection(board, kept?.cursor ?? 0);
    // A drag may be under way, whose cells must stay in their order.
    if (kept) this.selection.cells = new Set(kept.cells);
    /** @type {Checked | undefined} */
    this.checked = undefined;
    byId("easel").style.setProperty("--ratio", String(this.view.ratio));
    showNotes(byId("rules"), board);
    board.warnings.forEach((warning) => element(byId("rules"), "p", { class: "warning" }, `Warning: ${warning}`));
  }

  /**
   * @param {boolean} showsSolution Whether cells show the symbols that some solution has there.
   * @param {number[][]} paths The parts of the rule that is being drawn.
   */
  paint(showsSolution, paths) {
    const { view, selection, checked } = this;
    const { board } = view;
    const [{ givens, allowed }] = this.data.puzzles;
    const clashing = checked?.clashing.map(({ cells }) => cells) ?? [];
    const red = seenAs(board, [...(checked?.conflict ?? []), ...clashing.flat()]);
    const suggested = seenAs(board, checked?.suggest.map(([cell]) => cell) ?? []);
    const filled = givens.map((given, cell) => {
      const candidates = (showsSolution && checked?.candidates[cell]) || undefined;
      const symbol = given ?? (candidates?.length === 1 ? candidates[0] : null);
      const marks = candidates ?? allowed[cell] ?? [];
      const states = {
        given: given !== null,
        forced: given === null && symbol !== null,
        selected: selection.cells.has(cell),
        cursor: cell === selection.cursor,
        hinted: suggested.has(cell),
        clash: red.has(cell),
      };
      if (view.show(cell, symbol, marks, states)) this.speech.describe(cell, symbol, marks, states);
      return symbol;
    });
    this.speech.pointAt(selection.cursor);
    showAcrossCells(view.across, board, filled);
    view.remarks.replaceChildren();
    for (const path of paths) {
      const points = path.map((cell) => `${board.cells[cell].x},${board.cells[cell].y}`);
      drawn(view.remarks, "polyline", { class: "path", points: [points[0], ...points].join(" ") });
    }
  }
}
