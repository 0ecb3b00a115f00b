// The puzzle that is in play, on its board: what each cell shows, and which are highlighted.

import { BoardView } from "./board.js";
import { paintedAt } from "./brush.js";
import { Game } from "./game.js";
import { showAcrossCells } from "./overlays.js";
import { Peers } from "./peers.js";
import { planeOf, seenAs } from "./planes.js";
import { Selection } from "./selection.js";
import { Speech } from "./speech.js";
import { words } from "./words.js";

/** @import { Hint } from "./hint.js" */

export class Table {
  /**
   * @param {HTMLElement} frame
   * @param {Board} board
   * @param {Puzzle} puzzle
   */
  constructor(frame, board, puzzle) {
    this.frame = frame;
    this.game = new Game(board, puzzle);
    this.peers = new Peers(board);
    this.view = new BoardView(frame, board, true);
    this.speech = new Speech(frame, this.view);
    this.selection = new Selection(board, Math.max(0, this.game.state.filled.indexOf(null)));
    /** @type {Set<number>} What Check has found, until the next change. */
    this.wrong = new Set();
  }

  /**
   * @param {boolean} highlights Whether to mark the cursor's peers, and the cells that have its symbol.
   * @param {Hint | undefined} hint
   */
  paint(highlights, hint) {
    const { game, view, selection } = this;
    const { board, state, puzzle } = game;
    const { cursor } = selection;
    // A hint's own marks would be lost among the highlights.
    const isHighlighting = highlights && !hint && !game.isSolved && selection.cells.size === 1 && !paintedAt(board, cursor);
    const peers = isHighlighting ? this.peers.of(cursor) : new Set();
    const symbol = isHighlighting && state.filled[cursor] !== selection.plane().rest ? state.filled[cursor] : null;
    const [hinted, witnesses] = [seenAs(board, hint?.area() ?? []), seenAs(board, hint?.witnesses() ?? [])];
    for (const cell of game.cells) {
      const [content, marks] = [state.filled[cell], state.marks[cell]];
      const hasSymbol = symbol !== null && planeOf(board, cell).first === selection.plane().first;
      const states = {
        given: puzzle.givens[cell] !== null,
        revealed: Boolean(state.helps[cell]),
        selected: selection.cells.has(cell),
        cursor: cell === cursor,
        peer: peers.has(cell),
        alike: hasSymbol && content === symbol,
        hinted: hinted.has(cell),
        witness: witnesses.has(cell),
        clash: game.clashing.has(cell),
        wrong: this.wrong.has(cell),
      };
      if (view.show(cell, content, marks, states)) this.speech.describe(cell, content, marks, states);
    }
    this.speech.pointAt(cursor);
    showAcrossCells(view.across, board, state.filled);
    view.remarks.replaceChildren();
    hint?.draw(view);
    view.sheet.classList.toggle("named", hint !== undefined);
    this.frame.classList.toggle("painting", paintedAt(board, cursor) !== undefined);
  }

  /** @returns {string} How the game stands, if there is something to say. */
  standing() {
    const { isSolved, isSaved, clashing, state } = this.game;
    const revealed = state.helps.filter(Boolean).length;
    if (isSolved && !this.game.isWon()) return words("This is the solution. Undo brings back your own entries.");
    if (isSolved && revealed === 1) return words("Solved, with 1 cell revealed.");
    if (isSolved) return revealed > 0 ? words("Solved, with {count} cells revealed.", { count: revealed }) : words("Solved!");
    if (clashing.size > 0) return words("The red cells clash.");
    return isSaved ? "" : words("The browser is not saving this game, so keep this page open.");
  }

  /** @returns {string} What a check finds. It marks the wrong cells. */
  check() {
    const { game } = this;
    this.wrong = new Set(game.mistakes());
    if (game.isSolved) return this.standing();
    if (this.wrong.size === 1) return words("1 cell is wrong.");
    if (this.wrong.size > 1 && game.puzzle.solution) return words("{count} cells are wrong.", { count: this.wrong.size });
    if (this.wrong.size > 1) return words("The red cells clash.");
    const left = { count: game.state.filled.filter((symbol) => symbol === null).length };
    if (!game.puzzle.solution) return words("Nothing clashes. Cells left: {count}.", left);
    return words("No mistakes so far. Cells left: {count}.", left);
  }
}
