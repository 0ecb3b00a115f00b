// The player: it puts the parts together, and carries out what the buttons and the keys ask.

import { Clock } from "./clock.js";
import { element, press } from "./dom.js";
import { showFinish } from "./finish.js";
import { addFonts } from "./fonts.js";
import { Header } from "./header.js";
import { iconButton, tool } from "./icons.js";
import { listen } from "./input.js";
import { Keypad } from "./keypad.js";
import { showMenu } from "./menu.js";
import * as moves from "./moves.js";
import { showNotes } from "./overlays.js";
import { Printer } from "./printer.js";
import * as settings from "./settings.js";
import { Speller } from "./speller.js";
import * as storage from "./storage.js";
import { Table } from "./table.js";
import { Tutor } from "./tutor.js";
import { words } from "./words.js";
import { Zoom } from "./zoom.js";

/**
 * What a page adds to the player.
 * @typedef {object} Host
 * @property {import("./tutor.js").Reasoner} [reason] Without it, hints come from the puzzle's own steps.
 * @property {import("./finish.js").Sequel} [sequel] What to offer after the last puzzle.
 * @property {(game: import("./game.js").Game) => void} [played] Hears of each change.
 */

export class Player {
  /**
   * @param {HTMLElement} root
   * @param {Host} host
   */
  constructor(root, host = {}) {
    this.root = root;
    this.host = host;
    /** @type {Data | undefined} */
    this.data = undefined;
    /** @type {Table | undefined} */
    this.table = undefined;
    this.index = 0;
    this.isPencilling = false;
    this.picksSeveral = false;
    this.wasSolved = false;
    this.speller = new Speller();
    /** Whether the last key changed a cell, which a longer symbol must take back. */
    this.hasTyped = false;

    root.replaceChildren();
    root.classList.add("player");
    this.header = new Header(root, (by) => this.open(this.index + by));
    this.stage = element(root, "div", { class: "stage" });
    this.frame = element(this.stage, "div", { id: "board", class: "board", tabindex: 0 });
    this.zoom = new Zoom(this.frame, this.stage);
    iconButton(this.header.bar, "more", words("More"), () => this.table && showMenu(this, this.table));
    const panel = element(root, "div", { class: "panel" });
    this.status = element(panel, "p", { class: "status", role: "status" });
    this.tutor = new Tutor(panel, () => this.hint(), () => this.paint());
    this.keypad = new Keypad(root, (symbol) => this.enter(symbol), () => this.moved());
    const tools = element(root, "div", { class: "tools" });
    this.tools = {
      undo: tool(tools, "undo", words("Undo"), () => this.replay("undo")),
      redo: tool(tools, "redo", words("Redo"), () => this.replay("redo")),
      erase: tool(tools, "erase", words("Erase"), () => this.erase()),
      pencil: tool(tools, "pencil", words("Pencil"), () => this.togglePencil()),
      several: tool(tools, "several", words("Select"), () => this.toggleSeveral()),
      hint: tool(tools, "hint", words("Hint"), () => this.hint()),
      check: tool(tools, "check", words("Check"), () => this.check()),
    };
    this.notes = element(root, "section", { class: "notes", "aria-label": words("Rules") });

    this.clock = new Clock(this.header.timer, () => this.isInView() && this.table?.game.isSolved === false);
    this.printer = new Printer(() => (this.data && this.table && !root.closest("[hidden]") ? { data: this.data, game: this.table.game } : undefined));
    listen(this);
    storage.watch((key) => {
      if (key !== this.table?.game.puzzle.key) return;
      this.table.game.catchUp();
      this.refresh();
    });
  }

  /** @returns {boolean} */
  isInView() {
    return this.root.offsetParent !== null;
  }

  focus() {
    this.frame.focus({ preventScroll: true });
  }

  /** @param {Data} data */
  load(data) {
    this.data = data;
    addFonts(data.boards[0].fonts ?? []);
    this.open(data.puzzles.length > 1 ? (storage.read(bookmark(data)) ?? 0) : 0);
  }

  /** @param {number} index */
  open(index) {
    const { data } = this;
    if (!data?.puzzles[index]) return;
    this.index = index;
    if (data.puzzles.length > 1) storage.write(bookmark(data), index);
    const puzzle = data.puzzles[index];
    this.table = new Table(this.frame, data.boards[puzzle.board], puzzle);
    this.wasSolved = this.table.game.isSolved;
    this.stage.style.setProperty("--ratio", String(this.table.view.ratio));
    this.stage.querySelector(".finish")?.remove();
    this.header.show(data, index);
    showNotes(this.notes, this.table.game.board);
    this.tools.hint.hidden = !this.host.reason && !puzzle.steps;
    this.tutor.close();
    this.clock.open(puzzle);
    this.speller.reset();
    this.refresh();
    this.zoom.open(this.table.view);
  }

  /** @param {string} text */
  say(text) {
    this.status.textContent = text;
  }

  paint() {
    const { table, tools } = this;
    if (!table) return;
    table.paint(settings.isOn("highlights"), this.tutor.hint);
    this.keypad.show(table.selection);
    this.header.timer.hidden = !settings.isOn("timer");
    this.root.classList.toggle("pencilling", this.isPencilling);
    press(tools.pencil, this.isPencilling);
    press(tools.several, this.picksSeveral);
    tools.undo.disabled = table.game.state.undos.length === 0;
    tools.redo.disabled = table.game.state.redos.length === 0;
  }

  /** Follows a change of the selection. */
  moved() {
    this.speller.reset();
    this.paint();
  }

  /** @param {string} [remark] Follows a change that was made in this tab. */
  changed(remark) {
    if (this.table) this.host.played?.(this.table.game);
    this.refresh();
    if (remark) this.say(remark);
  }

  /** Follows any change of the entries. */
  refresh() {
    const { table } = this;
    if (!table) return;
    const [{ isSolved }, isWon] = [table.game, table.game.isWon()];
    table.wrong.clear();
    if (this.tutor.hint?.isOver()) this.tutor.close();
    this.root.classList.toggle("solved", isWon);
    this.say(table.standing());
    if (isSolved !== this.wasSolved) this.stage.querySelector(".finish")?.remove();
    if (isWon && !this.wasSolved) this.finish(table);
    this.wasSolved = isSolved;
    this.paint();
  }

  /** @param {Table} table */
  finish(table) {
    const onward = { name: words("Play the next"), action: () => this.open(this.index + 1) };
    const sequel = this.data?.puzzles[this.index + 1] ? onward : this.host.sequel;
    showFinish(this.stage, table.standing(), settings.isOn("timer") ? this.clock.text() : "", sequel);
  }

  /**
   * @param {moves.Plan} plan
   * @returns {boolean} Whether it changed anything.
   */
  move(plan) {
    const hasChanged = this.table?.game.change(plan) ?? false;
    this.changed();
    return hasChanged;
  }

  /** @param {"undo" | "redo"} way */
  replay(way) {
    this.speller.reset();
    this.table?.game[way]();
    this.changed();
  }

  /**
   * @param {number} symbol
   * @returns {boolean} Whether it changed anything.
   */
  enter(symbol) {
    if (!this.table) return false;
    const { game, peers, selection } = this.table;
    const cells = [...selection.cells].filter((cell) => game.puzzle.givens[cell] === null);
    if (!this.isPencilling || selection.overlay()) return this.move(moves.entry(cells, symbol, settings.isOn("tidies") ? peers : null));
    const hasChanged = this.move(moves.pencilMark(cells, symbol));
    if (!hasChanged && cells.length > 0) this.say(words("To pencil here, erase the entry first."));
    return hasChanged;
  }

  /**
   * @param {string} key
   * @returns {boolean} Whether it spells a symbol.
   */
  type(key) {
    const typed = this.table && this.speller.take(this.table.selection.plane().symbols, key);
    if (!typed) return false;
    if (typed.isLonger && this.hasTyped) this.table?.game.undo();
    this.hasTyped = this.enter(typed.symbol);
    return true;
  }

  erase() {
    this.speller.reset();
    if (this.table) this.move(moves.erasure(this.table.game, [...this.table.selection.cells]));
  }

  restart() {
    if (!this.table) return;
    // Undo brings the entries back, so the time stays with them until they have solved the puzzle.
    if (this.table.game.isSolved) this.clock.reset();
    if (this.move(moves.restart(this.table.game))) this.say(words("The board is clear. Undo brings back your entries."));
  }

  togglePencil() {
    this.isPencilling = !this.isPencilling;
    this.moved();
  }

  /** For a finger, which has no Shift. */
  toggleSeveral() {
    this.picksSeveral = !this.picksSeveral;
    if (!this.picksSeveral) this.table?.selection.choose(this.table.selection.cursor);
    this.moved();
  }

  check() {
    this.say(this.table?.check() ?? "");
    this.paint();
  }

  /** Starts a hint, or tells more of it. Reasoning from a mistake would mislead, so that is pointed out first. */
  async hint() {
    const { table, tutor } = this;
    if (!table) return;
    const { game, peers } = table;
    if (game.isSolved || game.mistakes().length > 0) return this.check();
    if (tutor.hint) {
      const told = tutor.advance();
      return void (told ? this.move(told.plan(settings.isOn("tidies"))) : this.paint());
    }
    this.say(words("Thinking…"));
    const entries = String(game.state.filled);
    const own = { steps: game.puzzle.steps ?? [], ending: words("There is no further hint for this puzzle.") };
    const { steps, ending } = (await this.host.reason?.(game)) ?? own;
    // Since then, the player may have gone on and been told something else.
    if (table !== this.table || entries !== String(game.state.filled)) return;
    const area = tutor.start(steps, game, peers)?.area();
    this.say(area ? "" : ending);
    if (area?.length === 1) table.selection.choose(area[0]);
    this.moved();
    this.frame.querySelector(".hinted")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/**
 * @param {Data} data
 * @returns {string} Where the place of the puzzle in play is stored.
 */
function bookmark({ puzzles }) {
  return `place:${puzzles[0].key}:${puzzles.length}`;
}
