// The card that lies on the board when the last cell has been filled rightly.

import { button, element } from "./dom.js";
import { iconButton } from "./icons.js";
import { words } from "./words.js";

/** @typedef {{name: string, action: () => void}} Sequel */

/**
 * @param {HTMLElement} parent
 * @param {string} verdict
 * @param {string} time Or nothing.
 * @param {Sequel | undefined} sequel
 * @returns {HTMLElement}
 */
export function showFinish(parent, verdict, time, sequel) {
  const card = element(parent, "div", { class: "finish" });
  iconButton(card, "close", words("Close"), () => card.remove());
  element(card, "h2", {}, verdict);
  if (time) element(card, "p", {}, words("Your time: {time}", { time }));
  if (sequel) button(card, sequel.name, sequel.action, { class: "primary" });
  return card;
}
