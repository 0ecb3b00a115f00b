// The text of the model, with line numbers, a mark on the line of a mistake, and indentation.

import { byId } from "./page.js";

const INDENT = "  ";

export class Code {
  /** @param {(text: string, isKey: boolean) => void} typed */
  constructor(typed) {
    this.area = byId("yaml", HTMLTextAreaElement);
    this.typed = typed;
    /** Escape lets the next Tab move on, so that the keyboard is not trapped. */
    this.hasEscaped = false;
    this.area.addEventListener("input", (event) => {
      this.number();
      typed(this.area.value, event instanceof InputEvent && event.inputType === "insertText" && event.data?.length === 1);
    });
    this.area.addEventListener("scroll", () => this.follow());
    this.area.addEventListener("keydown", (event) => this.key(event));
  }

  /** @param {string} text Only what differs is replaced, and the caret goes there. */
  show(text) {
    const { area } = this;
    const old = area.value;
    const shortest = Math.min(old.length, text.length);
    let [start, tail] = [0, 0];
    while (start < shortest && old[start] === text[start]) start++;
    while (tail < shortest - start && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
    area.setRangeText(text.slice(start, text.length - tail), start, old.length - tail, "end");
    this.number();
    this.reveal(text.slice(0, start + 1).split("\n").length);
  }

  /** @param {number} line It is scrolled into view. */
  reveal(line) {
    const { area } = this;
    const height = parseFloat(getComputedStyle(area).lineHeight);
    const [highest, lowest] = [(line - 1) * height, (line + 1) * height - area.clientHeight];
    area.scrollTop = Math.min(highest, Math.max(area.scrollTop, lowest));
  }

  number() {
    const count = this.area.value.split("\n").length;
    byId("lines").textContent = Array.from({ length: count }, (_, line) => line + 1).join("\n");
    this.follow();
  }

  follow() {
    byId("lines").scrollTop = this.area.scrollTop;
    byId("code").style.setProperty("--scrolled", `${this.area.scrollTop}px`);
  }

  /** @param {number | undefined} line That of the mistake, if there is one. */
  blame(line) {
    byId("error-line").hidden = line === undefined;
    byId("error-line").style.setProperty("--number", String(line ?? 1));
    this.area.ariaInvalid = String(line !== undefined);
    if (line !== undefined && document.activeElement !== this.area) this.reveal(line);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey, isComposing } = event;
    const mayLeave = this.hasEscaped;
    if (key !== "Shift") this.hasEscaped = key === "Escape";
    if (ctrlKey || metaKey || altKey || isComposing || !(key === "Enter" || (key === "Tab" && !mayLeave))) return;
    event.preventDefault();
    if (key === "Enter") this.breakLine();
    else this.indent(shiftKey);
    this.number();
    this.typed(this.area.value, false);
  }

  /** @returns {number} Where the line starts on which the selection does. */
  lineStart() {
    return this.area.value.slice(0, this.area.selectionStart).lastIndexOf("\n") + 1;
  }

  /** The new line is indented as this one, and further after a key whose value is still to come. */
  breakLine() {
    const { area } = this;
    const line = area.value.slice(this.lineStart(), area.selectionStart);
    const margin = " ".repeat(line.search(/[^ ]|$/));
    const opensBlock = /^[^#]*:( +\|)? *$/.test(line);
    const pastDash = opensBlock && line.startsWith(`${margin}- `) ? INDENT : "";
    area.setRangeText(`\n${margin}${pastDash}${opensBlock ? INDENT : ""}`, area.selectionStart, area.selectionEnd, "end");
    area.scrollLeft = 0;
    this.reveal(area.value.slice(0, area.selectionStart).split("\n").length);
  }

  /** @param {boolean} isBack Moves the selected lines in, or out. */
  indent(isBack) {
    const { area } = this;
    const [start, end] = [area.selectionStart, area.selectionEnd];
    const first = this.lineStart();
    const last = start === end ? first + area.value.slice(first).search(/\n|$/) : end - Number(area.value[end - 1] === "\n");
    const lines = area.value.slice(first, last);
    const moved = isBack ? lines.replace(/^ {1,2}/gm, "") : lines.replace(/^/gm, INDENT);
    area.setRangeText(moved, first, last, "select");
    const caret = Math.max(first, start + moved.length - lines.length);
    if (start === end) area.setSelectionRange(caret, caret);
  }
}
