// Plays handouts from start to end in headless Chromium, also where there are no fonts.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, button, cell, folder, fromMenu, handOut, launch, serve, shows, visit, xsolve } from "./support.mjs";

test("a handout is played to the end by keyboard", async () => {
  const { url, puzzle, solution, open } = handOut("-m", "kadoku", "-n", "2");
  await visit(url, {}, async (page) => {
    const first = open[0];
    const neighbour = puzzle.slice(first - (first % 9)).find((symbol) => symbol !== ".");
    await cell(page, first).click();
    await page.keyboard.type(neighbour);
    assert.ok((await page.locator(".clash").count()) >= 2);
    await button(page, "Check").click();
    await shows(page, ".status", "1 cell is wrong");
    await page.keyboard.press("Control+z");
    assert.equal(await page.locator(".clash").count(), 0);

    await page.keyboard.type(" HeLi ");
    assert.deepEqual(await cell(page, first).locator(".mark").allTextContents(), ["He", "Li"]);
    await page.reload();
    assert.equal(await cell(page, first).textContent(), "HeLi");

    for (const at of open) {
      await cell(page, at).click();
      await page.keyboard.type(solution[at].toLowerCase());
    }
    await shows(page, ".status", "Solved!");
    await button(page, "Next puzzle").click();
    await shows(page, ".caption", "Puzzle 2");
    await fromMenu(page, "Reveal cell");
    assert.equal(await page.locator(".revealed").count(), 1);
  });
});

test("a star is played by touch on a phone, and names stay text", async () => {
  writeFileSync(join(folder, "odd.yaml"), `{extends: hexagram, name: "</script><img src=x>", symbols: ["<i>", "&amp", '"', "🍎"]}`);
  const { url, solution, open } = handOut("-m", "odd.yaml");
  await visit(url, PHONE, async (page) => {
    assert.equal(await page.locator("h1").textContent(), "</script><img src=x>");
    for (const at of open) {
      await cell(page, at).tap();
      await button(page, solution[at]).tap();
    }
    await shows(page, ".status", "Solved!");
    assert.equal(await page.locator("img, i").count(), 0);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360));
  });
});

test("the player's rules agree with the engine's", async () => {
  const rules = ["{sandwich: r1c1-r1c4, clue: 2}", "{x-sum: r1c1-r1c4, clue: 7}", "between: r1c1-r1c3", "black-dot: r1c1-r1c4", "renban: r1c1-r1c3",
    `{cells: r1c1-r1c4, holds: "(0 - a) / (b - c) + product % (d - 3) == -1 or abs(last - a) == 3"}`];
  for (const rule of rules) {
    writeFileSync(join(folder, "row.yaml"), `{symbols: 4, grid: 1x4, rules: [${rule}]}`);
    xsolve("render", "-m", "row.yaml", "--no-stdin", "--output", "row.html");
    const expected = xsolve("solve", "-m", "row.yaml", "--no-stdin", "--all", "--format", "line").trim().split("\n").sort();
    await visit(`file://${join(folder, "row.html")}`, {}, async (page) => {
      const allowed = await page.evaluate(async () => {
        const { clashes } = await import("clashes.js");
        const [board] = JSON.parse(document.getElementById("data").textContent).boards;
        const fillings = [...Array(256).keys()].map((number) => [6, 4, 2, 0].map((shift) => (number >> shift) & 3));
        return fillings.filter((filled) => clashes(board, filled).size === 0).map((filled) => filled.map((symbol) => symbol + 1).join(""));
      });
      assert.deepEqual(allowed, expected, rule);
    });
  }
});

/**
 * Checks that the player's keys and cells each have glyphs, all from fonts that came with the page.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<void>}
 */
async function assertLegible(page) {
  await page.evaluate(() => document.fonts.ready);
  const session = await page.context().newCDPSession(page);
  await session.send("DOM.enable");
  await session.send("CSS.enable");
  const { root } = await session.send("DOM.getDocument");
  const { nodeIds } = await session.send("DOM.querySelectorAll", { nodeId: root.nodeId, selector: "#player .keys button, .cell text" });
  assert.ok(nodeIds.length > 16);
  for (const nodeId of nodeIds) {
    const { fonts } = await session.send("CSS.getPlatformFontsForNode", { nodeId });
    assert.ok(fonts.length > 0 && fonts.every((font) => font.isCustomFont), JSON.stringify(fonts));
  }
  // A font that lacks a glyph draws the same box for each.
  const looks = await page.locator(".keys button").evaluateAll((keys) =>
    keys.map((key) => {
      const pen = document.createElement("canvas").getContext("2d");
      pen.font = `20px ${getComputedStyle(key).fontFamily}`;
      pen.fillText(key.textContent, 20, 40);
      return pen.canvas.toDataURL();
    }),
  );
  assert.equal(new Set(looks).size, 16);
}

/**
 * Starts a browser that knows only some fonts, and closes it after the test.
 * @param {import("node:test").TestContext} context
 * @param {string[]} names Files in assets/fonts.
 * @returns {Promise<import("playwright-core").Browser>}
 */
async function browserWithFonts(context, names) {
  const fonts = mkdtempSync(join(folder, "fonts-"));
  names.forEach((name) => copyFileSync(new URL(`../../assets/fonts/${name}`, import.meta.url), join(fonts, name)));
  writeFileSync(join(fonts, "fonts.conf"), `<fontconfig><dir>${fonts}</dir><cachedir>${fonts}</cachedir></fontconfig>`);
  const started = await launch({ FONTCONFIG_FILE: join(fonts, "fonts.conf") });
  context.after(() => started.close());
  return started;
}

test("a handout in any theme is legible on a machine with no fonts", async (context) => {
  const fontless = await browserWithFonts(context, []);
  writeFileSync(join(folder, "row.yaml"), "{symbols: 16, grid: 1x16, groups: [rows]}");
  for (const theme of ["elements", "music", "fruit", "letters"]) {
    await visit(handOut("-m", "row.yaml", "--symbols", theme).url, {}, assertLegible, fontless);
  }
});

test("the local page brings its fonts", async (context) => {
  // With no font at all, Chromium aborts on any page that has a form. This one has no letters and no fruit.
  const musical = await browserWithFonts(context, ["music.ttf"]);
  const play = async (page) => {
    await button(page, "🥑").waitFor();
    await assertLegible(page);
  };
  await visit(await serve("-m", "sudoku16", "--symbols", "fruit"), {}, play, musical);
});
