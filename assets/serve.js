"use strict";
// The local page: new puzzles and hints for the player, and the model editor.

const TYPING_DELAY_MS = 250;
const EDITED = "(from the editor)";
const byId = (id) => document.getElementById(id);

// Asks the server. A new request in the same line of work abandons the one before.
const pending = {};
async function ask(line, route, request) {
  pending[line]?.abort();
  const { signal } = (pending[line] = new AbortController());
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`/api/${route}`, { method: "POST", headers, body: JSON.stringify(request), signal });
  if (!response.ok) throw new Error((await response.json()).error);
  return route === "pdf" ? response.blob() : response.json();
}

// Runs `work`, and gives `show` the message of anything that goes wrong.
async function guarded(show, work) {
  try {
    await work();
  } catch (error) {
    if (error.name !== "AbortError") show(error.message === "Failed to fetch" ? "xsolve serve is no longer running." : error.message);
  }
}

function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

class PlayPage {
  constructor(models) {
    this.models = models;
    this.player = new Player(byId("player"));
    this.player.tools.prepend(this.player.tool("Hint", () => this.hint()));
    [...models.map(({ name }) => name), EDITED].forEach((name) => byId("model").add(new Option(name)));
    byId("choices").addEventListener("submit", (event) => {
      event.preventDefault();
      this.newPuzzle();
    });
  }

  // `first` is the model to start with, unless a puzzle of the same start is under way.
  start(first) {
    const saved = storage.read("served");
    this.first = first;
    if (saved?.first !== first) return this.newPuzzle();
    Object.entries(saved.choices).forEach(([id, value]) => (byId(id).value = value));
    this.show(saved.made);
  }

  newPuzzle() {
    const say = (text) => (byId("message").textContent = text);
    const choices = Object.fromEntries(["model", "level", "symbols"].map((id) => [id, byId(id).value.trim()]));
    const yaml = this.models.find(({ name }) => name === choices.model)?.yaml ?? byId("yaml").value;
    say("Making a puzzle…");
    return guarded(say, async () => {
      const made = await ask("play", "new", { yaml, difficulty: choices.level, symbols: choices.symbols });
      storage.write("served", { first: this.first, choices, made });
      say(made.note);
      this.show(made);
    });
  }

  show({ yaml, player }) {
    this.yaml = yaml;
    byId("player").hidden = false;
    this.player.load(player);
    this.player.frame.focus({ preventScroll: true });
  }

  hint() {
    const player = this.player;
    if (player.mistakes().length > 0 || player.isSolved || !player.state.filled.includes(null)) return player.check();
    player.say("Thinking…");
    guarded((text) => player.say(text), async () => {
      // There is no mistake, and the solution has the model's own numbers for regions.
      const symbols = player.state.filled.map((symbol, cell) => (symbol === null ? null : (player.puzzle.solution?.[cell] ?? symbol)));
      const line = (plane) => cellsOf(plane).map((cell) => plane.symbols[symbols[cell]]?.text ?? ".").join(" ");
      const board = [planeOf(player.board, 0), ...(player.board.layers ?? [])].map(line).join(" | ");
      const { steps, ending } = await ask("play", "hint", { yaml: this.yaml, board });
      const cell = player.board.cells.findIndex(({ name }) => name === steps.at(-1)?.place[0]?.[0]);
      if (cell >= 0) player.select(cell);
      const texts = steps.map(({ text }) => text);
      // Steps that place nothing are no hint: the ending says why they stop short of one.
      const last = cell >= 0 ? texts.pop() : ending;
      player.say([last, ...(texts.length > 0 ? ["", "The steps before it:", ...texts] : [])].join("\n"));
    });
  }
}

class EditPage {
  constructor(models, playPage) {
    const text = byId("yaml");
    text.value = storage.read("edited") ?? models[0].yaml;
    models.forEach(({ name }) => byId("template").add(new Option(name)));
    text.addEventListener("input", () => this.changed());
    byId("template").addEventListener("change", ({ target }) => {
      const model = models.find(({ name }) => name === target.value);
      if (!model) return;
      // Typed in, not assigned, so that Ctrl+Z brings the user's own text back.
      text.focus();
      text.select();
      if (!document.execCommand("insertText", false, model.yaml)) text.value = model.yaml;
      text.setSelectionRange(0, 0);
      text.scrollTop = 0;
      this.changed();
    });
    byId("download-model").addEventListener("click", () => download("model.yaml", new Blob([text.value], { type: "application/yaml" })));
    byId("download-pdf").addEventListener("click", () =>
      guarded((error) => (byId("error").textContent = error), async () => download("puzzle.pdf", await ask("pdf", "pdf", { yaml: text.value }))),
    );
    byId("play-model").addEventListener("click", () => {
      [byId("model").value, byId("level").value, byId("symbols").value, location.hash] = [EDITED, "", "", "play"];
      playPage.newPuzzle();
    });
  }

  changed() {
    storage.write("edited", byId("yaml").value);
    pending.edit?.abort();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.update(), TYPING_DELAY_MS);
  }

  update() {
    const request = { yaml: byId("yaml").value };
    const fail = (error) => {
      byId("error").textContent = error;
      byId("count").textContent = byId("findings").textContent = "";
      byId("results").classList.add("stale");
    };
    guarded(fail, async () => {
      this.draw(await ask("edit", "draw", request));
      byId("count").textContent = (await ask("edit", "count", request)).text;
      byId("findings").textContent = (await ask("edit", "check", request)).findings.join("\n");
    });
  }

  draw({ boards: [board], puzzles: [{ givens, allowed }] }) {
    const view = new BoardView(byId("preview"), board);
    givens.forEach((symbol, cell) => view.show(cell, symbol, allowed[cell] ?? [], symbol === null ? [] : ["given"]));
    showAcrossCells(view.across, board, givens);
    showNotes(byId("rules"), board);
    board.warnings.forEach((warning) => element(byId("rules"), "p", { class: "warning" }, `Warning: ${warning}`));
    byId("results").classList.remove("stale");
    byId("error").textContent = byId("findings").textContent = "";
    byId("count").textContent = "Counting…";
  }
}

guarded((text) => (byId("message").textContent = text), async () => {
  const models = await (await fetch("/api/models")).json();
  const playPage = new PlayPage(models);
  const editPage = new EditPage(models, playPage);
  const turn = () => {
    const isEditing = location.hash === "#edit";
    [byId("play-page").hidden, byId("edit-page").hidden] = [isEditing, !isEditing];
    document.querySelectorAll("nav a").forEach((link) => link.toggleAttribute("aria-current", (link.hash === "#edit") === isEditing));
    if (isEditing) editPage.update();
  };
  addEventListener("hashchange", turn);
  turn();
  await playPage.start(models[0].yaml);
});
