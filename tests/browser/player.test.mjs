// The player's tools, its layout and its printing, on handouts.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { LAPTOP, PHONE, SIDEWAYS, TABLET, assertInView, button, cell, drag, entries, folder } from "./support.mjs";
import { fromMenu, handOut, rendered, revealAll, shows, status, visit, xsolve } from "./support.mjs";

const marks = (page, index) => cell(page, index).locator(".mark").allTextContents();
const count = (page, selector) => page.locator(selector).count();

test("two tabs play one game", async () => {
  const { url, puzzle, solution, open } = handOut("-m", "sudoku");
  await visit(url, {}, async (first, tab) => {
    const second = await tab();
    for (const at of open.slice(0, 20)) {
      await cell(first, at).click();
      await first.keyboard.press(solution[at]);
    }
    await shows(second, `[data-cell] >> nth=${open[19]}`, solution[open[19]]);
    await cell(second, open[20]).click();
    await second.keyboard.press(solution[open[20]]);
    await shows(first, `[data-cell] >> nth=${open[20]}`, solution[open[20]]);
    await first.reload();
    const expected = puzzle.map((given, at) => (given !== "." || at <= open[20] ? solution[at] : ""));
    assert.deepEqual(await entries(first), expected);
  });
});

test("a game that the first release saved opens, and can be undone", async () => {
  await visit(rendered("sudoku4"), {}, async (page) => {
    const blank = (content) => Array(16).fill(content);
    const saved = { filled: blank(null).with(0, 2), marks: blank([]).with(1, [3, 0]), undos: [[[1, null, []]], [[0, null, []]]] };
    // The key is the one that that release gave this puzzle.
    await page.evaluate((saved) => localStorage.setItem("xsolve:da5f68f936d7a5f7", JSON.stringify(saved)), saved);
    await page.reload();
    assert.deepEqual((await entries(page)).slice(0, 3), ["3", "41", ""]);
    await button(page, "Undo").click();
    assert.deepEqual((await entries(page)).slice(0, 3), ["", "41", ""]);
  });
});

test("a pencil mark leaves an entry alone, and each step can be undone and redone", async () => {
  await visit(rendered("sudoku4"), {}, async (page) => {
    await page.keyboard.type("3 1");
    assert.equal(await cell(page, 0).textContent(), "3");
    assert.match(await status(page), /erase the entry first/);
    await drag(page, "r1c1", "r1c3");
    await page.keyboard.type("24");
    assert.deepEqual((await entries(page)).slice(0, 4), ["3", "24", "24", ""]);
    await cell(page, 7).click();
    await cell(page, 8).click({ modifiers: ["Control"] });
    await page.keyboard.press("Shift+ArrowDown");
    assert.equal(await count(page, ".selected"), 3);

    // An entry leaves the marks of its peers, in the same step.
    await cell(page, 7).click();
    await page.keyboard.type(" 2");
    assert.deepEqual([await marks(page, 1), await marks(page, 2)], [["2", "4"], ["4"]]);
    const before = await entries(page);
    await page.keyboard.press("Control+z");
    assert.deepEqual(await marks(page, 2), ["2", "4"]);
    await page.reload();
    await button(page, "Redo").click();
    assert.deepEqual(await entries(page), before);
    await fromMenu(page, "Restart");
    assert.equal((await entries(page)).join(""), "");
    await button(page, "Undo").click();
    assert.deepEqual(await entries(page), before);
  });
});

test("peers and automatic marks follow a model's rules as well as its groups", async () => {
  await visit(rendered("anti-knight"), {}, async (page) => {
    await cell(page, 80).click();
    await page.keyboard.press("5");
    await cell(page, 20).click();
    await page.keyboard.press("5");
    // Two of the knight's eight moves stay in the box.
    assert.deepEqual([await count(page, ".peer"), await count(page, ".alike")], [20 + 6, 2]);
    await fromMenu(page, "Fill pencil marks");
    assert.deepEqual([(await marks(page, 3)).join(""), (await marks(page, 4)).join("")], ["12346789", "123456789"]);
    await fromMenu(page, "Clear pencil marks");
    assert.equal((await entries(page)).join(""), "55");
  });
});

test("the whole solution is shown only when that is confirmed, and is not called solved", async () => {
  const { url, solution, open } = handOut("-m", "sudoku4", "-n", "5");
  await visit(url, PHONE, async (page) => {
    assert.equal(await button(page, "Reveal all").count(), 0);
    await button(page, solution[open[0]]).tap();
    const own = await entries(page);
    await fromMenu(page, "Reveal all");
    await button(page, "Cancel").tap();
    assert.deepEqual(await entries(page), own);
    await revealAll(page);
    assert.deepEqual(await entries(page), solution);
    await page.reload();
    assert.deepEqual([await status(page), await count(page, ".solved, .finish")], ["This is the solution. Undo brings back your own entries.", 0]);
    await button(page, "Undo").tap();
    assert.deepEqual(await entries(page), own);
  });
});

test("the timer runs until the finish, which is seen and leads to the next puzzle", async () => {
  const { url, solution, open } = handOut("-m", "hexagram", "-n", "5");
  await visit(url, PHONE, async (page) => {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(10000);
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await page.clock.runFor(65500);
    for (const at of open) {
      await cell(page, at).tap();
      await button(page, solution[at]).tap();
    }
    await page.clock.runFor(5000);
    await shows(page, ".finish", "Your time: 1:05");
    assert.equal(await page.locator(".timer").textContent(), "1:05");
    await assertInView(page, ".finish", ".status");
    await button(page, "Play the next").tap();
    assert.deepEqual(await page.locator(".pager span, .timer").allTextContents(), ["0:00", "2 of 5"]);
  });
});

test("the arrow keys reach every cell of every model", async () => {
  const odd = [
    '{symbols: 2, layout: "_ . . . _\\n. . _ . .\\n_ . . . _\\n. _ . _ ."}',
    "{symbols: 2, grid: 2x2, layers: {t: {cells: 3, symbols: 2}, u: {cells: 2x2, symbols: 2}}}",
    xsolve("generate", "-m", "kakuro-template", "--seed", "1", "--format", "yaml"),
  ];
  const bundled = xsolve("models", "--format", "line").trim().split("\n").map((name) => `extends: ${name}`);
  writeFileSync(join(folder, "all.yaml"), [...bundled, ...odd].join("\n---\n"));
  await visit(rendered("all.yaml", "--no-answers"), {}, async (page) => {
    const unreached = await page.evaluate(async () => {
      const [{ ARROWS, beside }, { overlayOf }] = await Promise.all([import("arrows.js"), import("planes.js")]);
      return JSON.parse(document.getElementById("data").textContent).boards.map((board) => {
        const cells = [...board.cells.keys()].filter((cell) => !overlayOf(board, cell));
        const next = new Map(cells.map((cell) => [cell, [...ARROWS.values()].map((way) => beside(board, cell, way))]));
        return cells.filter((start) => {
          const reached = new Set([start]);
          for (const cell of reached) next.get(cell).forEach((other) => reached.add(other));
          return reached.size < cells.length;
        }).length;
      });
    });
    assert.deepEqual(unreached, [...bundled, ...odd].map(() => 0));
  });
  await visit(rendered("hexagram"), {}, async (page) => {
    const names = [];
    for (const key of ["Down", "Down", "Right", "Down"]) {
      await page.keyboard.press(`Arrow${key}`);
      names.push((await page.locator(".cursor").getAttribute("aria-label")).split(",")[0]);
    }
    assert.deepEqual(names, ["c", "f", "g", "j"]);
  });
});

test("the board, the keys and the messages fit every screen together", async () => {
  for (const model of ["sudoku", "hexagram", "sudoku16", "shading", "samurai"]) {
    const url = rendered(model, "--no-answers");
    for (const screen of [PHONE, SIDEWAYS, TABLET, LAPTOP]) {
      await visit(url, screen, async (page) => {
        await button(page, "Check").click();
        await assertInView(page, ".sheet", ".keys button >> nth=-1", ".tools", ".status");
        assert.ok((await page.locator(".sheet").boundingBox()).height > 260, model);
      });
    }
  }
});

test("a large board zooms", async () => {
  await visit(rendered("sudoku25", "--no-answers"), PHONE, async (page) => {
    await cell(page, 312).tap();
    for (let times = 0; times < 3; times++) await button(page, "Zoom in").tap();
    assert.ok((await page.locator(".cursor > rect").boundingBox()).width > 40);
    await assertInView(page, ".cursor > rect", ".keys", ".tools");
    await cell(page, 313).tap();
    await button(page, "25").tap();
    assert.equal(await cell(page, 313).textContent(), "25");
  });
});

test("a screen reader is told each cell's place, content and marks", async () => {
  await visit(rendered("killer"), {}, async (page) => {
    await page.keyboard.press("ArrowRight");
    await page.keyboard.type(" 12");
    const active = await page.getByRole("listbox", { name: "Board" }).getAttribute("aria-activedescendant");
    const name = "row 1, column 2, empty, pencil marks 1 2, dashed cage 15 (r1c1 r1c2 r1c3)";
    assert.equal(await page.getByRole("option", { name, selected: true }).getAttribute("id"), active);
  });
});

test("an entered emoji differs from a given one", async () => {
  const { url, puzzle, open } = handOut("-m", "sudoku4", "--symbols", "fruit");
  await visit(url, {}, async (page) => {
    const given = puzzle.findIndex((symbol) => symbol !== ".");
    await button(page, puzzle[given]).click();
    const size = async (at) => Number(await cell(page, at).locator("text").getAttribute("font-size"));
    assert.ok((await size(open[0])) < 0.7 * (await size(given)));
    assert.equal(await count(page, ".entered"), 1);
  });
});

test("the dark theme follows the system, can be switched, and keeps black dots black", async () => {
  const isInverted = (page) => page.locator(".sheet .art").evaluate((art) => getComputedStyle(art).filter.includes("invert"));
  await visit(rendered("killer"), { colorScheme: "dark" }, async (page) => {
    assert.ok(await isInverted(page));
    await fromMenu(page, "Dark theme");
    await page.reload();
    assert.ok(!(await isInverted(page)));
  });
  writeFileSync(join(folder, "dots.yaml"), "{extends: sudoku4, rules: [black-dot: r1c1 r1c2]}");
  for (const model of ["dots.yaml", "kakuro"]) {
    await visit(rendered(model), { colorScheme: "dark" }, async (page) => assert.ok(!(await isInverted(page))));
  }
});

test("pencil marks keep clear of a cage's clue, and of each other", async () => {
  // A glyph's box has room above and below its ink, so the boxes' middles are compared.
  const box = (locator) => locator.evaluate((text) => text.getBoundingClientRect().toJSON());
  await visit(rendered("killer"), {}, async (page) => {
    await page.keyboard.type(" 1");
    const [clue, mark] = [await box(page.locator(".art text", { hasText: /^15$/ })), await box(page.locator(".mark"))];
    assert.ok(mark.y + mark.height / 2 - (clue.y + clue.height / 2) > 0.3 * (clue.height + mark.height));
  });
  await visit(rendered("sudoku16", "--no-answers"), {}, async (page) => {
    for (const name of ["Pencil", "13", "14"]) await button(page, name).click();
    const [left, right] = [await box(page.locator(".mark").first()), await box(page.locator(".mark").last())];
    assert.ok(right.left - left.right > 0.15 * left.width);
  });
});

test("every puzzle is printed blank, on one page of either orientation", async () => {
  const { url, puzzle } = handOut("-m", "sudoku", "-n", "5");
  await visit(url, {}, async (page) => {
    await page.keyboard.press("1");
    // The browser's dialog is all that is left out: making a PDF sends the same events.
    await page.evaluate(() => {
      window.print = () => {};
      addEventListener("beforeprint", () => (window.printed = document.querySelector(".pages .sheet > svg:last-child").textContent));
    });
    for (const [name, pages, symbols] of [["Print all puzzles blank", 5, 0], ["Print with my entries", 1, 1]]) {
      for (const landscape of [false, true]) {
        await fromMenu(page, name);
        await page.pdf({ path: join(folder, "printed.pdf"), format: "A4", landscape, margin: { top: "1cm", bottom: "1cm" } });
        assert.equal(readFileSync(join(folder, "printed.pdf"), "latin1").match(/\/Type \/Page\b/g).length, pages);
        assert.equal((await page.evaluate(() => window.printed)).length, puzzle.join("").replaceAll(".", "").length + symbols);
      }
    }
  });
});
