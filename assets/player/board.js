// Shows a board: its picture, and in each cell a symbol or pencil marks.
//
// The picture and the cells are two SVGs, one on the other, so that a dark theme can invert the first alone.

import { drawn, element, parsedSvg } from "./dom.js";
import { addFonts } from "./fonts.js";
import { marginFor, showLabels } from "./labels.js";
import { showAcrossCells, showOverlaid } from "./overlays.js";
import { overlayOf, planeOf } from "./planes.js";

/** A larger cell is no easier to read or to hit. */
const WIDEST_CELL_PX = 96;

/** @type {(text: string) => boolean} */
const isPicture = (text) => !/[\p{L}\p{N}]/u.test(text) && /\p{Extended_Pictographic}|\p{Regional_Indicator}/u.test(text);

export class BoardView {
  /**
   * @param {HTMLElement} frame Its content is replaced.
   * @param {Board} board
   * @param {boolean} hasLabels Whether rows and columns are named.
   */
  constructor(frame, board, hasLabels = false) {
    this.board = board;
    addFonts(board.fonts ?? []);
    frame.replaceChildren();
    this.sheet = element(frame, "div", { class: board.keepsPaper ? "sheet paper" : "sheet" });
    const art = this.sheet.appendChild(parsedSvg(board.svg));
    const margin = hasLabels ? marginFor(board) : 0;
    const [width, height] = ["width", "height"].map((side) => Number(art.getAttribute(side)) + margin);
    const viewBox = `${-margin} ${-margin} ${width} ${height}`;
    art.setAttribute("viewBox", viewBox);
    this.cellsAcross = width / board.cell;
    this.ratio = width / height;
    this.sheet.style.setProperty("--ratio", String(this.ratio));
    this.sheet.style.setProperty("--widest", `${this.cellsAcross * WIDEST_CELL_PX}px`);

    const font = String(art.getAttribute("font-family"));
    this.svg = drawn(this.sheet, "svg", { viewBox, role: "none", "font-family": font, "text-anchor": "middle" });
    /** @type {(name: string) => SVGGElement} */
    const decoration = (name) => drawn(this.svg, "g", { class: name, "aria-hidden": true });
    if (hasLabels) showLabels(decoration("labels"), board);
    const overlays = drawn(this.svg, "g", { class: "overlays", role: "none" });
    this.across = decoration("across");
    this.cells = board.cells.map(({ name, x, y }, index) => {
      const parent = overlayOf(board, index) ? overlays : this.svg;
      const cell = drawn(parent, "g", { "data-cell": name, transform: `translate(${x} ${y})` });
      const half = board.cell / 2;
      drawn(cell, "rect", { x: -half, y: -half, width: board.cell, height: board.cell, rx: planeOf(board, index).round ? half : 0 });
      drawn(cell, "g");
      return cell;
    });
    /** For what a hint or the doctor draws. */
    this.remarks = decoration("remarks");
    /** @type {string[]} What each cell shows. */
    this.shown = [];
  }

  /**
   * @param {number} index
   * @param {number | null} symbol
   * @param {number[]} marks
   * @param {Record<string, boolean>} states Those that hold become its classes.
   * @returns {boolean} Whether that changed the cell.
   */
  show(index, symbol, marks, states) {
    const classes = ["cell", ...Object.keys(states).filter((state) => states[state])].join(" ");
    const look = `${symbol} ${marks} ${classes}`;
    if (this.shown[index] === look) return false;
    this.shown[index] = look;
    this.cells[index].setAttribute("class", classes);
    const [content, overlay] = [this.cells[index].children[1], overlayOf(this.board, index)];
    content.replaceChildren();
    if (overlay) {
      if (symbol !== null) showOverlaid(content, this.board, overlay, symbol);
    } else if (symbol !== null) {
      this.write(content, index, symbol, states.given);
    } else {
      marks.forEach((mark) => this.pencil(content, index, mark));
    }
    return true;
  }

  /** @param {Puzzle} puzzle It is shown as it is printed. */
  showBlank({ givens, allowed }) {
    givens.forEach((symbol, cell) => this.show(cell, symbol, allowed[cell] ?? [], { given: symbol !== null }));
    showAcrossCells(this.across, this.board, givens);
  }

  /**
   * @param {Element} parent Its origin is the cell's centre.
   * @param {number} cell
   * @param {number} symbol
   * @param {boolean} isGiven
   */
  write(parent, cell, symbol, isGiven) {
    const { text, size, solved, drop } = planeOf(this.board, cell).symbols[symbol];
    const scale = isGiven ? 1 : solved / size;
    // A picture has no bold and takes no ink, so its size alone would be too little to tell it by.
    if (!isGiven && isPicture(text)) drawn(parent, "circle", { class: "entered", r: 0.37 * this.board.cell });
    drawn(parent, "text", { y: drop * scale, "font-size": size * scale }, text);
  }

  /**
   * @param {number} cell
   * @param {number} symbol
   * @returns {{x: number, y: number, pitch: number}} Where its pencil mark is from the centre, and how much room it has.
   */
  markSpot(cell, symbol) {
    const { cell: width, crowded } = this.board;
    const { symbols, round } = planeOf(this.board, cell);
    const side = Math.max(2, Math.ceil(Math.sqrt(symbols.length)));
    const pitch = (width * (round || crowded ? 0.68 : 0.84)) / side;
    const [x, y] = [symbol % side, Math.floor(symbol / side)].map((place) => (place - (side - 1) / 2) * pitch);
    // A cage's clue has the top left corner.
    return { x, y: y + (crowded ? 0.08 * width : 0), pitch };
  }

  /**
   * @param {Element} parent Its origin is the cell's centre.
   * @param {number} cell
   * @param {number} symbol
   */
  pencil(parent, cell, symbol) {
    const { x, y, pitch } = this.markSpot(cell, symbol);
    const { text, size, drop } = planeOf(this.board, cell).symbols[symbol];
    // A picture or a word fills its cell's width, where a single digit has room around it.
    const isWide = planeOf(this.board, cell).symbols.some((sign) => isPicture(sign.text) || [...sign.text].length > 1);
    const scale = Math.min(((isWide ? 1.08 : 1.65) * pitch) / this.board.cell, 0.55);
    drawn(parent, "text", { class: "mark", x, y: y + drop * scale, "font-size": size * scale }, text);
  }

  /**
   * @param {number} cell
   * @param {string} name A class.
   * @returns {SVGGElement} A remark whose origin is the cell's centre.
   */
  remark(cell, name) {
    const { x, y } = this.board.cells[cell];
    return drawn(this.remarks, "g", { class: name, transform: `translate(${x} ${y})` });
  }
}
