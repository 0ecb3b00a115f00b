// The buttons for the layers over a board, and for the symbols of the one that is chosen.

import { button, element, press } from "./dom.js";
import { overlaysOf } from "./planes.js";
import { words } from "./words.js";

/** @import { Selection } from "./selection.js" */

/** So many keys fit across a phone. */
const MOST_IN_A_ROW = 9;

export class Keypad {
  /**
   * @param {HTMLElement} parent
   * @param {(symbol: number) => void} enter
   * @param {() => void} moved Hears that a button has moved the selection to another layer.
   */
  constructor(parent, enter, moved) {
    this.enter = enter;
    this.moved = moved;
    this.layers = element(parent, "div", { class: "layers", role: "group", "aria-label": words("Layers") });
    this.keys = element(parent, "div", { class: "keys", role: "group", "aria-label": words("Symbols") });
    /** @type {{selection: Selection, first: number} | undefined} What the buttons are for. */
    this.shown = undefined;
  }

  /** @param {Selection} selection */
  show(selection) {
    const { first, rest, symbols } = selection.plane();
    if (this.shown?.selection === selection && this.shown.first === first) return;
    const [overlays, overlay] = [overlaysOf(selection.board), selection.overlay()];
    const layers = [undefined, ...overlays];
    if (this.shown?.selection !== selection) this.offer(layers, selection);
    this.shown = { selection, first };
    [...this.layers.children].forEach((toggle, place) => press(toggle, layers[place] === overlay));

    const isCircled = overlay?.style === "Circle";
    const marked = isCircled ? words("circled") : words("shaded");
    const unmarked = isCircled ? words("not circled") : words("not shaded");
    const hasStates = overlay !== undefined && rest !== null;
    this.keys.replaceChildren();
    this.keys.classList.toggle("states", hasStates);
    symbols.forEach(({ text }, symbol) => {
      button(this.keys, hasStates ? `${text}: ${symbol === rest ? unmarked : marked}` : text, () => this.enter(symbol));
    });
    const rows = Math.ceil(symbols.length / MOST_IN_A_ROW);
    this.keys.style.setProperty("--in-a-row", String(Math.ceil(symbols.length / rows)));
    this.keys.style.setProperty("--in-a-square", String(Math.min(Math.ceil(Math.sqrt(symbols.length)), MOST_IN_A_ROW)));
  }

  /**
   * @param {(Layer | undefined)[]} layers
   * @param {Selection} selection
   */
  offer(layers, selection) {
    this.layers.replaceChildren();
    this.layers.hidden = layers.length === 1;
    for (const layer of layers) {
      button(this.layers, layer?.name ?? words("grid"), () => {
        selection.goTo(layer);
        this.moved();
      });
    }
  }
}
