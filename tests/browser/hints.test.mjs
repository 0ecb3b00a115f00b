// Hints, in handouts and on the local page.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, assertInView, button, cell, entries, folder, followHints, handOut, rendered, serve, shows, status, visit } from "./support.mjs";

const told = (page) => page.locator(".hint p").textContent();

test("a hint tells where to look, then why, then the answer, and stays while the player pencils", async () => {
  writeFileSync(join(folder, "box.yaml"), "{extends: sudoku4, givens: {r1c3: 1, r3c2: 1}}");
  await visit(rendered("box.yaml"), PHONE, async (page) => {
    await button(page, "Hint").tap();
    assert.equal(await told(page), "Look at the marked cells.");
    assert.deepEqual([await page.locator(".hinted").count(), await page.locator(".remarks").textContent()], [4, ""]);
    assert.match(await page.locator(".labels").textContent(), /^r1r2r3r4c1c2c3c4$/);
    await button(page, "Why?").tap();
    assert.match(await told(page), /Only one of the marked cells can still hold 1/);
    assert.equal(await page.locator(".witness").count(), 2);

    await button(page, "Pencil").tap();
    await button(page, "2").tap();
    await button(page, "Answer").tap();
    assert.match(await told(page), /^r2c1 is 1: it is the only place left/);
    assert.equal(await page.locator(".remarks").textContent(), "1");
    await assertInView(page, ".sheet", ".hint", ".tools");
    await button(page, "Apply").tap();
    assert.deepEqual((await entries(page)).slice(0, 5), ["2", "", "1", "", "1"]);
    assert.ok(await page.locator(".hint").isHidden());
  });
});

test("a step that rules out candidates keeps its conclusion for last, and then pencils it in", async () => {
  await visit(rendered("killer"), {}, async (page) => {
    await cell(page, 80).click();
    await page.keyboard.press("7");
    await button(page, "Hint").click();
    await button(page, "Why?").click();
    assert.match(await told(page), /12 in two cells is 3 and 9, or 4 and 8, or 5 and 7\.$/);
    assert.equal(await page.locator(".struck").count(), 0);
    await button(page, "Answer").click();
    assert.match(await told(page), /^So r1c8 cannot be 1, 2, 5 or 6/);
    assert.equal(await page.locator(".struck").count(), 7);
    await button(page, "Apply").click();
    assert.equal(await cell(page, 7).textContent(), "34789");
  });
});

test("a handout's own steps lead to the end, from any right entries", async () => {
  for (const model of ["killer", "shading", "chaos", "star-battle"]) {
    await visit(rendered(model), {}, async (page) => assert.ok((await followHints(page)) > 6));
  }
  const { url, solution, open } = handOut("-m", "sudoku", "--difficulty", "expert");
  await visit(url, {}, async (page) => {
    await page.keyboard.press(String((Number(solution[open[0]]) % 9) + 1));
    await button(page, "Hint").click();
    assert.equal(await status(page), "1 cell is wrong.");
    for (const at of open.filter((_, place) => place % 20 === 0)) {
      await cell(page, at).click();
      await page.keyboard.press(solution[at]);
    }
    await followHints(page);
    assert.deepEqual(await entries(page), solution);
  });
});

test("a teacher leaves out the hints, or the answers too", async () => {
  for (const [flag, hasSolution] of [["--no-hints", true], ["--no-answers", false]]) {
    const { url } = handOut("-m", "sudoku4", flag);
    const data = JSON.parse(readFileSync(join(folder, "play.html"), "utf8").split('id="data">')[1].split("</script>")[0]);
    assert.deepEqual([data.puzzles[0].steps, data.puzzles[0].solution !== null], [undefined, hasSolution]);
    await visit(url, {}, async (page) => {
      await button(page, "More").click();
      assert.deepEqual([await button(page, "Hint").count(), await button(page, "Reveal all").count()], [0, Number(hasSolution)]);
    });
  }
});

test("a handout in another language has no English word, also in its hints", async () => {
  for (const language of ["ja", "zh"]) {
    await visit(rendered("killer", "--lang", language), {}, async (page) => {
      assert.match(await page.locator("html").getAttribute("lang"), new RegExp(`^${language}`));
      const texts = [];
      for (let presses = 0; presses < 24; presses++) {
        await page.locator(".tools button").nth(5).click();
        texts.push(await page.locator("body").innerText());
      }
      await page.locator("header > button").click();
      texts.push(await page.locator("body").innerText());
      texts.push(...(await page.locator("[aria-label]").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel))));
      const english = texts.join(" ").replace(/Shift|Ctrl|Backspace|Enter/g, "").match(/[a-z]{3,}/gi);
      assert.equal(english, null);
    });
  }
});

test("the local page's hints lead to the end, also on layers", async () => {
  writeFileSync(join(folder, "layered.yaml"), `{name: Layered, symbols: 3, grid: 1x3, groups: [rows], layers: {shade: {symbols: 0-1, draw: shading}},
    rules: [thermo: r1c1 r1c3 r1c2, {every: r1c1 shade.r1c1, holds: a % 2 == b}]}`);
  for (const model of ["hexagram", "kenken", "layered.yaml"]) {
    await visit(`${await serve("-m", model)}#play`, PHONE, async (page) => {
      await cell(page, 0).waitFor();
      await followHints(page);
      await page.reload();
      await shows(page, ".status", "Solved!");
    });
  }
});

test("reasoning that was cut short says so", async () => {
  await visit(await serve("-m", "sudoku4"), {}, async (page) => {
    await page.route("**/api/hint", (route) => route.fulfill({ json: { steps: [], ending: "Reasoning stops: the time ran out." } }));
    await button(page, "Hint").click();
    await shows(page, ".status", "Reasoning stops: the time ran out.");
  });
});

test("hints follow the player's own numbers for regions", async () => {
  writeFileSync(join(folder, "regions.yaml"), `{symbols: 4, grid: 4x4, layers: {region: {regions: 4}}, groups: [rows, columns, regions: region],
    rules: [equal: region.r1c1 region.r1c2 region.r2c1 region.r2c2, equal: region.r1c3 region.r1c4 region.r2c3 region.r2c4,
    equal: region.r3c1 region.r3c2 region.r4c1 region.r4c2], givens: 1234341221434321}`);
  await visit(rendered("regions.yaml"), {}, async (page) => {
    await page.keyboard.press("3");
    await button(page, "Hint").click();
    for (const name of ["Why?", "Answer"]) await button(page, name).click();
    assert.doesNotMatch(await told(page), /r[12]c[12] is 1/);
    await button(page, "Close the hint").click();
    await followHints(page);
    assert.equal((await page.locator(".overlays text").allTextContents()).slice(0, 2).join(""), "33");
  });
});

test("a hint closes when an entry that it may rest on goes, and one that was applied does not come again", async () => {
  await visit(rendered("killer"), {}, async (page) => {
    const next = async (presses) => {
      for (let times = 0; times < presses; times++) await button(page, "Hint").click();
    };
    await next(4 + 4 + 1);
    const third = await told(page);
    await page.reload();
    await next(1);
    assert.equal(await told(page), third);
    await button(page, "Undo").click();
    assert.ok(await page.locator(".hint").isVisible());
    await button(page, "Undo").click();
    assert.ok(await page.locator(".hint").isHidden());
  });
});
