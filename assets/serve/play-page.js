// The page for playing: new puzzles, and the games that are under way.

import { timeKey } from "../player/clock.js";
import { Player } from "../player/player.js";
import * as storage from "../player/storage.js";
import { shownKey } from "../player/tutor.js";
import { Line, ask, guarded } from "./api.js";
import { Chooser } from "./chooser.js";
import { reason } from "./hints.js";
import { TabMemory, byId, onClick, startOf } from "./page.js";
import { Shelf } from "./shelf.js";
import { waitFor } from "./waiting.js";

/** @import { Game } from "../player/game.js" */

/**
 * A game without its picture, which is large and which the server can draw again. The entries are under the puzzle's key.
 * @typedef {import("./shelf.js").Shelved & {yaml: string, puzzle: Puzzle, note: string, start: string, standing?: string}} Kept
 */

export class PlayPage {
  /** @param {Offered[]} offered */
  constructor(offered) {
    this.first = offered[0];
    /** @type {Shelf<Kept>} */
    this.shelf = new Shelf("game", ({ puzzle }) => [puzzle.key, timeKey(puzzle), shownKey(puzzle)].forEach(storage.forget));
    /** @type {TabMemory<Kept>} */
    this.memory = new TabMemory("game", this.first);
    /** @type {Kept | undefined} */
    this.kept = undefined;
    this.opening = new Line();
    this.hinting = new Line();
    this.chooser = new Chooser(offered, (served) => this.play(served));
    this.player = new Player(byId("player"), {
      reason: (game) => this.reason(game),
      played: (game) => this.shelve(game),
      sequel: { name: "Play another", action: () => this.chooser.open() },
    });
    onClick("new", () => this.chooser.open());
    onClick("games", () => {
      /** @type {(kept: Kept) => string} */
      const describe = ({ puzzle, standing }) => [puzzle.caption, standing].filter(Boolean).join(" · ");
      this.shelf.browse("Games", describe, (kept) => this.guarded((signal) => this.resume(kept, signal)));
    });
    this.adoptFirstRelease();
  }

  /** The first release kept one game, with all its data. */
  adoptFirstRelease() {
    const served = storage.read("served");
    if (served && this.shelf.put({ ...keptOf(served.made, served.first), standing: "under way" })) storage.forget("served");
  }

  /** Goes on with this tab's game or the latest one, or else starts on the server's own model. */
  enter() {
    if (this.kept) return this.player.focus();
    const latest = this.shelf.all().find(({ start, deleted }) => start === startOf(this.first) && !deleted);
    const kept = this.memory.recall() ?? latest;
    this.guarded((signal) => (kept ? this.resume(kept, signal) : this.begin(signal)));
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work Opens a game. */
  guarded(work) {
    guarded((text) => this.say(text), () => work(this.opening.restart()));
  }

  /** @param {string} text */
  say(text) {
    if (this.kept) this.player.say(text);
    else byId("message").textContent = text;
  }

  /** @param {AbortSignal} signal */
  async begin(signal) {
    const { yaml, file, symbols, isTemplate } = this.first;
    const source = { yaml, file, symbols };
    const stop = () => {
      this.opening.restart();
      this.say("Choose New puzzle to start.");
    };
    this.say("");
    // The user's own puzzle gains no givens unless they ask for that.
    const isAsWritten = file === null ? (await ask("sample", source, signal)).isSingle : !isTemplate;
    /** @type {(served: Served) => void} The user may have gone to the editor by then, and stays there. */
    const start = (served) => this.show(keptOf(served, startOf(this.first)), served.player);
    if (isAsWritten) return start(await waitFor(byId("starting"), "Solving the puzzle", "play", source, signal, stop));
    // A first puzzle should be one that a newcomer can finish.
    const { reaches } = await waitFor(byId("starting"), "Making a puzzle", "reach", { ...source, difficulty: "easy" }, signal, stop);
    start(await waitFor(byId("starting"), "Making a puzzle", "new", { ...source, difficulty: reaches ? "easy" : "" }, signal, stop));
  }

  /** @param {Served} served The page turns to it. */
  play(served) {
    this.opening.restart();
    this.show(keptOf(served, startOf(this.first)), served.player);
    if (byId("play-page").hidden) location.hash = "play";
  }

  /**
   * @param {Kept} kept
   * @param {AbortSignal} signal
   */
  async resume(kept, signal) {
    this.show(kept, { ...(await ask("draw", { yaml: kept.yaml }, signal)), puzzles: [kept.puzzle] });
  }

  /**
   * @param {Kept} kept
   * @param {Data} data
   */
  show(kept, data) {
    const left = this.kept?.id === kept.id ? undefined : this.kept;
    const isLeftKept = left && this.shelf.get(left.id);
    if (left && !isLeftKept) [timeKey(left.puzzle), shownKey(left.puzzle)].forEach(storage.forget);
    this.kept = kept;
    this.memory.keep(kept);
    this.hinting.restart();
    byId("starting").hidden = true;
    byId("player").hidden = false;
    this.player.load(data);
    this.player.focus();
    const remark = kept.note || (isLeftKept && isLeftKept.standing !== "solved" ? "Your last game is kept under Games." : "");
    if (remark && !this.player.status.textContent) this.player.say(remark);
  }

  /** @param {Game} game It is shelved once it has an entry or a mark. */
  shelve(game) {
    const { state, puzzle, isSolved } = game;
    if (!this.kept || state.undos.length + state.redos.length === 0) return;
    const [open, left] = [puzzle.givens, state.filled].map((cells) => cells.filter((symbol) => symbol === null).length);
    const standing = game.isWon() ? "solved" : isSolved ? "revealed" : `${open - left} of ${open} cells`;
    this.shelf.put({ ...this.kept, standing, touched: Date.now(), deleted: undefined });
  }

  /**
   * @param {Game} game
   * @returns {Promise<{steps: Step[], ending: string}>}
   */
  async reason(game) {
    /** @type {{steps: Step[], ending: string}} */
    let found = { steps: [], ending: "Thinking…" };
    await guarded((ending) => (found = { steps: [], ending }), async () => {
      found = await reason(this.kept?.yaml ?? "", game, this.hinting.restart());
    });
    return found;
  }
}

/**
 * @param {Served} served
 * @param {string} start
 * @returns {Kept}
 */
function keptOf({ yaml, note, player }, start) {
  const [puzzle] = player.puzzles;
  return { id: puzzle.key, name: player.title, touched: Date.now(), yaml, puzzle, note, start };
}
