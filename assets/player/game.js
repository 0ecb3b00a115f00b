// One puzzle's entries and pencil marks, with undo and redo.
//
// Each change starts from what is stored and is stored at once, so two tabs on one puzzle play the same game.

import { clashesInPuzzle } from "./clashes.js";
import { completed } from "./planes.js";
import { numbered, playersLabels } from "./regions.js";
import * as storage from "./storage.js";

/** All the games of a browser share about 5 MB. */
const SAVED_STEPS = 200;

export class Game {
  /**
   * @param {Board} board
   * @param {Puzzle} puzzle
   */
  constructor(board, puzzle) {
    this.board = board;
    this.puzzle = puzzle;
    this.cells = [...puzzle.givens.keys()];
    this.state = this.stored();
    /** Whether the last change reached the browser's storage. */
    this.isSaved = true;
    /** @type {Set<number>} */
    this.clashing = new Set();
    this.isSolved = false;
    this.judge();
  }

  /** @returns {Required<Saved>} */
  stored() {
    const marks = this.cells.map((cell) => this.firstMarks(cell));
    const fresh = { filled: [...this.puzzle.givens], marks, undos: [], redos: [], helps: [] };
    return { ...fresh, ...storage.read(this.puzzle.key) };
  }

  /** Takes in what another tab has done. */
  catchUp() {
    this.state = this.stored();
    this.judge();
  }

  judge() {
    const { board, puzzle, state } = this;
    const whole = completed(board, state.filled);
    this.clashing = clashesInPuzzle(board, puzzle, state.filled);
    this.isSolved = !whole.includes(null) && clashesInPuzzle(board, puzzle, whole).size === 0;
  }

  /**
   * @param {number} cell
   * @returns {number[]} The marks that the puzzle itself has there.
   */
  firstMarks(cell) {
    return this.puzzle.allowed[cell] ?? [];
  }

  /** @returns {Filled} The entries, with the model's numbers for regions as far as those are known. */
  inModelsNumbers() {
    const [{ solution }, { filled }] = [this.puzzle, this.state];
    return solution ? filled.map((symbol, cell) => (symbol === null ? null : solution[cell])) : numbered(this.board, filled);
  }

  /** @returns {(cell: number, symbol: number) => number} Turns the model's numbers for regions into the player's. */
  labels() {
    return playersLabels(this.board, this.puzzle.givens, this.inModelsNumbers(), this.state.filled);
  }

  /** @returns {Filled | null} The solution, with the player's own numbers for regions. */
  solution() {
    const label = this.labels();
    return this.puzzle.solution?.map((symbol, cell) => (symbol === null ? null : label(cell, symbol))) ?? null;
  }

  /** @returns {boolean} Whether it is solved, and not by revealing all. */
  isWon() {
    return this.isSolved && !this.state.helps.includes("all");
  }

  /** @returns {number[]} The entries that are not the solution's or, without one, that clash. */
  mistakes() {
    const [{ filled }, solution] = [this.state, this.solution()];
    if (!solution) return [...this.clashing];
    return this.cells.filter((cell) => filled[cell] !== null && filled[cell] !== solution[cell]);
  }

  /**
   * Makes changes as one step to undo.
   * @param {(state: Required<Saved>) => Change[]} plan It sees the latest state, and names each cell once.
   * @param {boolean} goesOn Whether they belong to the last step, as the cells of one drag do.
   * @returns {boolean} Whether anything changed.
   */
  change(plan, goesOn = false) {
    this.state = this.stored();
    const { filled, marks, undos } = this.state;
    /** @type {(change: Change) => boolean} */
    const isReal = ([cell, symbol, newMarks]) =>
      this.puzzle.givens[cell] === null && (symbol !== filled[cell] || String(newMarks) !== String(marks[cell]));
    const changes = plan(this.state).filter(isReal);
    if (changes.length > 0) {
      const earlier = (goesOn && undos.pop()) || [];
      // A step is undone from its first change to its last, so the oldest content must come last.
      undos.push([...this.apply(changes), ...earlier]);
      this.state.redos = [];
      this.save();
    }
    this.judge();
    return changes.length > 0;
  }

  /**
   * @param {Change[]} changes
   * @returns {Change[]} Those that take them back.
   */
  apply(changes) {
    const { filled, marks, helps } = this.state;
    /** @type {Change[]} */
    const before = changes.map(([cell]) => [cell, filled[cell], marks[cell], helps[cell] ?? null]);
    for (const [cell, symbol, newMarks, help = null] of changes) {
      [filled[cell], marks[cell], helps[cell]] = [symbol, newMarks, help];
    }
    return before;
  }

  undo() {
    this.replay("undos", "redos");
  }

  redo() {
    this.replay("redos", "undos");
  }

  /**
   * @param {"undos" | "redos"} from
   * @param {"undos" | "redos"} to
   */
  replay(from, to) {
    this.state = this.stored();
    const step = this.state[from].pop();
    if (step) {
      this.state[to].push(this.apply(step));
      this.save();
    }
    this.judge();
  }

  save() {
    const { undos, redos } = this.state;
    const saved = { ...this.state, undos: undos.slice(-SAVED_STEPS), redos: redos.slice(-SAVED_STEPS) };
    this.isSaved = storage.write(this.puzzle.key, saved);
  }
}
