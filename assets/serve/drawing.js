// Drawing on the editor's board: what its keys, its buttons and the pointer do. Each change goes into the text.

import { element, press } from "../player/dom.js";
import { tool } from "../player/icons.js";
import { Keypad } from "../player/keypad.js";
import { followPointer } from "../player/pointer.js";
import { Speller } from "../player/speller.js";
import { Zoom } from "../player/zoom.js";
import { Easel } from "./easel.js";
import { byId, onClick } from "./page.js";
import { Pen } from "./pen.js";

export class Drawing {
  /**
   * @param {(edit: Edit) => void} apply
   * @param {(from: "undos" | "redos") => void} replay
   */
  constructor(apply, replay) {
    this.apply = apply;
    /** @type {Easel | undefined} */
    this.easel = undefined;
    this.pen = new Pen();
    this.speller = new Speller();
    this.showsSolution = true;
    this.picksSeveral = false;
    this.frame = byId("preview");
    this.zoom = new Zoom(this.frame, byId("easel"));
    this.keypad = new Keypad(byId("pad"), (symbol) => this.give(symbol), () => this.paint());
    const tools = element(byId("pad"), "div", { class: "tools" });
    this.tools = {
      undos: tool(tools, "undo", "Undo", () => replay("undos")),
      redos: tool(tools, "redo", "Redo", () => replay("redos")),
      erase: tool(tools, "erase", "Clear", () => this.give(null)),
      several: tool(tools, "several", "Select", () => this.toggle("picksSeveral")),
      solution: tool(tools, "hint", "Solution", () => this.toggle("showsSolution")),
    };
    followPointer(this.frame, () => this.easel?.view, (cell, event) => this.pressed(cell, event));
    this.frame.addEventListener("keydown", (event) => this.used(event) && event.preventDefault());
    this.pen.clue.addEventListener("keydown", ({ key }) => key === "Enter" && this.finish());
    this.pen.choice.addEventListener("change", () => this.lift());
    onClick("add", () => this.finish());
  }

  /** @param {Drawn} data */
  open(data) {
    if (data.boards[0].cells.length !== this.easel?.view.cells.length) this.pen.lift();
    const known = this.easel?.view.board.warnings.length ?? 0;
    this.easel = new Easel(data, this.easel);
    this.pen.offer(data.kinds);
    this.pen.prompt();
    // The notes with the warnings may be out of sight, and the rule that was just drawn is not on the board.
    const [warning] = data.boards[0].warnings.slice(known).reverse();
    if (warning && this.pen.kind()) this.pen.say(`Warning: ${warning}`, true);
    this.paint();
    this.zoom.open(this.easel.view);
  }

  /** @param {Checked | undefined} checked */
  showFindings(checked) {
    if (this.easel) this.easel.checked = checked;
    this.paint();
  }

  paint() {
    const { easel, pen } = this;
    if (!easel) return;
    const drawn = pen.kind() && easel.selection.cells.size > 1 ? [[...easel.selection.cells]] : [];
    easel.paint(this.showsSolution, [...pen.parts, ...drawn]);
    this.keypad.show(easel.selection);
    // They enter givens, and would be taken for the clue's.
    this.keypad.keys.hidden = !pen.clue.hidden;
    press(this.tools.several, this.picksSeveral);
    press(this.tools.solution, this.showsSolution);
  }

  /** @param {"picksSeveral" | "showsSolution"} setting */
  toggle(setting) {
    this[setting] = !this[setting];
    this.paint();
  }

  /** Drops the rule that was being drawn. */
  lift() {
    this.easel?.selection.choose(this.easel.selection.cursor);
    this.pen.lift();
    this.pen.prompt();
    this.paint();
  }

  /** @param {number | null} symbol The selected cells get it as their given, or lose theirs. */
  give(symbol) {
    if (!this.easel) return;
    const { board, cells } = this.easel.selection;
    this.apply({ givens: [...cells].map((cell) => [board.cells[cell].name, symbol]) });
  }

  finish() {
    const edit = this.easel && this.pen.finish(this.easel.selection);
    if (!edit) return this.paint();
    this.lift();
    this.frame.focus({ preventScroll: true });
    this.apply(edit);
  }

  /**
   * With Shift, Ctrl or Select, drags add up until Add is pressed. The board may be drawn anew during one.
   * @param {number} start
   * @param {PointerEvent} event
   * @returns {import("../player/pointer.js").Drag}
   */
  pressed(start, { shiftKey, ctrlKey, metaKey }) {
    const addsUp = shiftKey || ctrlKey || metaKey || this.picksSeveral;
    const selection = this.easel?.selection;
    selection?.[addsUp ? "toggle" : "choose"](selection.over(start));
    this.pen.isLoop = false;
    this.speller.reset();
    this.paint();
    return {
      enter: (cell) => {
        const selection = this.easel?.selection;
        if (!selection) return;
        const isFromTheEnd = selection.cursor === [...selection.cells].pop();
        if (this.pen.kind()?.isArea === false) selection.extend(selection.over(cell));
        else selection.add(selection.over(cell));
        this.pen.isLoop = cell === start && isFromTheEnd && selection.cells.size > 2;
        this.paint();
      },
      end: () => {
        const kind = this.pen.kind();
        const isClick = this.easel?.selection.cells.size === 1;
        // A click is seldom meant as a line of one cell. Add makes one.
        const isWhole = kind ? !isClick || kind.isOnSingleCells || kind.needsClue || kind.parts > 1 : true;
        if (isWhole && !addsUp) this.finish();
        // The browser gives the board the focus after a tap, and the clue must have it after that.
        setTimeout(() => this.pen.awaitsClue && !addsUp && this.pen.clue.focus());
      },
    };
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether the key means something.
   */
  used(event) {
    const { key, ctrlKey, metaKey, altKey } = event;
    const { easel } = this;
    if (!easel || (ctrlKey && !altKey) || metaKey) return false;
    if (easel.selection.move(event)) {
      this.speller.reset();
      this.paint();
      easel.view.cells[easel.selection.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (key === "Enter") {
      this.finish();
    } else if (key === "Escape") {
      this.lift();
    } else if (key === "Backspace" || key === "Delete") {
      this.speller.reset();
      this.give(null);
    } else if (!this.pen.clue.hidden) {
      // With the focus there before the key takes effect, the key goes into the clue.
      if (/^[\d-]$/.test(key)) this.pen.clue.focus();
      return false;
    } else {
      const typed = this.speller.take(easel.selection.plane().symbols, key);
      if (typed) this.give(typed.symbol);
      return typed !== undefined;
    }
    return true;
  }
}
