"use strict";
// Shows a board: its picture, and in each cell a symbol or pencil marks.

function element(parent, tag, attributes = {}, text = "") {
  const made = document.createElementNS(parent.namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.textContent = text;
  return parent.appendChild(made);
}

/** @type {Set<string>} */
const addedFonts = new Set();

/**
 * Gives the page a font that came with a board, once.
 * @param {{family: string, weight: string, base64: string}} font
 * @returns {void}
 */
function addFont({ family, weight, base64 }) {
  if (addedFonts.has(base64)) return;
  addedFonts.add(base64);
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const face = new FontFace(family, bytes, { weight });
  // A browser that refuses the font's format goes on to the next family.
  face.loaded.catch(() => {});
  document.fonts.add(face);
}

class BoardView {
  constructor(parent, board) {
    this.board = board;
    board.fonts?.forEach(addFont);
    const svg = new DOMParser().parseFromString(board.svg, "image/svg+xml").documentElement;
    // A large board scrolls, so that a finger can still hit one cell.
    svg.style.minWidth = `${(svg.getAttribute("width") * 15) / board.cell}px`;
    svg.style.maxWidth = `${svg.getAttribute("width") * 1.3}px`;
    ["width", "height"].forEach((name) => svg.removeAttribute(name));
    parent.replaceChildren(svg);
    const half = board.cell / 2;
    const overlays = element(svg, "g", { class: "overlays" });
    this.across = element(svg, "g", { class: "across" });
    this.cells = board.cells.map(({ name, x, y }, index) => {
      const cell = element(overlayOf(board, index) ? overlays : svg, "g", { "data-cell": name, role: "button", transform: `translate(${x} ${y})` });
      element(cell, "rect", { x: -half, y: -half, width: board.cell, height: board.cell, rx: planeOf(board, index).round ? half : 0 });
      element(cell, "g", { "text-anchor": "middle" });
      return cell;
    });
    this.shown = [];
  }

  // `states` are class names.
  show(index, symbol, marks, states) {
    const look = JSON.stringify([symbol, marks, states]);
    if (this.shown[index] === look) return;
    this.shown[index] = look;
    const { cells, cell: width, crowded } = this.board;
    const [{ symbols, round }, overlay] = [planeOf(this.board, index), overlayOf(this.board, index)];
    const [cell, content] = [this.cells[index], this.cells[index].lastChild];
    cell.setAttribute("class", ["cell", ...states].join(" "));
    cell.setAttribute("aria-label", [cells[index].name, symbols[symbol]?.text ?? "empty", ...states].join(", "));
    content.replaceChildren();
    if (overlay) return void (symbol !== null && showOverlaid(content, this.board, overlay, symbol));
    if (symbol !== null) {
      const scale = states.includes("given") ? 1 : 0.9;
      const { text, size, drop } = symbols[symbol];
      return void element(content, "text", { y: drop * scale, "font-size": size * scale }, text);
    }
    const side = Math.ceil(Math.sqrt(symbols.length));
    const pitch = (width * (round || crowded ? 0.64 : 0.78)) / side;
    const scale = (1.5 * pitch) / width;
    for (const mark of marks) {
      const [x, y] = [mark % side, Math.floor(mark / side)].map((place) => (place - (side - 1) / 2) * pitch);
      const { text, size, drop } = symbols[mark];
      element(content, "text", { class: "mark", x, y: y + drop * scale + (crowded ? 0.08 * width : 0), "font-size": size * scale }, text);
    }
  }

  // The nearest cell in a direction, preferring those straight ahead.
  beside(index, [across, down]) {
    const from = this.board.cells[index];
    const cost = ({ x, y }, cell) => {
      if (overlayOf(this.board, cell) !== overlayOf(this.board, index)) return Infinity;
      const ahead = (x - from.x) * across + (y - from.y) * down;
      return ahead > 1 ? ahead + 3 * Math.abs((x - from.x) * down + (y - from.y) * across) : Infinity;
    };
    const costs = this.board.cells.map(cost);
    return costs.reduce((best, cost, cell) => (cost < costs[best] ? cell : best), index);
  }
}
