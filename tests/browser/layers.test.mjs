// Holds the player's clash finder against the oracle, and plays puzzles that have layers, in headless Chromium.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, button, folder, middleOf, revealAll, status, visit, xsolve } from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

/**
 * Opens a model's page, which must raise no error.
 * @param {string} yaml
 * @param {(page: Page, solution: number[]) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} options
 * @returns {Promise<void>}
 */
async function play(yaml, use, options = {}) {
  writeFileSync(join(folder, "model.yaml"), yaml);
  xsolve("render", "-m", "model.yaml", "--no-stdin", "--output", "play.html");
  const data = JSON.parse(readFileSync(join(folder, "play.html"), "utf8").split('id="data">')[1].split("</script>")[0]);
  await visit(`file://${join(folder, "play.html")}`, options, (page) => use(page, data.puzzles[0].solution));
}

/**
 * Runs in the page, on every way to fill its board.
 * @returns {Promise<{allowed: string[], falseAlarms: number}>} The boards without a clash, with their regions numbered as the
 * model numbers them, and how many of those clash once some of their cells are emptied.
 */
async function tryEveryFilling() {
  const [{ clashes }, { numbered }, { planeOf }] = await Promise.all(["clashes.js", "regions.js", "planes.js"].map((name) => import(name)));
  /** @type {Board} */
  const board = JSON.parse(String(document.getElementById("data")?.textContent)).boards[0];
  const signs = board.cells.map((_, cell) => planeOf(board, cell).symbols);
  const [allowed, total] = [new Set(), signs.reduce((product, { length }) => product * length, 1)];
  let falseAlarms = 0;
  for (let number = 0; number < total; number++) {
    let rest = number;
    const filled = signs.map(({ length }) => {
      const symbol = rest % length;
      rest = (rest - symbol) / length;
      return symbol;
    });
    if (clashes(board, filled).size > 0) continue;
    allowed.add(numbered(board, filled).map((symbol, cell) => signs[cell][Number(symbol)].text).join(""));
    // Multiplying by a large odd number scatters the bits that choose the cells.
    const some = filled.map((symbol, cell) => ((Math.imul(number + 1, 0x9e3779b1) >>> (31 - cell)) & 1 ? null : symbol));
    falseAlarms += Number(clashes(board, some).size > 0);
  }
  return { allowed: [...allowed].sort(), falseAlarms };
}

const SNAKE = "r1c1 r1c2 r1c3 r2c3 r2c2";
const ON_A_SNAKE = `palindrome zipper region-sum entropic modular parity slow-thermo double-arrow counting-circles between
  fortress indexing row-indexing connected`.split(/\s+/);
const WITH_A_CLUE = "sandwich hidden-skyscraper numbered-room lockout sum-line x-sum skyscraper".split(" ");
const RULES = [
  ...ON_A_SNAKE.map((kind) => `${kind}: ${kind.includes("index") ? "r1c2 r2c1" : SNAKE}`),
  ...WITH_A_CLUE.map((kind) => `{${kind}: ${SNAKE}, clue: 3}`),
  "nabner: r1c1 r2c2",
  "{lunchbox: r1c1 r1c2 r1c3 r2c3, clue: 2}",
  "{quadruple: r1c1-r2c2, clue: [1, 3, 3]}",
  "clone: r1c1 r2c1 | r1c3 r2c3",
  "{kind: no-v, every: orthogonal}, v: r2c1 r2c2",
  `{cells: r1c1 r1c2 | r1c3 r2c1 r2c2, holds: "number(a, 2) == sum(b) + different(b) - leading(b, x > 1)"}`,
  `{cells: grid, split: 2, pairs: "product(a) != highest(b, x * i) + lowest(a)"}`,
  `{cells: grid, along: "a + b > count(2)"}`,
  `{cells: grid, split: 3, start: {t: 0}, step: {t: "t * 2 + sum(x) + i * row(x)"}, holds: t % 3 == 0}`,
  `{cells: grid, around: left, holds: "column(a) == 1 or at(b, a) >= highest(b)"}`,
  `{cells: grid, for: {v: 1..2, w: clue}, clue: [1, 3], holds: "count(v) + length(clue) != w + at(clue, v)"}`,
  `{cells: grid, matches: "([12]3?)+[^1]{1,2}|4.*"}`,
  `{cells: r1c1 r1c2 | r1c3 r2c1, matches: ".*2/[1-3]*"}`,
  `{cells: grid, matches: {start: p q, accept: q, moves: {p: {"[12]": p q, "3": p}, q: {"4": p, "[13]": q}}}}`,
  `{connected: grid, for: {v: 0..1}, where: x % 2 == v}`,
  `{cells: r1c1-r1c3, clue: 6, any: [kind: cage, kind: x-sum, all: [thermo: r2c1 r2c2, {any: [odd: r2c3, v: r1c1 r2c1]}]]}`,
];
const MODELS = [
  ...RULES.map((rule) => `{symbols: [0, 1, 3, 4], grid: 2x3, rules: [${rule}]}`).filter((yaml) => /connected|sandwich/.test(yaml)),
  // Without a `where` of its own, `connected` needs the value 0.
  ...RULES.filter((rule) => !rule.startsWith("connected")).map((rule) => `{symbols: 4, grid: 2x3, groups: [boxes: 2x1], rules: [${rule}]}`),
  `{symbols: 2, grid: 2x3, layers: {s: {symbols: 0-1}, t: {cells: 1, symbols: 2-5}}, groups: [s.r1c1 s.r2c1],
    rules: [connected: s, arrow: t r1c1 r1c2, {cells: r2c1-r2c3, layer: [grid, s], holds: "sum(a, x * at(b, i)) > 1"}]}`,
  `{symbols: 0-1, lattice: hex, layout: "_ . _ . _\\n. _ . _ .\\n_ . _ . _", rules: [connected: grid]}`,
  "{symbols: 3, grid: 2x3, layers: {r: {regions: 2}}, groups: [regions: r]}",
  "{symbols: 2, grid: 1x2, layers: {r: {regions: 2}}, rules: [{cells: r1c1 r.r1c1, distinct: true}]}",
  "{symbols: 2, grid: 2x3, layers: {r: {regions: 3, equal: false}}, rules: [{cells: r1c3 r.r2c2, holds: a == b}]}",
];

test("the player finds a clash on just the boards that the oracle refuses", async () => {
  let withSolutions = 0;
  for (const yaml of MODELS) {
    await play(yaml, async (page) => {
      // The plain search asks the oracle about each rule.
      const printed = xsolve("solve", "-m", "model.yaml", "--no-stdin", "--all", "--engine", "dfs", "--format", "line");
      const allowed = printed.split("\n").filter((line) => /^\d/.test(line)).map((line) => line.replace(/[ |]/g, "")).sort();
      assert.deepEqual(await page.evaluate(tryEveryFilling), { allowed, falseAlarms: 0 }, yaml);
      withSolutions += Number(allowed.length > 0);
    });
  }
  assert.ok(withSolutions > 0.9 * MODELS.length, `${withSolutions} of ${MODELS.length}`);
});

/** @type {(cell: number, side?: number) => string} */
const nameOf = (cell, side = 6) => `r${Math.floor(cell / side) + 1}c${(cell % side) + 1}`;

/**
 * Sweeps a finger over the cells. The events carry their own times, so that it is as quick on a busy machine.
 * @param {Page} page
 * @param {string[]} names
 * @returns {Promise<void>}
 */
async function flick(page, names) {
  const SECONDS_PER_CELL = 0.02;
  const session = await page.context().newCDPSession(page);
  const points = await Promise.all(names.map((name) => middleOf(page, name)));
  let timestamp = Date.now() / 1000;
  for (const [step, [x, y]] of points.entries()) {
    await session.send("Input.dispatchTouchEvent", { type: step ? "touchMove" : "touchStart", touchPoints: [{ x, y }], timestamp });
    timestamp += SECONDS_PER_CELL;
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
}

/**
 * Types the digits of a 6x6 solution, going back and forth with the arrow keys.
 * @param {Page} page
 * @param {number[]} symbols
 * @returns {Promise<void>}
 */
async function typeRows(page, symbols) {
  for (let step = 0; step < 5; step++) for (const key of ["ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  for (let row = 0; row < 6; row++) {
    for (let step = 0; step < 6; step++) {
      await page.keyboard.press(String(symbols[6 * row + (row % 2 ? 5 - step : step)] + 1));
      await page.keyboard.press(step === 5 ? "ArrowDown" : row % 2 ? "ArrowLeft" : "ArrowRight");
    }
  }
}

test("cells are shaded by touch, and those that are left count as unshaded", async () => {
  /** @type {(page: Page, solution: number[]) => Promise<void>} */
  const use = async (page, solution) => {
    await typeRows(page, solution);
    await button(page, "shade").tap();
    const [plain, shaded] = [0, 1].map((symbol) => [...Array(36).keys()].filter((cell) => solution[36 + cell] === symbol));
    /** @type {(cell: number) => Promise<void>} */
    const tap = (cell) => page.locator(`[data-cell="${nameOf(cell)}"]`).tap();
    await tap(plain[0]);
    await button(page, "Check").tap();
    assert.equal(await status(page), "1 cell is wrong.");
    await tap(plain[0]);
    assert.equal(await page.locator(`[data-cell="shade.${nameOf(plain[0])}"]`).textContent(), "×");

    // One finger along the top row paints three cells, as one step to undo.
    await page.locator(".board").scrollIntoViewIfNeeded();
    await flick(page, ["r1c1", "r1c2", "r1c3"]);
    await page.locator(".shade").nth(2).waitFor();
    await button(page, "Undo").tap();
    assert.equal(await page.locator(".shade").count(), 0);

    for (const cell of shaded) await tap(cell);
    await page.reload();
    assert.equal(await status(page), "Solved!");
  };
  await play(xsolve("models", "shading"), use, PHONE);
});

test("regions are right whatever their numbers, unless a given says otherwise", async () => {
  const yaml = xsolve("models", "chaos");
  // This one rule does for all the given numbers.
  const unnumbered = yaml.slice(0, yaml.lastIndexOf("  region:")).replace("rules:", "rules:\n  - equal: region.r1c1 region.r2c1");
  await play(unnumbered, async (page, solution) => {
    await typeRows(page, solution);
    await page.keyboard.press("Enter");
    // A drag from an empty cell starts a region.
    await page.mouse.move(...(await middleOf(page, "r6c6")));
    await page.mouse.down();
    await page.mouse.move(...(await middleOf(page, "r6c4")), { steps: 6 });
    await page.mouse.up();
    assert.deepEqual(await page.locator(".overlays text").allTextContents(), ["1", "1", "1"]);
    await button(page, "Check").click();
    assert.match(String(await status(page)), /^No mistakes so far. Cells left: 33/);
    await page.mouse.click(...(await middleOf(page, "r6c6")));
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("1");
    await button(page, "Check").click();
    assert.equal(await status(page), "1 cell is wrong.");
    await typeRows(page, solution.slice(36).map((region) => 5 - region));
    assert.equal(await status(page), "Solved!");
  });
  await play("{symbols: 1, grid: 1x4, layers: {r: {regions: 2}}, givens: {r.r1c4: 2}}", async (page) => {
    await page.keyboard.press("Enter");
    await page.keyboard.press("2");
    assert.equal(await status(page), "The red cells clash.");
    await revealAll(page);
    assert.match(await status(page), /^This is the solution/);
  });
});

test("regions in a grid of their own are drawn by dragging", async () => {
  const yaml = "{extends: sudoku4, layers: {r: {regions: 2}}, givens: {r.r1c1: 1}}";
  await play(yaml, async (page) => {
    /** @type {(from: string, to: string) => Promise<void>} */
    const drag = async (from, to) => {
      await page.mouse.move(...(await middleOf(page, from)));
      await page.mouse.down();
      await page.mouse.move(...(await middleOf(page, to)), { steps: 8 });
      await page.mouse.up();
    };
    /** @type {(name: string) => Promise<string | null>} */
    const entry = (name) => page.locator(`[data-cell="${name}"]`).textContent();
    await drag("r.r1c1", "r.r1c2");
    await drag("r.r4c2", "r.r4c3");
    await drag("r.r1c1", "r1c1");
    assert.deepEqual(await Promise.all(["r.r1c2", "r.r4c2", "r1c1"].map(entry)), ["1", "2", ""]);
    await drag("r.r2c3", "r.r2c4");
    assert.match(String(await status(page)), /^Every symbol is in use/);
  });
});

test("cells beside the board, stars and a written sum are filled in", async () => {
  const yaml = `{symbols: 2, grid: 1x2, groups: [rows], layers: {total: {cells: 1, symbols: 2-12}},
    rules: [arrow: total r1c1 r1c2], givens: {r1c1: 1}}`;
  await play(yaml, async (page) => {
    await page.keyboard.press("2");
    await page.keyboard.press("ArrowDown");
    await button(page, "12").click();
    assert.equal(await page.locator(".clash").count(), 3);
    await page.keyboard.press("3");
    assert.equal(await status(page), "Solved!");
  });
  await play(xsolve("models", "star-battle"), async (page, solution) => {
    for (const cell of [...solution.keys()].filter((cell) => solution[cell] === 1)) {
      await page.mouse.click(...(await middleOf(page, nameOf(cell, 7))));
      await button(page, "★").click();
    }
    assert.equal(await status(page), "Solved!");
  });
  await play(xsolve("models", "cryptarithm"), async (page) => {
    await revealAll(page);
    assert.equal((await page.locator(".echo").allTextContents()).join(""), "9532613526108852");
  });
});
