"use strict";
// Plays puzzles: the selection, entries and pencil marks, undo, and saved progress.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const TYPING_PAUSE_MS = 800;
const SAVED_UNDOS = 200;

// Storage may be full or forbidden; then progress lasts until the page is closed.
const storage = {
  kept: new Map(),
  read(key) {
    try {
      return JSON.parse(this.kept.get(key) ?? localStorage.getItem(`xsolve:${key}`));
    } catch {
      return null;
    }
  },
  write(key, value) {
    this.kept.set(key, JSON.stringify(value));
    try {
      localStorage.setItem(`xsolve:${key}`, this.kept.get(key));
    } catch {}
  },
};

class Player {
  constructor(root) {
    this.root = root;
    root.replaceChildren();
    root.classList.add("player");
    const header = element(root, "header");
    this.title = element(header, "h1");
    this.caption = element(header, "p", { class: "caption" });
    this.frame = element(root, "div", { class: "board", tabindex: 0, role: "group", "aria-label": "Board" });
    const side = element(root, "div", { class: "side" });
    this.brush = new Brush(this, element(side, "div", { class: "layers", role: "group", "aria-label": "Layers" }));
    this.keys = element(side, "div", { class: "keys", role: "group", "aria-label": "Symbols" });
    this.tools = element(side, "div", { class: "tools" });
    this.status = element(side, "p", { class: "status", role: "status" });
    this.notes = element(side, "div", { class: "notes" });
    this.help = element(side, "p", { class: "help" });
    this.buttons = {};
    this.tool("Pencil", () => this.togglePencil()).setAttribute("aria-pressed", false);
    this.tool("Erase", () => this.enter(null));
    this.tool("Undo", () => this.undo());
    this.tool("Check", () => this.check());
    this.tool("Reveal cell", () => this.reveal([this.selected]));
    this.tool("Reveal all", () => this.reveal(this.everyCell()));
    this.tool("Restart", () => this.change(this.everyCell().map((cell) => [cell, null, this.firstMarks(cell)])));
    this.tool("Print", () => print());
    this.tool("Previous", () => this.open(this.index - 1));
    this.tool("Next puzzle", () => this.open(this.index + 1));
    this.frame.addEventListener("click", ({ target }) => {
      const cell = this.view.cells.indexOf(target.closest(".cell"));
      if (cell >= 0) this.select(this.brush.over(cell));
    });
    document.addEventListener("keydown", (event) => this.key(event) && event.preventDefault());
  }

  tool(name, action, parent = this.tools) {
    const button = element(parent, "button", { type: "button" }, name);
    // After a click the keys belong to the board again; after Enter they stay with the button.
    button.addEventListener("click", ({ detail }) => {
      if (detail > 0) this.frame.focus({ preventScroll: true });
      this.typed = null;
      action();
    });
    if (parent === this.tools) this.buttons[name] = button;
    return button;
  }

  load(data) {
    this.data = data;
    // The first board has the fonts of all, and play may go on at another.
    data.boards[0].fonts?.forEach(addFont);
    this.title.textContent = data.title;
    this.bookmark = `place:${data.puzzles[0].key}:${data.puzzles.length}`;
    this.open(storage.read(this.bookmark) ?? 0);
  }

  open(index) {
    const { puzzles, boards } = this.data;
    this.index = index;
    this.puzzle = puzzles[index];
    this.board = boards[this.puzzle.board];
    storage.write(this.bookmark, index);
    const fresh = { filled: [...this.puzzle.givens], marks: this.everyCell().map((cell) => this.firstMarks(cell)), undos: [] };
    this.state = storage.read(this.puzzle.key) ?? fresh;
    this.view = new BoardView(this.frame, this.board);
    this.caption.textContent = this.puzzle.caption;
    showNotes(this.notes, this.board);
    this.brush.open();
    this.plane = null;
    for (const [name, isUseless] of [["Previous", index === 0], ["Next puzzle", index + 1 === puzzles.length]]) {
      Object.assign(this.buttons[name], { disabled: isUseless, hidden: puzzles.length === 1 });
    }
    ["Reveal cell", "Reveal all"].forEach((name) => (this.buttons[name].disabled = !this.puzzle.solution));
    this.selected = Math.max(0, this.state.filled.indexOf(null));
    this.typed = null;
    this.refresh();
  }

  // The keys are those of the selected cell's layer.
  offerKeys() {
    const plane = planeOf(this.board, this.selected);
    if (plane.first === this.plane?.first) return;
    this.plane = plane;
    this.brush.refresh();
    this.keys.replaceChildren();
    this.brush.keys(plane).forEach((text, symbol) => this.tool(text, () => this.enter(symbol), this.keys));
    const shortcuts = this.hasShortcuts() ? ", or its place among the symbols" : "";
    this.help.textContent = `Arrow keys move. Type a symbol${shortcuts}. Space switches the pencil, and Backspace erases.${this.brush.help()}`;
  }

  everyCell() {
    return [...this.puzzle.givens.keys()];
  }

  firstMarks(cell) {
    return this.puzzle.allowed[cell] ?? [];
  }

  select(cell) {
    [this.selected, this.typed] = [cell, null];
    this.paint();
    this.view.cells[cell].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  togglePencil() {
    this.pencil = !this.pencil;
    this.buttons.Pencil.setAttribute("aria-pressed", this.pencil);
  }

  // Makes changes, each [cell, symbol, marks], as one step to undo. Says whether there were any.
  change(changes) {
    const { filled, marks, undos } = this.state;
    const now = (cell) => [cell, filled[cell], marks[cell]];
    const isReal = (change) => this.puzzle.givens[change[0]] === null && JSON.stringify(change) !== JSON.stringify(now(change[0]));
    const real = changes.filter(isReal);
    if (real.length > 0) undos.push(real.map(([cell]) => now(cell)));
    this.apply(real);
    return real.length > 0;
  }

  apply(changes) {
    const { filled, marks, undos } = this.state;
    for (const [cell, ...content] of changes) [filled[cell], marks[cell]] = content;
    storage.write(this.puzzle.key, { filled, marks, undos: undos.slice(-SAVED_UNDOS) });
    this.refresh();
  }

  undo() {
    this.typed = null;
    this.apply(this.state.undos.pop() ?? []);
  }

  enter(symbol) {
    const [cell, marks] = [this.selected, this.state.marks[this.selected]];
    if (symbol === null) return this.change([[cell, null, this.state.filled[cell] === null ? [] : marks]]);
    if (!this.pencil || this.brush.layer()) return this.change([[cell, symbol, marks]]);
    return this.change([[cell, null, marks.includes(symbol) ? marks.filter((mark) => mark !== symbol) : [...marks, symbol]]]);
  }

  reveal(cells) {
    const solution = inPlayersLabels(this.board, this.puzzle, this.state.filled);
    this.change(cells.map((cell) => [cell, solution[cell], this.state.marks[cell]]));
  }

  hasShortcuts() {
    return !this.plane.symbols.some(({ text }) => /^[0-9]/.test(text));
  }

  // A key may complete a longer symbol, as e does after H. Then it replaces what the earlier keys entered.
  type(key) {
    const names = this.plane.symbols.map(({ text }) => text);
    const spellings = [names, names.map((name) => name.toLowerCase())];
    if (this.hasShortcuts()) spellings.push(names.map((_, place) => String(place + 1)));
    const recent = this.typed && Date.now() - this.typed.at < TYPING_PAUSE_MS ? this.typed : null;
    for (const [text, isLonger] of [...(recent ? [[recent.text + key, true]] : []), [key, false]]) {
      const find = (fits) => spellings.map((list, way) => list.findIndex((name) => fits(name, way ? text.toLowerCase() : text))).find((at) => at >= 0);
      const symbol = find((name, text) => name === text) ?? find((name, text) => name.startsWith(text));
      if (symbol === undefined) continue;
      if (isLonger && recent.changed) this.undo();
      this.typed = { text, at: Date.now(), changed: this.enter(symbol) };
      return true;
    }
    return false;
  }

  // Says whether the key was used.
  key({ key, target, ctrlKey, metaKey, altKey }) {
    if (!this.puzzle || !this.root.offsetParent || target.closest("input, textarea, select")) return false;
    if ((ctrlKey && !altKey) || metaKey) {
      if (key.toLowerCase() !== "z") return false;
      this.undo();
    } else if (key in ARROWS) {
      this.select(this.view.beside(this.selected, ARROWS[key]));
    } else if (key === "Backspace" || key === "Delete") {
      this.typed = null;
      this.enter(null);
    } else if (key === " " && !target.closest("button")) {
      this.togglePencil();
    } else if (key === "Enter" && !target.closest("button, a")) {
      return this.brush.next();
    } else {
      return [...key].length === 1 && this.type(key);
    }
    return true;
  }

  mistakes() {
    const { filled } = this.state;
    const solution = this.puzzle.solution && inPlayersLabels(this.board, this.puzzle, filled);
    return solution ? this.everyCell().filter((cell) => filled[cell] !== null && filled[cell] !== solution[cell]) : [...this.clashing];
  }

  check() {
    this.wrong = new Set(this.mistakes());
    const open = this.state.filled.filter((symbol) => symbol === null).length;
    const count = (cells) => (cells === 1 ? "1 cell is" : `${cells} cells are`);
    const fine = this.puzzle.solution ? "No mistakes so far" : "Nothing clashes";
    this.say(this.wrong.size > 0 ? `${count(this.wrong.size)} wrong.` : open > 0 && !this.isSolved ? `${fine}; ${count(open)} left.` : "Solved!");
    this.paint();
  }

  say(text) {
    this.status.textContent = text;
  }

  clashesIn(filled) {
    const [found, numbers] = [clashes(this.board, filled), numbered(this.board, filled)];
    for (const [cell, allowed] of Object.entries(this.puzzle.allowed)) {
      if (numbers[cell] !== null && !allowed.includes(numbers[cell])) found.add(Number(cell));
    }
    misnumbered(this.board, this.puzzle.givens, filled).forEach((cell) => found.add(cell));
    return found;
  }

  refresh() {
    const { filled, undos } = this.state;
    this.clashing = this.clashesIn(filled);
    this.wrong = new Set();
    const whole = completed(this.board, filled);
    this.isSolved = !whole.includes(null) && this.clashesIn(whole).size === 0;
    this.root.classList.toggle("solved", this.isSolved);
    this.say(this.isSolved ? "Solved!" : this.clashing.size > 0 ? "The red cells clash." : "");
    this.buttons.Undo.disabled = undos.length === 0;
    this.paint();
  }

  paint() {
    const { filled, marks } = this.state;
    this.offerKeys();
    showAcrossCells(this.view.across, this.board, filled);
    for (const cell of this.everyCell()) {
      const states = {
        given: this.puzzle.givens[cell] !== null,
        selected: cell === this.selected,
        clash: this.clashing.has(cell),
        wrong: this.wrong.has(cell),
      };
      this.view.show(cell, filled[cell], marks[cell], Object.keys(states).filter((state) => states[state]));
    }
  }
}
