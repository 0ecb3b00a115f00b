// The buttons' pictures. They are strokes, so that they need no font.

import { button, drawn } from "./dom.js";

/** Each is on a square of 24 units. */
const ICONS = {
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  erase: "M8 5h13v14H8l-6-7zM11.5 9l6 6M17.5 9l-6 6",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  several: "M4 4h9v9H4zM13 10h7v10H10v-7",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  check: "M4 13l5 5L20 6",
  more: "M4 6h16M4 12h16M4 18h16",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6 6 18",
  larger: "M5 12h14M12 5v14",
  smaller: "M5 12h14",
};

/** @typedef {keyof typeof ICONS} Icon */

/**
 * A button with a picture over its name.
 * @param {Element} parent
 * @param {Icon} icon
 * @param {string} name
 * @param {() => unknown} action
 * @returns {HTMLButtonElement}
 */
export function tool(parent, icon, name, action) {
  const made = button(parent, name, action);
  const picture = drawn(made, "svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true });
  drawn(picture, "path", { d: ICONS[icon] });
  made.prepend(picture);
  return made;
}

/**
 * A button with only a picture.
 * @type {typeof tool}
 */
export function iconButton(parent, icon, name, action) {
  const made = tool(parent, icon, "", action);
  Object.assign(made, { className: "plain", title: name });
  made.setAttribute("aria-label", name);
  return made;
}
