"use strict";
// Lets the player choose which layer to work on, and shade cells or draw regions by dragging.

/* global planeOf, layerOf, overlayOf, cellsOf */
/* exported Brush */

/**
 * A drag that is under way.
 * @typedef {object} Stroke
 * @property {number} start The cell where it began.
 * @property {number | null | undefined} symbol What it leaves in each cell, unless no symbol is unused.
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

  /**
   * @param {number} cell
   * @returns {Layer | undefined} Its layer, if dragging works there: over the board, or on regions in their own grid.
   */
  paintedAt(cell) {
    const layer = layerOf(this.player.board, cell);
    return layer && (layer.corner ? layer.style !== "Label" : layer.hasRegions) ? layer : undefined;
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
    this.player.frame.classList.toggle("painting", this.paintedAt(this.player.selected) !== undefined);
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
    const layer = this.paintedAt(this.player.selected);
    const switching = this.overlays().length > 0 ? " Enter goes to the next layer." : "";
    if (!layer) return switching;
    if (layer.rest !== null) return `${switching} A click or a drag marks cells, a second rules them out, and a third clears them.`;
    const freedom = layer.hasRegions ? " A region without a given may have any number." : "";
    return `${switching} Drag from a cell to spread its symbol, or from an empty one to start with an unused one.${freedom}`;
  }

  /**
   * @param {PointerEvent} event
   * @returns {number | undefined} The cell under the pointer or, on the board, the chosen layer's over it.
   */
  cellAt({ clientX, clientY }) {
    const target = document.elementFromPoint(clientX, clientY)?.closest(".cell");
    const cell = target ? this.player.view.cells.indexOf(target) : -1;
    return cell >= 0 ? this.over(cell) : undefined;
  }

  /** @param {PointerEvent} event */
  press(event) {
    const start = this.cellAt(event);
    const layer = start === undefined ? undefined : this.paintedAt(start);
    if (!layer || start === undefined || event.button !== 0) return;
    const { filled } = this.player.state;
    const { rest } = layer;
    if (rest === null) {
      const used = new Set(cellsOf(layer).map((cell) => filled[cell]));
      const symbol = filled[start] ?? [...layer.symbols.keys()].find((symbol) => !used.has(symbol));
      // Until the pointer moves on, this may be a click that only selects.
      this.stroke = { start, symbol, hasPainted: false };
    } else {
      const cycle = [null, 1 - rest, rest];
      this.stroke = { start, symbol: cycle[(cycle.indexOf(filled[start]) + 1) % cycle.length], hasPainted: false };
      this.paint(this.stroke, [start]);
    }
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const { stroke } = this;
    const cell = stroke ? this.cellAt(event) : undefined;
    if (!stroke || cell === undefined || cell === stroke.start) return;
    if (this.paintedAt(cell) === this.paintedAt(stroke.start)) this.paint(stroke, [stroke.start, cell]);
  }

  /**
   * A whole stroke is one step to undo.
   * @param {Stroke} stroke
   * @param {number[]} cells
   */
  paint(stroke, cells) {
    const { player } = this;
    const { symbol } = stroke;
    if (symbol === undefined) return player.say("Every symbol is in use, so drag from a cell that has one.");
    if (!player.change(cells.map((cell) => [cell, symbol, []]))) return;
    if (stroke.hasPainted) {
      player.state.undos.push(player.state.undos.splice(-2).flat());
      player.apply([]);
    }
    stroke.hasPainted = true;
    player.select(cells[cells.length - 1]);
  }
}
