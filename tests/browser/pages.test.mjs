// Plays and edits in headless Chromium. `.ci/browser` runs it, with XSOLVE naming the binary.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

const { chromium } = createRequire(import.meta.url)("playwright-core");
const folder = mkdtempSync(join(tmpdir(), "xsolve-"));
const xsolve = (...args) => execFileSync(process.env.XSOLVE, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const LAUNCH = { executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] };
let browser, server, address;

before(async () => {
  browser = await chromium.launch(LAUNCH);
  server = spawn(process.env.XSOLVE, ["serve", "--port", "0", "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  address = String((await once(server.stdout, "data"))[0]).trim();
});

after(async () => {
  server.kill();
  await browser.close();
  rmSync(folder, { recursive: true });
});

// Runs `use` on a fresh page, which must raise no error and ask nothing of any other place.
async function visit(url, options, use, chosenBrowser = browser) {
  const page = await (await chosenBrowser.newContext(options)).newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || /^(data|blob):/.test(request.url()) || faults.push(request.url()));
  page.setDefaultTimeout(30000);
  await page.goto(url);
  await use(page);
  assert.deepEqual(faults, []);
  await page.context().close();
}

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const button = (page, name) => page.getByRole("button", { name, exact: true });
const cell = (page, index) => page.locator("#player .cell").nth(index);
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).waitFor();

function handOut(...args) {
  xsolve("generate", "--seed", "1", ...args, "--output", "play.html");
  const made = JSON.parse(xsolve("generate", "--seed", "1", ...args, "--format", "json").split("\n")[0]);
  const [puzzle, solution] = [made.puzzle, made.solution].map((line) => (line.includes(" ") ? line.split(" ") : [...line]));
  return { url: `file://${join(folder, "play.html")}`, puzzle, solution, open: [...puzzle.keys()].filter((at) => puzzle[at] === ".") };
}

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
    await button(page, "Reveal all").click();
    await shows(page, ".status", "Solved!");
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
      const allowed = await page.evaluate(() => {
        const [board] = JSON.parse(document.getElementById("data").textContent).boards;
        const fillings = [...Array(256).keys()].map((number) => [6, 4, 2, 0].map((shift) => (number >> shift) & 3));
        return fillings.filter((filled) => clashes(board, filled).size === 0).map((filled) => filled.map((symbol) => symbol + 1).join(""));
      });
      assert.deepEqual(allowed, expected, rule);
    });
  }
});

test("the local page makes a puzzle, and its hints lead to the end", async () => {
  await visit(address, PHONE, async (page) => {
    await shows(page, "#player h1", "Sudoku");
    await page.selectOption("#model", "sudoku4");
    await page.selectOption("#level", "beginner");
    await page.fill("#symbols", "letters");
    await button(page, "New puzzle").tap();
    await shows(page, "#player h1", "4x4");
    for (let left = await page.locator("#player .cell:not(.given)").count(); left > 0; left--) {
      const [response] = await Promise.all([page.waitForResponse("**/api/hint"), button(page, "Hint").tap()]);
      const step = (await response.json()).steps.at(-1);
      await shows(page, ".status", step.text);
      await button(page, step.place[0][1]).tap();
    }
    await page.reload();
    await shows(page, ".status", "Solved!");
  });
});

test("hints lead to the end of a puzzle with layers, and the editor warns of a mark that it cannot draw", async () => {
  await visit(address, {}, async (page) => {
    await shows(page, "#player h1", "Sudoku");
    await page.getByRole("link", { name: "Edit a model" }).click();
    await page.fill("#yaml", `{name: Layered, symbols: 3, grid: 1x3, groups: [rows], layers: {shade: {symbols: 0-1, draw: shading}},
      rules: [thermo: r1c1 r1c3 r1c2, {every: r1c1 shade.r1c1, holds: a % 2 == b}]}`);
    await shows(page, "#rules .warning", "its cells do not make a line");
    await button(page, "Play it").click();
    await shows(page, "#player h1", "Layered");
    while ((await page.locator(".status").textContent()) !== "Solved!") {
      const [response] = await Promise.all([page.waitForResponse("**/api/hint"), button(page, "Hint").click()]);
      const step = (await response.json()).steps.at(-1);
      await shows(page, ".status", step.text);
      await page.keyboard.press(step.place[0][1]);
    }
    assert.equal(await page.locator("#player .shade").count(), 2);
  });
});

test("steps that were cut short are not shown as a hint", async () => {
  await visit(address, {}, async (page) => {
    const json = { steps: [{ text: "r1c1 is not 5.", place: [] }], ending: "Reasoning stops: the time ran out." };
    await page.route("**/api/hint", (route) => route.fulfill({ json }));
    await shows(page, "#player h1", "Sudoku");
    await button(page, "Hint").click();
    await shows(page, ".status", /^Reasoning stops: the time ran out\.\s+The steps before it:\s+r1c1 is not 5/);
  });
});

test("the editor follows the typing", async () => {
  await visit(address, {}, async (page) => {
    await page.getByRole("link", { name: "Edit a model" }).click();
    await page.fill("#yaml", "extends: sudoku4\ngroops: [diagonals]\n");
    await shows(page, "#error", "model.yaml:2");
    await page.fill("#yaml", "extends: sudoku4\ngroups: [diagonals]\n");
    await shows(page, "#count", "48 solutions");
    await shows(page, "#findings", "would make it unique");
    assert.equal(await page.locator("#preview .cell").count(), 16);
    for (const [name, start] of [["Download model", "extends"], ["Download PDF", "%PDF"]]) {
      const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
      assert.ok(readFileSync(await file.path(), "latin1").startsWith(start));
    }
    await button(page, "Play it").click();
    await shows(page, "#player .notes", "thin grey line");
  });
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
  const { nodeIds } = await session.send("DOM.querySelectorAll", { nodeId: root.nodeId, selector: ".keys button, .cell text" });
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
  const started = await chromium.launch({ ...LAUNCH, env: { ...process.env, FONTCONFIG_FILE: join(fonts, "fonts.conf") } });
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
    await shows(page, "#player h1", "Sudoku");
    await page.selectOption("#model", "sudoku16");
    await page.fill("#symbols", "fruit");
    await button(page, "New puzzle").click();
    await button(page, "🥑").waitFor();
    await assertLegible(page);
  };
  await visit(address, {}, play, musical);
});
