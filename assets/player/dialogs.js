// Dialogs, which close by their button, by Escape, or by a click beside them.

import { button, element } from "./dom.js";
import { iconButton } from "./icons.js";
import { words } from "./words.js";

/**
 * @param {string} title
 * @param {string} name A class.
 * @returns {HTMLDialogElement} One that is not yet shown.
 */
export function dialog(title, name) {
  const made = element(document.body, "dialog", { class: name, "aria-label": title });
  const header = element(made, "header");
  element(header, "h2", {}, title);
  iconButton(header, "close", words("Close"), () => made.close());
  made.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = made.getBoundingClientRect();
    const isBeside = clientX < left || clientX > right || clientY < top || clientY > bottom;
    if (target === made && isBeside) made.close();
  });
  return made;
}

/**
 * @param {string} title
 * @param {string} name A class.
 * @returns {HTMLDialogElement} One that is shown, and goes away when it is closed.
 */
export function passingDialog(title, name) {
  const made = dialog(title, name);
  made.addEventListener("close", () => made.remove());
  made.showModal();
  return made;
}

/**
 * Asks before an action that spoils something.
 * @param {string} question
 * @param {string} yes
 * @param {() => void} action
 * @returns {void}
 */
export function askFirst(question, yes, action) {
  const asking = passingDialog(question, "question");
  const row = element(asking, "div", { class: "row" });
  button(row, words("Cancel"), () => asking.close()).focus();
  button(row, yes, () => {
    asking.close();
    action();
  }, { class: "primary" });
}
