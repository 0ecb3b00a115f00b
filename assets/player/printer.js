// Prints puzzles, one to a page of either orientation: the one in play as it stands, or all of them blank.

import { BoardView } from "./board.js";
import { element } from "./dom.js";
import { showAcrossCells, showNotes } from "./overlays.js";

/** @import { Game } from "./game.js" */

/** A browser takes minutes to lay out more pages, for which there is the PDF. */
const MOST_PAGES = 200;

export class Printer {
  /** @param {() => {data: Data, game: Game} | undefined} current What is in play, if the player is in view. */
  constructor(current) {
    this.current = current;
    this.isBlank = false;
    this.pages = element(document.body, "div", { class: "pages" });
    // The browser's own command prints too.
    addEventListener("beforeprint", () => this.layOut());
    addEventListener("afterprint", () => {
      this.isBlank = false;
      this.pages.replaceChildren();
    });
  }

  /** @returns {number} How many puzzles there are. */
  count() {
    return this.current()?.data.puzzles.length ?? 0;
  }

  /** @param {boolean} isBlank */
  print(isBlank) {
    this.isBlank = isBlank;
    print();
  }

  layOut() {
    const current = this.current();
    this.pages.replaceChildren();
    if (!current) return;
    const { data, game } = current;
    if (this.isBlank) {
      const first = data.puzzles.length > MOST_PAGES ? data.puzzles.indexOf(game.puzzle) : 0;
      data.puzzles.slice(first, first + MOST_PAGES).forEach((puzzle) => this.addPage(data, puzzle).showBlank(puzzle));
      return;
    }
    const [view, { filled, marks }] = [this.addPage(data, game.puzzle), game.state];
    game.cells.forEach((cell) => view.show(cell, filled[cell], marks[cell], { given: game.puzzle.givens[cell] !== null }));
    showAcrossCells(view.across, game.board, filled);
  }

  /**
   * @param {Data} data
   * @param {Puzzle} puzzle
   * @returns {BoardView}
   */
  addPage({ boards }, { board, caption }) {
    const page = element(this.pages, "section");
    const header = element(page, "header");
    element(header, "h1", {}, boards[board].title);
    element(header, "p", {}, caption);
    const view = new BoardView(element(page, "div", { class: "board" }), boards[board]);
    showNotes(element(page, "div", { class: "notes" }), boards[board]);
    return view;
  }
}
