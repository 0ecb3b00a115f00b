// The dialog for a new puzzle: its type by name and picture, the levels that the type reaches, and its symbols.

import { BoardView } from "../player/board.js";
import { dialog } from "../player/dialogs.js";
import { button, element, press } from "../player/dom.js";
import { Line, ask, guarded } from "./api.js";
import { waitFor } from "./waiting.js";

const LEVELS = ["beginner", "easy", "medium", "hard", "expert", "extreme"];
const THEMES = ["elements", "music", "fruit", "letters"];

/**
 * @typedef {object} Type
 * @property {Source} source
 * @property {HTMLButtonElement} card
 * @property {HTMLElement} frame
 * @property {Map<string, boolean>} reaches Whether it reaches each level that has been tried.
 * @property {boolean} isSingle Whether it is one puzzle, which is played as it is written.
 * @property {string} description
 */

export class Chooser {
  /**
   * @param {Offered[]} offered
   * @param {(served: Served) => void} play
   */
  constructor(offered, play) {
    this.offered = offered;
    this.play = play;
    this.probing = new Line();
    this.making = new Line();
    /** @type {Type[]} */
    this.types = [];
    /** @type {Type | undefined} */
    this.chosen = undefined;
    /** @type {Type | undefined} The editor's model. */
    this.draft = undefined;
    /** The level that the user last asked for. It holds for each type that reaches it. */
    this.wanted = "easy";
    /** @type {Promise<void> | undefined} */
    this.listing = undefined;

    this.dialog = dialog("New puzzle", "chooser");
    this.cards = element(this.dialog, "div", { class: "types", role: "group", "aria-label": "Type" });
    this.about = element(this.dialog, "p", { class: "help" });
    this.levels = element(this.dialog, "div", { class: "bar levels", role: "group", "aria-label": "Level" });
    const row = element(this.dialog, "div", { class: "bar" });
    const label = element(row, "label", {}, "Symbols");
    this.symbols = element(label, "input", { id: "symbols", list: "themes", placeholder: "theme or a,b,c", autocapitalize: "off" });
    this.symbols.value = offered[0].symbols ?? "";
    this.symbols.addEventListener("keydown", ({ key }) => key === "Enter" && this.start());
    const themes = element(row, "datalist", { id: "themes" });
    THEMES.forEach((theme) => element(themes, "option", {}, theme));
    button(row, "Start", () => this.start(), { class: "primary" });
    this.fault = element(this.dialog, "p", { class: "fault", role: "alert" });
    this.dialog.addEventListener("close", () => [this.probing, this.making].forEach((line) => line.restart()));
  }

  /** @param {Source & {title: string}} [draft] It is offered first, and chosen. */
  async open(draft) {
    this.fault.textContent = "";
    this.dialog.showModal();
    if (draft) {
      this.draft?.card.remove();
      this.draft = this.add(draft, `${draft.title} (from the editor)`, false);
      this.cards.prepend(this.draft.card);
      this.choose(this.draft);
      this.cards.scrollTo(0, 0);
    } else if (this.chosen) {
      this.choose(this.chosen);
    }
    await guarded((message) => this.fail(message), async () => {
      await (this.listing ??= this.list());
      if (!this.chosen) this.choose(this.types[0]);
      if (draft && this.draft) await this.illustrate(this.draft);
      for (const type of this.types) if (this.dialog.open) await this.illustrate(type);
    });
  }

  /** @param {string} message */
  fail(message) {
    this.fault.textContent = message;
    // Whatever failed is tried again the next time.
    if (this.types.length === 0) this.listing = undefined;
  }

  /** Makes the cards: the server's own model, the templates, the other types, and then the single puzzles. */
  async list() {
    const bundled = await ask("types", {});
    const [first, ...others] = this.offered;
    /** @type {(model: Offered) => boolean | undefined} Nothing if it is not on offer. */
    const isSingle = ({ name }) => bundled.find((type) => type.name === name)?.isSingle;
    others.sort((a, b) => Number(b.isTemplate) - Number(a.isTemplate) || a.title.localeCompare(b.title, "en", { numeric: true }));
    const add = (/** @type {Offered} */ model) => this.types.push(this.add(model, model.title, isSingle(model) ?? false));
    [first, ...others.filter((model) => isSingle(model) === false)].forEach(add);
    element(this.cards, "h3", {}, "Single puzzles");
    others.filter(isSingle).forEach(add);
  }

  /**
   * @param {Source} source
   * @param {string} title
   * @param {boolean} isSingle
   * @returns {Type}
   */
  add({ yaml, file }, title, isSingle) {
    const card = button(this.cards, "", () => this.choose(type), { "aria-pressed": false });
    const frame = element(card, "div", { class: "board", "aria-hidden": true });
    element(card, "span", {}, title);
    /** @type {Type} */
    const type = { source: { yaml, file }, card, frame, reaches: new Map(), isSingle, description: "" };
    return type;
  }

  /** @param {Type} type Gets its picture, unless it has one. */
  async illustrate(type) {
    if (type.frame.hasChildNodes()) return;
    const { isSingle, player } = await ask("sample", type.source);
    Object.assign(type, { isSingle, description: player.boards[0].description });
    new BoardView(type.frame, player.boards[0]).showBlank(player.puzzles[0]);
    this.show();
  }

  /** @param {Type} type */
  choose(type) {
    this.chosen = type;
    this.fault.textContent = "";
    this.making.restart();
    for (const card of this.cards.querySelectorAll("button")) press(card, card === type.card);
    // A busy machine may have been all that kept it from a level.
    type.reaches = new Map([...type.reaches].filter(([, reaches]) => reaches));
    this.show();
    const signal = this.probing.restart();
    guarded((message) => this.fail(message), async () => {
      await this.illustrate(type);
      for (const level of new Set([this.wanted || "easy", ...LEVELS])) await this.probe(type, level, signal);
    });
  }

  /**
   * Finds out whether a type reaches a level, unless that is known.
   * @param {Type} type
   * @param {string} difficulty
   * @param {AbortSignal} signal
   */
  async probe(type, difficulty, signal) {
    if (type.isSingle || type.reaches.has(difficulty)) return;
    const { reaches } = await ask("reach", { ...type.source, difficulty }, signal);
    type.reaches.set(difficulty, reaches);
    this.show();
  }

  /** @returns {string} The level that is shown as chosen, or nothing for any. It is the wanted one, or the next below if that fails. */
  level() {
    const reaches = this.chosen?.reaches;
    if (reaches?.get(this.wanted) !== false) return this.wanted;
    return LEVELS.slice(0, LEVELS.indexOf(this.wanted)).findLast((level) => reaches.get(level)) ?? "";
  }

  /** Shows the chosen type's levels. A button that is there stays, since the user may be about to press it. */
  show() {
    const { chosen } = this;
    if (!chosen) return;
    if (!this.levels.hasChildNodes()) {
      for (const level of ["", ...LEVELS]) {
        button(this.levels, level || "any", () => {
          this.wanted = level;
          this.show();
        }, { value: level });
      }
      element(this.levels, "span", { class: "help" });
    }
    for (const choice of this.levels.querySelectorAll("button")) {
      choice.hidden = chosen.isSingle || !(choice.value === "" || choice.value === this.level() || chosen.reaches.get(choice.value));
      press(choice, choice.value === this.level());
    }
    const searching = chosen.reaches.size < LEVELS.length ? "Finding its levels…" : "";
    this.levels.children[LEVELS.length + 1].textContent = chosen.isSingle ? "This is one puzzle, as it is written." : searching;
    this.about.textContent = chosen.description;
  }

  async start() {
    const { chosen } = this;
    if (!chosen) return;
    const signal = this.making.restart();
    this.fault.textContent = "";
    await guarded((message) => this.fail(message), async () => {
      const difficulty = this.level();
      await this.illustrate(chosen);
      if (difficulty) await this.probe(chosen, difficulty, signal);
      if (chosen.reaches.get(difficulty) === false) return this.fail(`This type has no ${difficulty} puzzles. Choose another level.`);
      const request = { ...chosen.source, difficulty, symbols: this.symbols.value.trim() };
      const route = chosen.isSingle ? "play" : "new";
      const served = await waitFor(this.dialog, "Making a puzzle", route, request, signal, () => this.making.restart());
      this.dialog.close();
      this.play(served);
    });
  }
}
