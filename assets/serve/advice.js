// The doctor's findings, each with a button that acts on it.

import { button, element } from "../player/dom.js";
import { labelOf } from "../player/labels.js";
import { planeOf } from "../player/planes.js";

/**
 * @param {HTMLElement} parent
 * @param {Data} data
 * @param {Checked} checked
 * @param {(edit: Edit) => void} apply
 * @returns {void}
 */
export function showAdvice(parent, { boards: [board], puzzles: [{ givens }] }, checked, apply) {
  const { verdict, complete, suggest, redundant, conflict, clashing } = checked;
  /** @type {(cell: number, symbol: number | null) => string} */
  const holding = (cell, symbol) => labelOf(board, cell) + (symbol === null ? "" : `=${planeOf(board, cell).symbols[symbol].text}`);
  /** @type {(text: string) => HTMLElement} Gives the row for its buttons. */
  const finding = (text) => {
    element(parent, "p", {}, text);
    return element(parent, "div", { class: "bar" });
  };
  /** @type {(row: HTMLElement, name: string, edit: Edit) => HTMLElement} */
  const offer = (row, name, edit) =>
    button(row, name, () => {
      // The other findings may not hold once this one has been acted on.
      parent.replaceChildren();
      apply(edit);
    });
  /** @type {(row: HTMLElement, cell: number) => void} */
  const offerRemoval = (row, cell) => {
    if (givens[cell] !== null) offer(row, `Remove ${holding(cell, givens[cell])}`, { givens: [[board.cells[cell].name, null]] });
    else element(row, "span", {}, `the pencil marks of ${labelOf(board, cell)}`);
  };

  parent.replaceChildren();
  if (suggest.length > 0) {
    const row = finding(`These givens would make it unique: ${suggest.map(([cell, symbol]) => holding(cell, symbol)).join(" ")}`);
    const name = suggest.length === 1 ? "Add this given" : `Add these ${suggest.length} givens`;
    offer(row, name, { givens: suggest.map(([cell, symbol]) => [board.cells[cell].name, symbol]) }).classList.add("primary");
  }
  if (redundant.length > 0) {
    const row = finding("It stays unique without any one of these givens:");
    redundant.forEach((cell) => offerRemoval(row, cell));
  } else if (verdict === "unique" && complete && givens.some((symbol) => symbol !== null)) {
    element(parent, "p", {}, "No given is redundant.");
  }
  if (verdict === "none") {
    const row = finding(`These clash${complete ? "" : ", though fewer may do"}. They are red on the board.`);
    conflict.forEach((cell) => offerRemoval(row, cell));
    const offered = new Set();
    for (const { text, entry, places } of clashing) {
      if (entry !== null && places === 1) offer(row, `Remove ${text}`, { remove: entry });
      else element(row, "span", {}, text);
      if (entry === null || places === 1 || offered.has(entry)) continue;
      offered.add(entry);
      offer(row, `Remove its line, in all ${places} places`, { remove: entry });
    }
  }
  if (!complete) element(parent, "p", { class: "warning" }, "The time ran out, so only what was proved is shown.");
  element(parent, "p", { class: "help" }, checked.model.join(" "));
}
