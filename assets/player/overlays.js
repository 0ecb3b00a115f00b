// Shows what a board has besides a symbol in each cell: its layers, the symbols in written sums, and its legend.

import { drawn, element, parsedSvg } from "./dom.js";
import { cellsOf, neighbours } from "./planes.js";

/**
 * Stepping by the golden ratio keeps the hues of any few regions far apart. None is red, which means a clash.
 * @type {(symbol: number) => number}
 */
const hueOf = (symbol) => 70 + 230 * ((0.6 + symbol * 0.618) % 1);

/**
 * Draws a symbol of a layer that lies on the board's own cells.
 * @param {Element} parent Its origin is the cell's centre.
 * @param {Board} board
 * @param {Layer} layer
 * @param {number} symbol
 * @returns {void}
 */
export function showOverlaid(parent, board, { style, corner, rest, symbols, round }, symbol) {
  const { text, value, size, drop } = symbols[symbol];
  const [half, [x, y]] = [board.cell / 2, corner ?? [0, 0]];
  /** @type {(attributes: Attributes) => Element} */
  const cover = (attributes) => {
    const square = { d: `M${-half} ${-half}h${board.cell}v${board.cell}h${-board.cell}z` };
    return drawn(parent, round ? "circle" : "path", { ...(round ? { r: half } : square), ...attributes });
  };
  if (style === "Borders") cover({ class: "tint", fill: `hsl(${hueOf(symbol)} 70% 55% / 0.22)` });
  if (style === "Shading" && value !== "0") cover({ class: "tint shade" });
  if (style === "Circle" && value !== "0") drawn(parent, "circle", { class: "ring", r: 0.42 * board.cell });
  if (rest === null || symbol === rest) drawn(parent, "text", { x, y: y + drop, "font-size": size }, rest === null ? text : "×");
}

/**
 * Draws what no one cell has: the borders of regions, and the symbols in written sums.
 * @param {Element} parent
 * @param {Board} board
 * @param {Filled} filled
 * @returns {void}
 */
export function showAcrossCells(parent, board, filled) {
  parent.replaceChildren();
  for (const layer of (board.layers ?? []).filter(({ style }) => style === "Borders")) {
    // A hexagon's side is 1/√3 of the distance between centres.
    const reach = layer.round ? 0.5 / Math.sqrt(3) : 0.5;
    const sides = cellsOf(layer).flatMap((cell) => {
      /** @type {(other: number) => boolean} */
      const isApart = (other) => other > cell && filled[cell] !== null && filled[other] !== null && filled[other] !== filled[cell];
      return neighbours(board)[cell].filter(isApart).map((other) => {
        const [a, b] = [board.cells[cell], board.cells[other]];
        const [across, down] = [(a.y - b.y) * reach, (b.x - a.x) * reach];
        return `M${(a.x + b.x) / 2 - across} ${(a.y + b.y) / 2 - down}l${2 * across} ${2 * down}`;
      });
    });
    drawn(parent, "path", { class: "borders", d: sides.join("") });
  }
  for (const { cell, x, y } of board.echoes ?? []) {
    const symbol = filled[cell];
    if (symbol === null) continue;
    const { text, size, drop } = board.symbols[symbol];
    drawn(parent, "text", { class: "echo", x, y: y + drop, "font-size": size, "text-anchor": "middle" }, text);
  }
}

/**
 * @param {Element} parent
 * @param {Board} board
 * @returns {void}
 */
export function showNotes(parent, { description, notes, samples, keepsPaper }) {
  parent.replaceChildren();
  parent.classList.toggle("paper", keepsPaper);
  if (description) element(parent, "p", {}, description);
  notes.forEach((note, place) => {
    const [line, sample] = [element(parent, "p", {}, note), samples[place]];
    if (!sample) return;
    line.classList.add("sampled");
    line.prepend(parsedSvg(sample));
  });
}
