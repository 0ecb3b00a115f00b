// The editor of the local page.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { LAPTOP, PHONE, SIDEWAYS, assertInView, button, drag, entries, folder, middleOf, serve, shows, status, visit, xsolve } from "./support.mjs";

const address = `${await serve("-m", "sudoku4")}#edit`;
const FOUR_SOLUTIONS = "name: Four\nextends: sudoku4\ngivens: 12343412........\n";
const text = (page) => page.inputValue("#yaml");
const board = (page) => page.locator("#preview .cell").allTextContents();
const holds = (page, expected) => page.waitForFunction((expected) => document.getElementById("yaml").value.includes(expected), expected);

async function write(page, yaml, verdict) {
  await shows(page, "#count", /./);
  await page.fill("#yaml", yaml);
  await shows(page, "#count", verdict);
}

async function openDraft(page, name) {
  await button(page, "Drafts").click();
  await page.locator(".shelf li > :first-child", { hasText: name }).first().click();
}

async function downloaded(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await file.path(), "latin1");
}

test("a draft outlasts another start, and goes by its name", async () => {
  await visit(address, {}, async (page) => {
    await write(page, FOUR_SOLUTIONS, "4 solutions");
    await page.locator("#template").press("ArrowDown");
    await page.locator("#template").press("ArrowDown");
    assert.match(await text(page), /^name: Anti-knight/);
    await page.reload();
    await button(page, "Drafts").click();
    assert.equal(await page.locator(".shelf li").count(), 1);
    await page.keyboard.press("Escape");
    await openDraft(page, "Four");
    assert.equal(await text(page), FOUR_SOLUTIONS);
    await page.fill("#draft-name", "For Monday");
    await page.keyboard.press("Enter");
    await page.selectOption("#template", "hexagram");
    await shows(page, "#notice", "“For Monday” is kept under Drafts.");
  });
});

test("two tabs that change one draft each keep their text", async () => {
  await visit(address, {}, async (first, tab) => {
    await write(first, FOUR_SOLUTIONS, "4 solutions");
    const second = await tab();
    await holds(second, "Four");
    await write(first, `${FOUR_SOLUTIONS}# first\n`, "4 solutions");
    await write(second, `${FOUR_SOLUTIONS}# second\n`, "4 solutions");
    await shows(second, "#notice", "Another tab has changed “Four”");
    for (const [page, comment] of [[first, "# first"], [second, "# second"]]) {
      await page.reload();
      await holds(page, comment);
    }
  });
});

test("the draft that the first release kept opens", async () => {
  await visit(address, {}, async (page) => {
    await shows(page, "#count", "288 solutions");
    await page.evaluate((yaml) => [sessionStorage.clear(), localStorage.setItem("xsolve:edited", JSON.stringify(yaml))], FOUR_SOLUTIONS);
    await page.reload();
    await holds(page, FOUR_SOLUTIONS);
  });
});

test("the puzzle is played and printed as it is written, and the page says that it is not unique", async () => {
  await visit(address, {}, async (page) => {
    await write(page, FOUR_SOLUTIONS, "4 solutions");
    assert.equal(await downloaded(page, "Download model"), FOUR_SOLUTIONS);
    assert.ok((await downloaded(page, "Download PDF")).startsWith("%PDF"));
    await shows(page, "#exported", "as it is written, which has several solutions");
    await button(page, "Play it").click();
    await shows(page, "#player h1", "Four");
    assert.equal((await entries(page)).join(""), "12343412");
    assert.match(await status(page), /several solutions/);
  });
});

test("the verdict is never that of an earlier text, and counts are readable", async () => {
  await visit(address, {}, async (page) => {
    await write(page, "extends: killer", /^1 solution$/);
    await page.route("**/api/count*", (route) => route.fulfill({ json: { count: "0", exact: false } }));
    const atOnce = await page.locator("#yaml").evaluate((area) => {
      area.value += "\n";
      area.dispatchEvent(new Event("input"));
      return ["count", "findings"].map((id) => document.getElementById(id).textContent);
    });
    assert.deepEqual(atOnce, ["Checking…", ""]);
    await shows(page, "#count", "Not known yet");
    await page.unrouteAll();
    await write(page, "{symbols: 3, grid: 1x10}", "59,049 solutions");
    await write(page, "{symbols: 3, grid: 1x40}", "About 1.21 × 10¹⁹ solutions");
    assert.equal(await page.textContent("#detail"), "12,157,665,459,056,928,801");
  });
});

test("a long count shows how far it is, and can be stopped", async () => {
  await visit(address, {}, async (page) => {
    await write(page, "{extends: latin, symbols: 12, grid: 12x12}", "At least");
    await button(page, "Search longer").click();
    await shows(page, "#verdict .waiting", /Counting: \d+ s/);
    await button(page, "Stop").click();
    await button(page, "Search longer").waitFor();
    assert.match(await page.textContent("#count"), /^At least/);
  });
});

test("the verdict is above the board and always in view", async () => {
  for (const screen of [PHONE, SIDEWAYS, LAPTOP]) {
    await visit(address, screen, async (page) => {
      await write(page, "extends: killer", /^1 solution$/);
      for (const selector of ["#share", "#rules p >> nth=-1"]) {
        await page.locator(selector).scrollIntoViewIfNeeded();
        await assertInView(page, "#verdict");
      }
      await page.evaluate(() => document.querySelectorAll("html, #aside").forEach((scrolled) => scrolled.scrollTo(0, 0)));
      await assertInView(page, "#preview", "#kind", "#pad .keys");
      const [verdict, preview] = await Promise.all(["#verdict", "#preview"].map((id) => page.locator(id).boundingBox()));
      assert.ok(verdict.y + verdict.height <= preview.y);
    });
  }
});

test("candidates, the solution and clashes are drawn, and one click takes the advice", async () => {
  await visit(address, {}, async (page) => {
    await write(page, FOUR_SOLUTIONS, "4 solutions");
    await shows(page, "#findings", "would make it unique");
    assert.deepEqual((await board(page)).slice(7, 12), ["2", "24", "13", "24", "13"]);
    assert.equal(await page.textContent("#preview .labels"), "r1r2r3r4c1c2c3c4");
    await button(page, "Add these 2 givens").click();
    await shows(page, "#count", /^1 solution$/);
    await button(page, "Remove r1c1=1").click();
    await holds(page, "givens: .234");
    await shows(page, "#findings", "stays unique");
    assert.equal((await board(page)).join(""), xsolve("solve", "-m", "sudoku4", "--format", "line", "--puzzle", (await text(page)).split("givens: ")[1]).split("\t")[0]);

    await write(page, "extends: sudoku4\nrules:\n  - odd: r4c4\n  - thermo: r1c1 r1c2 # rises\ngivens: {r1c2: 1}\n", "No solution");
    await shows(page, "#findings", "These clash");
    assert.deepEqual(await page.locator("#preview .clash").evaluateAll((cells) => cells.map(({ dataset }) => dataset.cell)), ["r1c1", "r1c2"]);
    await page.getByRole("button", { name: /^Remove the thermo/ }).click();
    await shows(page, "#count", "36 solutions");
    assert.equal(await text(page), "extends: sudoku4\nrules:\n  - odd: r4c4\n  # rises\ngivens: {r1c2: 1}\n");
  });
});

test("what is drawn on the board goes into the text, which keeps its comments", async () => {
  const start = "# Mine\nextends: sudoku6 # small\ndefine:\n  falling: {along: a > b, draw: line}\n";
  await visit(address, LAPTOP, async (page) => {
    await write(page, start, "solutions");
    const draw = async (kind, ...drags) => {
      await page.selectOption("#kind", kind);
      for (const cells of drags) await drag(page, ...cells.split(" "));
    };
    await draw("falling", "r1c1 r3c3 r3c4");
    await holds(page, "falling: r");
    await draw("cage", "r6c1 r6c3");
    await page.locator("#clue:focus").waitFor();
    await page.keyboard.type("9\n");
    await holds(page, "cage");
    await draw("pill-arrow", "r5c4 r5c5");
    await shows(page, "#prompt", "part 2 of 2");
    await drag(page, "r4c6", "r2c6");
    await holds(page, "pill");
    await draw("even", "r1c5");
    await holds(page, "even");
    await draw("Erase a rule", "r5c5");
    await page.waitForFunction(() => !document.getElementById("yaml").value.includes("pill"));
    await draw("difference", "r4c1 r4c3");
    await page.locator("#clue:focus").waitFor();
    await page.keyboard.type("1\n");
    await shows(page, "#prompt", "Nothing was changed");

    await draw("Givens", "r2c1");
    for (const key of ["1", "ArrowDown", "2", "ArrowDown", "3", "Backspace"]) await page.keyboard.press(key);
    const rules = "rules:\n  - falling: r1c1 r2c2 r3c3 r3c4\n  - {cage: r6c1 r6c2 r6c3, clue: 9}\n  - even: r1c5\n";
    await page.keyboard.press("Control+z");
    await holds(page, "r4c1: 3");
    await page.keyboard.press("Control+y");
    await holds(page, "r3c1: 2}");
    assert.equal(await text(page), `${start}${rules}givens: {r2c1: 1, r3c1: 2}\n`);
  });
});

test("the text has line numbers, marks a mistake's line, and keeps its indentation", async () => {
  await visit(address, {}, async (page) => {
    await write(page, "extends: sudoku4\nrules:", "288 solutions");
    await page.keyboard.type("\n- thermo: r1c1 r1c3 r1c2\n- thermos: r2c1");
    assert.equal(await text(page), "extends: sudoku4\nrules:\n  - thermo: r1c1 r1c3 r1c2\n  - thermos: r2c1");
    await shows(page, "#error", "model.yaml:4");
    assert.equal(await page.textContent("#lines"), "1\n2\n3\n4");
    const [code, line] = await Promise.all(["#yaml", "#error-line"].map((id) => page.locator(id).boundingBox()));
    assert.equal(Math.floor((line.y - code.y) / line.height), 3);
    await page.keyboard.press("Shift+Tab");
    assert.match(await text(page), /\n- thermos/);
    await write(page, "extends: sudoku4\nrules: [thermo: r1c1 r1c3 r1c2]", "48 solutions");
    await shows(page, "#rules .warning", "its cells do not make a line");
    assert.ok(await page.locator("#error-line").isHidden());
  });
});

test("a file opens as it was saved, and a link goes out and comes back", async () => {
  const yaml = "# 数独\nextends: sudoku4\nrules: [thermo: r1c1 r1c2 r1c3]\n";
  await visit(address, { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await shows(page, "#count", "288 solutions");
    await button(page, "Open…").click();
    const buffer = Buffer.from(`\ufeff${yaml.replaceAll("\n", "\r\n")}`, "utf16le");
    await page.setInputFiles("[type=file]", { name: "saved.yaml", mimeType: "text/plain", buffer });
    await shows(page, "#count", "48 solutions");
    assert.deepEqual([await text(page), await page.inputValue("#draft-name")], [yaml, "saved.yaml"]);
    await button(page, "Copy a link").click();
    await button(page, "SudokuPad").click();
    await shows(page, ".transfer", "The link is copied.");
    await page.keyboard.press("Escape");
    await button(page, "Open…").click();
    await page.fill(".transfer textarea", await page.evaluate(() => navigator.clipboard.readText()));
    await button(page, "Open it").click();
    await holds(page, "name: saved");
    await shows(page, "#count", "48 solutions");
  });
});

test("`--model FILE` opens that file as it is written, also one that extends another", async () => {
  const yaml = "# Keep me\nextends: parent.yaml\ngivens: {r1c1: 1}  # corner\n";
  writeFileSync(join(folder, "parent.yaml"), "{extends: sudoku4, groups: [diagonals]}");
  writeFileSync(join(folder, "other.yaml"), "extends: sudoku4");
  writeFileSync(join(folder, "child.yaml"), yaml);
  await visit(await serve("-m", "child.yaml"), {}, async (page) => {
    await shows(page, "#count", "12 solutions");
    assert.equal(await text(page), yaml);
    await page.getByRole("link", { name: "Play" }).click();
    await shows(page, ".status", "several solutions");
    assert.equal((await entries(page)).join(""), "1");
    await page.getByRole("link", { name: "Edit a model" }).click();
    await write(page, "extends: other.yaml", "Mistake on line 1");
    writeFileSync(join(folder, "child.yaml"), `${yaml}# saved again\n`);
    await page.reload();
    await holds(page, "# saved again");
  });
});

test("text that was typed over comes back after a reload", async () => {
  await visit(address, {}, async (page) => {
    await write(page, FOUR_SOLUTIONS, "4 solutions");
    await write(page, "x", "Mistake");
    await button(page, "Play it").click();
    await shows(page, "#exported", "That did not work");
    await button(page, "Undo").click();
    await holds(page, FOUR_SOLUTIONS);
    assert.equal(await page.textContent("#exported"), "");
    await button(page, "Redo").click();
    await shows(page, "#count", "Mistake");
    await page.reload();
    await button(page, "Undo").click();
    await holds(page, FOUR_SOLUTIONS);
  });
});

test("the advice says when a line has more places than clash, and offers none that is inherited", async () => {
  const givens = "givens: {r1c2: 2, r3c3: 2}";
  await visit(address, {}, async (page) => {
    const advice = async (yaml) => {
      await write(page, yaml, "No solution");
      await shows(page, "#findings", "These clash");
      return (await page.locator("#findings button").allTextContents()).slice(2);
    };
    assert.deepEqual(await advice(`extends: sudoku4\nrules: [{every: knight, holds: a != b}]\n${givens}`), ["Remove its line, in all 24 places"]);
    assert.deepEqual(await advice("extends: anti-knight\ngivens: {r3c5: 2, r4c7: 2}"), []);
  });
});

test("going back along a line takes cells off it, and coming round closes it", async () => {
  await visit(address, LAPTOP, async (page) => {
    await write(page, "extends: sudoku6\n", "solutions");
    await page.selectOption("#kind", "parity");
    await drag(page, "r3c1", "r3c4", "r3c2");
    await holds(page, "parity: r3c1 r3c2\n");
    await drag(page, "r5c5", "r5c6", "r6c6", "r6c5", "r5c5");
    await holds(page, "parity: r5c5 r5c6 r6c6 r6c5 r5c5\n");
    await page.selectOption("#kind", "whisper");
    await page.fill("#clue", "3");
    await drag(page, "r1c1", "r1c2");
    await holds(page, "{whisper: r1c1 r1c2, clue: 3}");
  });
});

test("a drag keeps its order if the board is drawn anew under it, and keys go to the clue that is asked for", async () => {
  await visit(address, LAPTOP, async (page) => {
    await write(page, "extends: hexagram\n", "48 solutions");
    await page.selectOption("#kind", "thermo");
    const move = async (name) => page.mouse.move(...(await middleOf(page, name)));
    await move("r1c4");
    await page.mouse.down();
    await move("r2c3");
    await write(page, "extends: hexagram\nname: Star\n", "48 solutions");
    await move("r3c2");
    await page.mouse.up();
    await holds(page, "thermo: a c f\n");

    await page.selectOption("#kind", "sum");
    await drag(page, "r4c1", "r4c7");
    assert.ok(await page.locator("#pad .keys").isHidden());
    await page.locator("#preview").focus();
    await page.keyboard.type("10\n");
    await holds(page, "{sum: h i j k, clue: 10}");
    assert.doesNotMatch(await text(page), /givens/);
    await page.selectOption("#kind", "sandwich");
    await shows(page, "#prompt", "from the clue's side: the values between the low crust and the high crust add up to the clue.");
  });
});
