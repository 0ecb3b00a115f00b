// What the browser tests share. `.ci/browser` runs them, with XSOLVE naming the binary.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

const { chromium } = createRequire(import.meta.url)("playwright-core");

export const launch = (env = {}) =>
  chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"], env: { ...process.env, ...env } });

export const folder = mkdtempSync(join(tmpdir(), "xsolve-"));
const browser = await launch();
const servers = [];

after(async () => {
  servers.forEach((server) => server.kill());
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 640, height: 360 } };
export const TABLET = { ...PHONE, viewport: { width: 768, height: 1024 } };
export const LAPTOP = { viewport: { width: 1366, height: 768 } };

// What the binary prints. It may find no solution, but no mistake.
export function xsolve(...args) {
  const ran = spawnSync(process.env.XSOLVE, args, { cwd: folder, encoding: "utf8", maxBuffer: Infinity });
  assert.ok(ran.status === 0 || ran.status === 1, ran.stderr);
  return ran.stdout;
}

// Starts a server, and gives its address.
export async function serve(...args) {
  const options = { cwd: folder, stdio: ["ignore", "pipe", "ignore"] };
  const server = spawn(process.env.XSOLVE, ["serve", "--port", "0", "--no-open", ...args], options);
  servers.push(server);
  return String((await once(server.stdout, "data"))[0]).trim();
}

// Runs `use` on a fresh page. Neither it nor a further tab may raise an error or ask anything of another place.
export async function visit(url, options, use, chosenBrowser = browser) {
  const context = await chosenBrowser.newContext(options);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("request", (request) => request.url().startsWith(url.split("#")[0]) || /^(data|blob):/.test(request.url()) || faults.push(request.url()));
  context.setDefaultTimeout(30000);
  const tab = async () => {
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
  try {
    await use(await tab(), tab);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const cell = (page, index) => page.locator("#player .cell").nth(index);
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
export const status = (page) => page.locator(".status").textContent();
export const entries = (page) => page.locator("#player .cell").allTextContents();

export async function fromMenu(page, name) {
  await button(page, "More").click();
  await button(page, name).click();
}

export async function revealAll(page) {
  await fromMenu(page, "Reveal all");
  await button(page, "Show it").click();
}

// It is found and measured at one go, since the editor may draw its board anew at any moment.
export const middleOf = (page, name) =>
  page.evaluate((name) => {
    const boxes = [...document.querySelectorAll(`[data-cell="${name}"] > rect`)].map((rect) => rect.getBoundingClientRect());
    const box = boxes.find(({ width }) => width > 0);
    return [box.x + box.width / 2, box.y + box.height / 2];
  }, name);

// Drags the mouse in straight lines from cell to cell.
export async function drag(page, ...names) {
  await page.mouse.move(...(await middleOf(page, names[0])));
  await page.mouse.down();
  for (const name of names.slice(1)) await page.mouse.move(...(await middleOf(page, name)));
  await page.mouse.up();
}

// Writes a playable file of new puzzles. Gives its address, and the first puzzle's symbols and empty cells.
export function handOut(...args) {
  xsolve("generate", "--seed", "1", ...args, "--output", "play.html");
  const plain = args.filter((word, place) => !/^--(no-|lang)/.test(word) && args[place - 1] !== "--lang");
  const made = JSON.parse(xsolve("generate", "--seed", "1", ...plain, "--format", "json").split("\n")[0]);
  const [puzzle, solution] = [made.puzzle, made.solution].map((line) => (line.includes(" ") ? line.split(" ") : [...line]));
  return { url: `file://${join(folder, "play.html")}`, puzzle, solution, open: [...puzzle.keys()].filter((at) => puzzle[at] === ".") };
}

// Writes a playable file of a model's own puzzle, and gives its address.
export function rendered(model, ...args) {
  xsolve("render", "-m", model, "--no-stdin", ...args, "--output", "play.html");
  return `file://${join(folder, "play.html")}`;
}

// Fails unless all of each element is within the window.
export async function assertInView(page, ...selectors) {
  const { width, height } = page.viewportSize();
  for (const selector of selectors) {
    const box = await page.locator(selector).boundingBox();
    const isInside = box.x >= 0 && box.y >= 0 && box.x + box.width <= width + 0.5 && box.y + box.height <= height + 0.5;
    assert.ok(isInside && box.width > 0, `${selector} is at ${JSON.stringify(box)} in ${width}x${height}`);
  }
  assert.ok(await page.evaluate((width) => document.documentElement.scrollWidth <= width, width));
}

// Takes hints, each through its stages, until the puzzle is solved. Gives how many there were.
export async function followHints(page) {
  let hints = 0;
  for (; (await page.locator(".solved").count()) === 0; hints++) {
    assert.ok(hints < 400, "the hints go round in a circle");
    await page.locator("#player .tools button").nth(5).dispatchEvent("click");
    await page.locator(".hint").waitFor();
    await page.locator(".hint .primary").evaluate((next) => [1, 2, 3].forEach(() => next.click()));
  }
  return hints;
}
