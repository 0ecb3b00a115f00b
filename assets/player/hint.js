// One step of the reasoning, as a hint for a game: whether it is still of use, what it marks, and what it changes.

import { drawn } from "./dom.js";
import * as moves from "./moves.js";
import { showOverlaid } from "./overlays.js";
import { overlayOf } from "./planes.js";

/** @import { BoardView } from "./board.js" */
/** @import { Game } from "./game.js" */
/** @import { Peers } from "./peers.js" */

/** More rings than this in one cell run into each other. */
const MOST_RINGED = 4;

export class Hint {
  /**
   * @param {Step} step
   * @param {Game} game
   * @param {Peers} peers
   */
  constructor(step, game, peers) {
    const label = game.labels();
    /** @type {(candidates: Candidate[]) => Candidate[]} */
    const relabelled = (candidates) => candidates.map(([cell, symbol]) => [cell, label(cell, symbol)]);
    const [place, remove, candidates] = [step.place, step.remove, step.candidates].map(relabelled);
    const isAsWorded = String([place, remove, candidates]) === String([step.place, step.remove, step.candidates]);
    /** @type {Step} With the player's numbers for regions. The engine's words go if they have others. */
    this.step = { ...step, place, remove, candidates, ...(isAsWorded ? {} : { argument: "", conclusion: "" }) };
    /** What tells it from the puzzle's other steps. */
    this.id = String(step.remove);
    /** The entries that it may rest on. */
    this.premises = [...game.state.filled];
    this.game = game;
    this.peers = peers;
    /** @type {"where" | "why" | "answer"} How much of it has been told. */
    this.stage = "where";
  }

  /** @returns {Candidate[]} What it rules out that the entries do not. */
  removals() {
    const { filled } = this.game.state;
    /** @type {(candidate: Candidate) => boolean} */
    const isOpen = ([cell, symbol]) => filled[cell] === null && ![...this.peers.of(cell)].some((peer) => filled[peer] === symbol);
    return this.step.remove.filter(isOpen);
  }

  /** @returns {boolean} Whether the entries have made it needless. */
  isSpent() {
    const { state, isSolved } = this.game;
    return isSolved || (this.step.place.every(([cell]) => state.filled[cell] !== null) && this.removals().length === 0);
  }

  /** @returns {boolean} Whether it is needless, or an entry that it may rest on has gone. */
  isOver() {
    return this.isSpent() || this.premises.some((symbol, cell) => symbol !== null && symbol !== this.game.state.filled[cell]);
  }

  /** @returns {boolean} Whether the pencil marks show what it rules out. */
  isPencilled() {
    const { marks } = this.game.state;
    return this.step.place.length === 0 && this.removals().every(([cell, symbol]) => marks[cell].length > 0 && !marks[cell].includes(symbol));
  }

  /** @returns {number[]} Where to look. For a hidden single that is all of its group, which gives nothing away. */
  area() {
    const { groups, rules, candidates, place, remove } = this.step;
    const cells = [...groups.map((group) => this.game.board.groups[group]), ...rules, candidates.map(([cell]) => cell)].flat();
    return [...new Set(cells.length > 0 ? cells : [...place, ...remove].map(([cell]) => cell))];
  }

  /** @returns {number[]} The filled cells that a single rests on. */
  witnesses() {
    const { filled } = this.game.state;
    if (this.stage === "where" || !this.step.technique.endsWith("single")) return [];
    const [[cell, symbol]] = this.step.place;
    const isHidden = this.step.technique === "hidden single";
    const open = isHidden ? this.area().filter((other) => filled[other] === null) : [cell];
    const seen = open.flatMap((other) => [...this.peers.of(other)]).filter((peer) => filled[peer] !== null);
    if (isHidden) return seen.filter((peer) => filled[peer] === symbol);
    // One cell for each symbol is enough.
    return [...new Map(seen.reverse().map((peer) => [filled[peer], peer])).values()];
  }

  /** @param {BoardView} view Gets the candidates that the argument speaks of and, at last, the answer. */
  draw(view) {
    const { board, state } = this.game;
    if (this.stage === "where") return;
    const struck = this.stage === "answer" ? this.removals() : [];
    /** @type {(candidate: Candidate, name: string) => void} */
    const ring = ([cell, symbol], name) => {
      if (state.filled[cell] !== null || overlayOf(board, cell)) return;
      const [remark, { x, y, pitch }] = [view.remark(cell, name), view.markSpot(cell, symbol)];
      const radius = Math.min(0.56 * pitch, 0.19 * board.cell);
      const isAmongMany = this.step.candidates.filter(([other]) => other === cell).length > MOST_RINGED;
      drawn(remark, "circle", { class: isAmongMany ? "bare" : "", cx: x, cy: y, r: isAmongMany ? 0.46 * pitch : radius });
      view.pencil(remark, cell, symbol);
      if (name === "struck") drawn(remark, "path", { d: `M${x - 0.7 * radius} ${y + 0.7 * radius}l${1.4 * radius} ${-1.4 * radius}` });
    };
    // A placement's own candidate would give the answer away.
    if (this.step.place.length === 0) this.step.candidates.forEach((candidate) => ring(candidate, "ringed"));
    struck.forEach((candidate) => ring(candidate, "struck"));
    for (const [cell, symbol] of this.stage === "answer" ? this.step.place : []) {
      const [remark, overlay] = [view.remark(cell, "answer"), overlayOf(board, cell)];
      drawn(remark, "circle", { r: 0.4 * board.cell });
      if (overlay) showOverlaid(remark, board, overlay, symbol);
      else view.write(remark, cell, symbol, true);
    }
  }

  /**
   * @param {boolean} tidies Whether an entry leaves its peers' pencil marks.
   * @returns {moves.Plan} The entry, or pencil marks without what is ruled out.
   */
  plan(tidies) {
    const { game, peers } = this;
    const [placed] = this.step.place;
    if (placed) return moves.entry([placed[0]], placed[1], tidies ? peers : null);
    return ({ marks }) =>
      [...new Set(this.removals().map(([cell]) => cell))].map((cell) => {
        /** @type {(symbol: number) => boolean} */
        const stays = (symbol) => !this.step.remove.some((gone) => gone[0] === cell && gone[1] === symbol);
        const kept = marks[cell].filter(stays);
        return [cell, null, kept.length > 0 ? kept : moves.candidates(game, peers, cell).filter(stays)];
      });
  }
}
