"use strict";
// Lets the player choose which layer to work on, and shade cells or draw regions by dragging.

/* global planeOf, overlayOf, cellsOf */
/* exported Brush */

/**
 * A drag that is under way.
 * @typedef {object} Stroke
 * @property {number} start The cell where it began.
 * @property {number | null} symbol What it leaves in each cell.
 * @property {boolean} hasPainted Whether it has a step to undo yet.
 */

class Brush {
  /**
   * @param {Canvas} player
   * @param {HTMLElement} bar Gets a button for each layer.
   */
  constructor(player, bar) {
    this.player = player;
    this.bar = bar;
    /** @type {Stroke | null} */
    this.stroke = null;
    player.frame.addEventListener("pointerdown", (event) => this.press(event));
    player.frame.addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => (this.stroke = null));
    // Despite `touch-action`, Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
    player.frame.addEventListener("touchmove", (event) => this.stroke && event.preventDefault(), { passive: false });
  }

  /** @returns {Layer[]} Those that lie on the board's own cells. */
  overlays() {
    return (this.player.board.layers ?? []).filter(({ corner }) => corner);
  }

  /** @returns {Layer | undefined} The one that the selection is on. */
  layer() {
    return overlayOf(this.player.board, this.player.selected);
  }

  /** Makes the buttons for a new board. */
  open() {
    const layers = this.overlays();
    this.bar.replaceChildren();
    this.bar.hidden = layers.length === 0;
    for (const layer of layers.length > 0 ? [undefined, ...layers] : []) {
      this.player.tool(layer?.name ?? "grid", () => this.choose(layer), this.bar);
    }
  }

  /** Shows which layer the selection is on. */
  refresh() {
    const layer = this.layer();
    const chosen = layer ? this.overlays().indexOf(layer) + 1 : 0;
    [...this.bar.children].forEach((button, place) => button.setAttribute("aria-pressed", String(place === chosen)));
    this.player.frame.classList.toggle("painting", layer !== undefined && layer.style !== "Label");
  }

  /** @param {Layer | undefined} layer Nothing for the board itself. */
  choose(layer) {
    const { board, selected } = this.player;
    const isOnBoard = this.layer() || planeOf(board, selected).first === 0;
    this.player.select((layer?.first ?? 0) + (isOnBoard ? selected - planeOf(board, selected).first : 0));
  }

  /** @returns {boolean} Whether there is another layer to go to. */
  next() {
    const [layers, layer] = [this.overlays(), this.layer()];
    if (layers.length > 0) this.choose(layers[layer ? layers.indexOf(layer) + 1 : 0]);
    return layers.length > 0;
  }

  /**
   * @param {number} cell
   * @returns {number} For one of the board's own, the chosen layer's cell over it.
   */
  over(cell) {
    return cell + (planeOf(this.player.board, cell).first === 0 ? (this.layer()?.first ?? 0) : 0);
  }

  /**
   * @param {Plane} plane
   * @returns {string[]} What the buttons for its symbols say.
   */
  keys({ first, rest, symbols }) {
    const layer = overlayOf(this.player.board, first);
    if (!layer || rest === null) return symbols.map(({ text }) => text);
    const marked = layer.style === "Circle" ? "circled" : "shaded";
    return symbols.map(({ text }, symbol) => `${text}: ${symbol === rest ? "not " : ""}${marked}`);
  }

  /** @returns {string} What there is to know about the layers. */
  help() {
    const layer = this.layer();
    if (this.overlays().length === 0) return "";
    const switching = " Enter goes to the next layer.";
    if (!layer || layer.style === "Label") return switching;
    if (layer.rest !== null) return `${switching} A click or a drag marks cells, a second rules them out, and a third clears them.`;
    const freedom = layer.hasRegions ? " A region without a given may have any number." : "";
    return `${switching} Drag from a cell to spread its symbol, or from an empty one to start with an unused one.${freedom}`;
  }

  /**
   * @param {PointerEvent} event
   * @returns {number | undefined} The chosen layer's cell under the pointer.
   */
  cellAt({ clientX, clientY }) {
    const target = document.elementFromPoint(clientX, clientY)?.closest(".cell");
    const cell = target ? this.player.view.cells.indexOf(target) : -1;
    return cell >= 0 && planeOf(this.player.board, cell).first === 0 ? this.over(cell) : undefined;
  }

  /** @param {PointerEvent} event */
  press(event) {
    const [layer, start] = [this.layer(), this.cellAt(event)];
    if (!layer || layer.style === "Label" || start === undefined || event.button !== 0) return;
    const { filled } = this.player.state;
    const { rest } = layer;
    if (rest === null) {
      const used = new Set(cellsOf(layer).map((cell) => filled[cell]));
      const symbol = filled[start] ?? layer.symbols.findIndex((_, symbol) => !used.has(symbol));
      // Until the pointer moves on, this may be a click that only selects.
      this.stroke = symbol < 0 ? null : { start, symbol, hasPainted: false };
    } else {
      const cycle = [null, 1 - rest, rest];
      this.stroke = { start, symbol: cycle[(cycle.indexOf(filled[start]) + 1) % cycle.length], hasPainted: false };
      this.paint(this.stroke, [start]);
    }
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const cell = this.stroke ? this.cellAt(event) : undefined;
    if (this.stroke && cell !== undefined && cell !== this.stroke.start) this.paint(this.stroke, [this.stroke.start, cell]);
  }

  /**
   * A whole stroke is one step to undo.
   * @param {Stroke} stroke
   * @param {number[]} cells
   */
  paint(stroke, cells) {
    const { player } = this;
    if (!player.change(cells.map((cell) => [cell, stroke.symbol, []]))) return;
    if (stroke.hasPainted) {
      player.state.undos.push(player.state.undos.splice(-2).flat());
      player.apply([]);
    }
    stroke.hasPainted = true;
    player.select(cells[cells.length - 1]);
  }
}
