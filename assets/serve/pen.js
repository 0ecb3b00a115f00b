// What a drag on the editor's board makes: a selection for givens, a rule of some kind, a group, or an erasure.

import { element } from "../player/dom.js";
import { labelOf } from "../player/labels.js";
import { byId } from "./page.js";

/** @import { Selection } from "../player/selection.js" */

/** The values of the choices that are not kinds. No kind's name has a space. */
const [GIVENS, GROUP, ERASER] = ["the givens", "a group", "the eraser"];

/** @type {Kind} */
const GROUP_KIND = {
  name: GROUP,
  description: "no symbol repeats",
  isOwn: false,
  needsClue: false,
  clue: null,
  parts: 1,
  mayLoop: false,
  isOnSingleCells: false,
  isArea: true,
  isOutside: false,
};

export class Pen {
  constructor() {
    this.choice = byId("kind", HTMLSelectElement);
    this.clue = byId("clue", HTMLInputElement);
    /** @type {Kind[]} */
    this.kinds = [];
    /** @type {number[][]} The parts of a rule that are drawn already. */
    this.parts = [];
    /** Whether the last drag ended on its first cell. */
    this.isLoop = false;
    /** Whether the cells are drawn, and only the clue is still to come. */
    this.awaitsClue = false;
  }

  /** @param {Kind[]} kinds */
  offer(kinds) {
    const isSame = JSON.stringify(kinds) === JSON.stringify(this.kinds);
    if (isSame) return;
    const { choice } = this;
    const chosen = choice.value;
    this.kinds = kinds;
    choice.replaceChildren(new Option("Givens", GIVENS), new Option("Erase a rule", ERASER), new Option("Group", GROUP));
    for (const [label, isOwn] of new Map([["This model's kinds", true], ["Bundled kinds", false]])) {
      const names = kinds.filter((kind) => kind.isOwn === isOwn).map(({ name }) => name);
      if (names.length > 0) element(choice, "optgroup", { label }).append(...names.map((name) => new Option(name)));
    }
    choice.value = chosen;
    choice.value ||= GIVENS;
  }

  /** @returns {Kind | undefined} Nothing for the givens and the eraser. */
  kind() {
    return [GROUP_KIND, ...this.kinds].find(({ name }) => name === this.choice.value);
  }

  /** @returns {boolean} */
  isEraser() {
    return this.choice.value === ERASER;
  }

  /** Forgets the rule that was being drawn. */
  lift() {
    this.parts = [];
    this.isLoop = this.awaitsClue = false;
    this.clue.value = "";
  }

  /** Shows the controls for the chosen kind, and what to do next. */
  prompt() {
    const kind = this.kind();
    this.clue.hidden = !kind || (!kind.needsClue && kind.clue === null);
    this.clue.placeholder = String(kind?.clue ?? "Clue");
    byId("add").hidden = !kind && !this.isEraser();
    byId("add").textContent = kind ? "Add" : "Erase";
    if (!kind) return this.say(this.isEraser() ? "Click a cell of a rule, and its whole line leaves the text." : "Choose a cell and type a symbol, or choose a kind of rule to draw.");
    if (this.awaitsClue) return this.say("Type the clue, a whole number or several with spaces between, and press Enter.");
    const inWords = kind.description?.replace(/(the )?\{(\w+)\}/g, (_gap, _article, name) => `the ${name.replaceAll("_", " ")}`);
    const cells = kind.isOutside ? "a whole line of cells, from the clue's side" : "its cells, in order";
    const part = kind.parts > 1 ? `part ${this.parts.length + 1} of ${kind.parts}` : cells;
    this.say(`Drag over ${part}${inWords ? `: ${inWords}` : ""}.`);
  }

  /**
   * @param {string} text
   * @param {boolean} isFault
   */
  say(text, isFault = false) {
    byId("prompt").textContent = text;
    byId("prompt").classList.toggle("fault", isFault);
  }

  /**
   * Takes the selection as the rule's next part.
   * @param {Selection} selection
   * @returns {Edit | undefined} Nothing while a part or the clue is still to come.
   */
  finish({ board, cells, cursor }) {
    const kind = this.kind();
    if (!kind) return this.isEraser() ? { erase: board.cells[cursor].name } : undefined;
    const part = [...cells, ...(this.isLoop && kind.mayLoop ? [cursor] : [])];
    if (this.parts.length + 1 < kind.parts) {
      this.parts.push(part);
      return void this.prompt();
    }
    const clue = this.clue.value.normalize("NFKC").split(/[\s,]+/).filter(Boolean).map(Number);
    if ((kind.needsClue && clue.length === 0) || !clue.every(Number.isSafeInteger)) {
      this.awaitsClue = true;
      this.prompt();
      this.clue.select();
      return void this.clue.focus();
    }
    const names = [...this.parts, part].map((part) => part.map((cell) => labelOf(board, cell)).join(" ")).join(" | ");
    this.lift();
    this.prompt();
    return kind === GROUP_KIND ? { group: names } : { rule: { kind: kind.name, cells: names, clue } };
  }
}
