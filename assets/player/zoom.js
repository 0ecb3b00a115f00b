// Enlarges a board within its frame, which then scrolls: by buttons, by a pinch, or by the wheel with Ctrl.

import { element } from "./dom.js";
import { iconButton } from "./icons.js";
import { words } from "./words.js";

/** @import { BoardView } from "./board.js" */

/** With smaller cells a finger misses, so the buttons are offered. */
const SMALL_CELL_PX = 30;

/** Zooming ends where a cell is this wide. */
const LARGEST_CELL_PX = 90;

/** Two presses make a 25x25 on a phone playable. */
const BUTTON_FACTOR = 1.6;

/** A wheel's notch is about 100 pixels, which this makes a fifth. */
const WHEEL_PX = 550;

export class Zoom {
  /**
   * @param {HTMLElement} frame
   * @param {HTMLElement} parent Gets the buttons.
   */
  constructor(frame, parent) {
    this.frame = frame;
    this.scale = 1;
    /** @type {BoardView | undefined} */
    this.view = undefined;
    this.bar = element(parent, "div", { class: "zoom", hidden: "" });
    this.smaller = iconButton(this.bar, "smaller", words("Zoom out"), () => this.by(1 / BUTTON_FACTOR));
    this.larger = iconButton(this.bar, "larger", words("Zoom in"), () => this.by(BUTTON_FACTOR));
    new ResizeObserver(() => this.offer()).observe(frame);
    frame.addEventListener("wheel", (event) => this.turn(event), { passive: false });
    /** How far apart two fingers were, or 0. */
    this.span = 0;
    frame.addEventListener("touchstart", () => (this.span = 0), { passive: true });
    frame.addEventListener("touchmove", (event) => this.pinch(event), { passive: false });
  }

  /** @param {BoardView} view A board of the same size keeps the zoom. */
  open(view) {
    if (view.cellsAcross !== this.view?.cellsAcross) this.scale = 1;
    this.view = view;
    this.frame.style.setProperty("--zoom", String(this.scale));
    this.offer();
  }

  /** @returns {number} How wide a cell is when the whole board is in view. */
  fittedCell() {
    return this.view ? this.view.sheet.offsetWidth / this.view.cellsAcross / this.scale : 0;
  }

  offer() {
    const cell = this.fittedCell();
    this.bar.hidden = this.scale === 1 && (cell === 0 || cell >= SMALL_CELL_PX);
    this.smaller.disabled = this.scale === 1;
    this.larger.disabled = cell * this.scale >= LARGEST_CELL_PX - 1;
    this.frame.classList.toggle("zoomed", this.scale > 1);
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [point] It stays where it is. By default it is the selection.
   */
  by(factor, point) {
    const { frame, view } = this;
    if (!view) return;
    const anchor = (frame.querySelector(".cursor") ?? frame).getBoundingClientRect();
    const { clientX, clientY } = point ?? { clientX: anchor.x + anchor.width / 2, clientY: anchor.y + anchor.height / 2 };
    const before = view.sheet.getBoundingClientRect();
    const scale = Math.min(this.scale * factor, LARGEST_CELL_PX / this.fittedCell());
    // Rounding must not leave the board a hair larger than its frame.
    this.scale = scale < 1.01 ? 1 : scale;
    this.open(view);
    const after = view.sheet.getBoundingClientRect();
    const growth = after.width / before.width;
    frame.scrollBy(after.x + (clientX - before.x) * growth - clientX, after.y + (clientY - before.y) * growth - clientY);
  }

  /** @param {WheelEvent} event */
  turn(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.by(Math.exp(-event.deltaY / WHEEL_PX), event);
  }

  /** @param {TouchEvent} event */
  pinch(event) {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [a, b] = event.touches;
    const span = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    if (this.span > 0) this.by(span / this.span, { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 });
    this.span = span;
  }
}
