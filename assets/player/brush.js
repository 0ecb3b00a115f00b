// Shades cells or draws regions by dragging, on the layers that are marked and not written.

import { cellsOf, layerOf } from "./planes.js";
import { words } from "./words.js";

/** @import { Game } from "./game.js" */

/**
 * @param {Board} board
 * @param {number} cell
 * @returns {Layer | undefined} Its layer, if dragging paints there: over the board, or on regions in their own grid.
 */
export function paintedAt(board, cell) {
  const layer = layerOf(board, cell);
  return layer && (layer.corner ? layer.style !== "Label" : layer.hasRegions) ? layer : undefined;
}

/** A drag that is under way. It is one step to undo. */
export class Stroke {
  /**
   * @param {Game} game
   * @param {Layer} layer
   * @param {number} start
   */
  constructor(game, layer, start) {
    this.game = game;
    this.start = start;
    this.hasPainted = false;
    const { filled } = game.state;
    const used = new Set(cellsOf(layer).map((cell) => filled[cell]));
    const cycle = layer.rest === null ? undefined : [null, 1 - layer.rest, layer.rest];
    /** What it leaves in each cell, unless no symbol is unused. */
    this.symbol = cycle
      ? cycle[(cycle.indexOf(filled[start]) + 1) % cycle.length]
      : (filled[start] ?? [...layer.symbols.keys()].find((symbol) => !used.has(symbol)));
  }

  /**
   * @param {number} cell
   * @returns {string} What to say of it.
   */
  paint(cell) {
    const { symbol } = this;
    if (symbol === undefined) return words("Every symbol is in use, so drag from a cell that has one.");
    const cells = [...new Set([this.start, cell])];
    if (this.game.change(() => cells.map((cell) => [cell, symbol, []]), this.hasPainted)) this.hasPainted = true;
    return "";
  }
}

/**
 * @param {Layer | undefined} layer The painted one that the selection is on.
 * @returns {string} How to paint on it.
 */
export function brushHelp(layer) {
  if (!layer) return "";
  if (layer.rest !== null) return words("A click or a drag marks cells, a second rules them out, and a third clears them.");
  const spreading = words("Drag from a cell to spread its symbol, or from an empty one to start with an unused one.");
  return layer.hasRegions ? `${spreading} ${words("A region without a given may have any number.")}` : spreading;
}
