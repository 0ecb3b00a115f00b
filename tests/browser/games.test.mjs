// The local page's puzzles: choosing one, and keeping those that are under way.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, SIDEWAYS, assertInView, button, cell, entries, serve, shows, visit } from "./support.mjs";

const address = await serve("-m", "sudoku4");
const levels = (page) => page.locator(".levels button:visible").allTextContents();

async function start(page, type, level) {
  await button(page, "New puzzle").click();
  await button(page, type).click();
  await button(page, level).click();
  await button(page, "Start").click();
  await page.locator(".chooser").waitFor({ state: "hidden" });
}

test("types have a name and a picture, and only the levels that they reach", async () => {
  await visit(address, PHONE, async (page) => {
    await button(page, "New puzzle").tap();
    await button(page, "Thermo sudoku").locator(".art circle").first().waitFor({ state: "attached" });
    const names = await page.locator(".types button > span").allTextContents();
    assert.equal(new Set(names).size, names.length);
    await button(page, "Hexagram").tap();
    await page.locator(".levels", { hasNotText: "Finding" }).waitFor();
    assert.deepEqual(await levels(page), ["any", "beginner", "easy"]);
    await assertInView(page, ".chooser", ".levels", ".chooser .primary");
    await button(page, "Star battle").tap();
    assert.deepEqual(await levels(page), []);
  });
});

test("each new killer and thermo is another puzzle", async () => {
  await visit(address, {}, async (page) => {
    const pictures = new Set();
    for (const type of ["Killer sudoku", "Killer sudoku", "Thermo sudoku", "Thermo sudoku"]) {
      await start(page, type, "easy");
      assert.match(await page.locator("#player header").innerText(), new RegExp(`^${type}[^]*easy`));
      pictures.add(await page.locator("#player .sheet .art").innerHTML());
    }
    assert.equal(pictures.size, 4);
  });
});

test("a half-played game is kept, also when it is deleted by mistake", async () => {
  await visit(address, {}, async (page, tab) => {
    await cell(page, 0).waitFor();
    await page.keyboard.press("1");
    const played = await entries(page);
    await start(page, "Hexagram", "any");
    await shows(page, ".status", "Your last game is kept under Games.");
    await page.keyboard.press("1");
    const other = await tab();
    await button(other, "Games").click();
    await button(other, "Delete Sudoku 4x4").click();
    await button(other, "Restore Sudoku 4x4").click();
    await other.getByRole("button", { name: /^Sudoku 4x4.*1 of \d+ cells/ }).click();
    await shows(other, "#player h1", "Sudoku 4x4");
    assert.deepEqual(await entries(other), played);
    await page.reload();
    await shows(page, "#player h1", "Hexagram");
  });
});

test("the game that the first release kept goes on", async () => {
  await visit(address, {}, async (page) => {
    await page.evaluate(async () => {
      const [{ yaml: first }] = await (await fetch("/api/models")).json();
      const givens = Array(16).fill(null).with(0, 0);
      const puzzle = { allowed: {}, board: 0, caption: "easy · seed 7", givens, key: "00000000000000aa", solution: null };
      const made = { note: "", yaml: "{name: Old, extends: sudoku4, givens: {r1c1: 1}}", player: { title: "Old", boards: [{}], puzzles: [puzzle] } };
      await new Promise((resolve) => setInterval(() => sessionStorage.length > 0 && resolve(), 10));
      sessionStorage.clear();
      localStorage.setItem("xsolve:served", JSON.stringify({ first, choices: { model: "sudoku4", level: "", symbols: "" }, made }));
      localStorage.setItem(`xsolve:${puzzle.key}`, JSON.stringify({ filled: givens.with(1, 3), marks: Array(16).fill([]), undos: [] }));
    });
    await page.reload();
    await shows(page, "#player h1", "Old");
    assert.deepEqual((await entries(page)).slice(0, 3), ["1", "4", ""]);
  });
});

test("making a puzzle shows progress, can be stopped, and leaves no words behind", async () => {
  await visit(address, SIDEWAYS, async (page) => {
    await cell(page, 0).waitFor();
    await page.route("**/api/new*", () => {});
    await button(page, "New puzzle").tap();
    await button(page, "any").tap();
    await button(page, "Start").tap();
    await shows(page, ".waiting", /Making a puzzle: \d+ s/);
    await button(page, "Stop").tap();
    await page.locator(".waiting").waitFor({ state: "detached" });
    await button(page, "Start").tap();
    await page.keyboard.press("Escape");
    await button(page, "Hint").tap();
    await shows(page, ".hint", "Look at");
    assert.doesNotMatch(await page.locator("body").textContent(), /Making a puzzle/);
    await assertInView(page, "#player .sheet", "#player .keys", ".hint");
  });
});

test("the level that is shown is the one that is made, however soon Start is pressed", async () => {
  await visit(address, {}, async (page) => {
    await cell(page, 0).waitFor();
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/api/reach", (route) => held.then(() => route.continue()));
    await button(page, "New puzzle").click();
    await button(page, "Latin square").click();
    await button(page, "Start").click();
    release();
    await shows(page, "#player h1", "Latin square");
    assert.match(await page.textContent(".caption"), /^easy/);
  });
});
