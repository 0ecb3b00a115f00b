// What a cell sees: the cells that cannot hold its symbol, and so the symbols that are left for it.

import { clashes } from "./clashes.js";
import { layerOf, planeOf } from "./planes.js";
import { reachOf } from "./rules.js";

export class Peers {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    /** @type {{groups: number[][], rules: Rule[], peers?: Set<number>}[]} What each cell is in. */
    this.around = board.cells.map(() => ({ groups: [], rules: [] }));
    for (const group of board.groups) group.forEach((cell) => this.around[cell].groups.push(group));
    for (const rule of board.rules) new Set(reachOf(rule)).forEach((cell) => this.around[cell].rules.push(rule));
  }

  /**
   * @param {number} cell
   * @returns {Set<number>} The other cells of its groups, and those that a rule on two cells keeps from its symbol.
   */
  of(cell) {
    const around = this.around[cell];
    if (around.peers) return around.peers;
    const pairs = around.rules.filter((rule) => this.keepsApart(rule)).map(({ cells }) => cells);
    const { first } = planeOf(this.board, cell);
    const others = [...around.groups, ...pairs].flat().filter((other) => other !== cell);
    return (around.peers = new Set(others.filter((other) => planeOf(this.board, other).first === first)));
  }

  /**
   * @param {Rule} rule
   * @returns {boolean} Whether it is on two cells, and fails whenever they are alike, as with a knight's move.
   */
  keepsApart(rule) {
    if (reachOf(rule).length !== 2 || rule.cells.some((cell) => layerOf(this.board, cell))) return false;
    const alone = { ...this.board, groups: [], rules: [rule] };
    /** @type {Filled} */
    const filled = this.board.cells.map(() => null);
    return this.board.symbols.every((_, symbol) => {
      rule.cells.forEach((cell) => (filled[cell] = symbol));
      return clashes(alone, filled).size > 0;
    });
  }

  /**
   * @param {number} cell An empty one.
   * @param {Filled} filled
   * @returns {number[]} The symbols that it could take without a clash.
   */
  candidates(cell, filled) {
    const taken = new Set([...this.of(cell)].map((peer) => filled[peer]));
    const left = [...planeOf(this.board, cell).symbols.keys()].filter((symbol) => !taken.has(symbol));
    const { rules } = this.around[cell];
    if (rules.length === 0) return left;
    const [nearby, trial] = [{ ...this.board, groups: [], rules }, [...filled]];
    return left.filter((symbol) => {
      trial[cell] = symbol;
      return !clashes(nearby, trial).has(cell);
    });
  }
}
