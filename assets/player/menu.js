// The tools that are seldom needed or that spoil a game, and the settings.

import { brushHelp, paintedAt } from "./brush.js";
import { askFirst, passingDialog } from "./dialogs.js";
import { button, element, press } from "./dom.js";
import * as moves from "./moves.js";
import { overlaysOf } from "./planes.js";
import * as settings from "./settings.js";
import { hasShortcuts } from "./speller.js";
import { words } from "./words.js";

/** @import { Player } from "./player.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Player} player
 * @param {Table} table
 * @returns {void}
 */
export function showMenu(player, table) {
  const { game, peers, selection } = table;
  const menu = passingDialog(words("More"), "menu");
  menu.addEventListener("close", () => document.querySelector("dialog[open]") ?? player.focus());
  /** @type {(actions: [name: string, action: () => void][]) => void} */
  const offer = (actions) => {
    const row = element(menu, "div", { class: "row" });
    for (const [name, action] of actions) {
      button(row, name, () => {
        menu.close();
        action();
      });
    }
  };
  offer([
    [words("Fill pencil marks"), () => player.move(moves.allMarks(game, peers))],
    [words("Clear pencil marks"), () => player.move(moves.noMarks(game))],
  ]);
  const revealAll = () => player.move(moves.revelation(game, game.cells, "all"));
  if (game.puzzle.solution) {
    offer([
      [words("Reveal cell"), () => player.move(moves.revelation(game, [selection.cursor], "cell"))],
      [words("Reveal all"), () => askFirst(words("Show the whole solution?"), words("Show it"), revealAll)],
    ]);
  }
  offer([
    [words("Rules"), () => player.notes.scrollIntoView({ behavior: "smooth", block: "nearest" })],
    [words("Restart"), () => player.restart()],
  ]);
  const isOnlyPuzzle = player.printer.count() === 1;
  offer([
    [words("Print with my entries"), () => player.printer.print(false)],
    [isOnlyPuzzle ? words("Print a blank copy") : words("Print all puzzles blank"), () => player.printer.print(true)],
  ]);
  offerSettings(element(menu, "div", { class: "settings" }), player);
  element(menu, "p", { class: "help" }, help(table));
}

/**
 * @param {HTMLElement} parent
 * @param {Player} player
 * @returns {void}
 */
function offerSettings(parent, player) {
  /** @type {[settings.Setting, string][]} */
  const all = [
    ["highlights", words("Highlight peers and like symbols")],
    ["tidies", words("Remove pencil marks as I go")],
    ["timer", words("Show the timer")],
    ["dark", words("Dark theme")],
  ];
  for (const [setting, name] of all) {
    const toggle = button(parent, name, () => {
      settings.toggle(setting);
      press(toggle, settings.isOn(setting));
      player.paint();
    });
    press(toggle, settings.isOn(setting));
  }
}

/**
 * @param {Table} table
 * @returns {string}
 */
function help({ game: { board }, selection }) {
  const sentences = [
    words("Arrow keys move. To choose several cells, drag, or hold Shift or Ctrl."),
    hasShortcuts(selection.plane().symbols) && words("Type a symbol, or its place among the symbols."),
    words("Space switches the pencil, Backspace erases, Ctrl+Z undoes and Ctrl+Y redoes."),
    overlaysOf(board).length > 0 && words("Enter goes to the next layer."),
    brushHelp(paintedAt(board, selection.cursor)),
  ];
  return sentences.filter(Boolean).join(" ");
}
