// What the keys and the pointer do in the player.

import { Stroke, paintedAt } from "./brush.js";
import { cellsOf } from "./planes.js";
import { followPointer } from "./pointer.js";

/** @import { Player } from "./player.js" */
/** @import { Drag } from "./pointer.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Player} player
 * @returns {void}
 */
export function listen(player) {
  followPointer(player.frame, () => player.table?.view, (cell, event) => {
    return player.table ? pressed(player, player.table, cell, event) : { enter() {} };
  });
  document.addEventListener("keydown", (event) => {
    const isForUs = player.isInView() && !document.querySelector("dialog[open]") && !isOn(event, "input, textarea, select");
    if (isForUs && player.table && used(player, player.table, event)) event.preventDefault();
  });
  // After a click on a button the keys belong to the board again. After Enter they stay with the button.
  player.root.addEventListener("click", (event) => {
    if (!isOn(event, "button")) return;
    player.speller.reset();
    if (event.detail > 0) player.focus();
  }, { capture: true });
}

/** @type {(event: Event, selector: string) => boolean} */
const isOn = ({ target }, selector) => target instanceof Element && target.closest(selector) !== null;

/**
 * @param {Player} player
 * @param {Table} table
 * @param {number} under The cell that was pressed, whichever layer is chosen.
 * @param {PointerEvent} event
 * @returns {Drag}
 */
function pressed(player, { game, selection }, under, { shiftKey, ctrlKey, metaKey }) {
  const start = selection.over(under);
  const layer = paintedAt(game.board, start);
  if (!layer && (shiftKey || ctrlKey || metaKey || player.picksSeveral)) selection.toggle(start);
  else selection.choose(start);
  player.moved();
  if (!layer) {
    return {
      enter(cell) {
        selection.add(selection.over(cell));
        player.moved();
      },
    };
  }
  const stroke = new Stroke(game, layer, start);
  // On regions, a click only selects.
  if (layer.rest !== null) player.changed(stroke.paint(start));
  return {
    enter(cell) {
      if (paintedAt(game.board, selection.over(cell)) !== layer) return;
      selection.choose(selection.over(cell));
      player.changed(stroke.paint(selection.cursor));
    },
  };
}

/**
 * @param {Player} player
 * @param {Table} table
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key means something.
 */
function used(player, table, event) {
  const { key, ctrlKey, metaKey, altKey } = event;
  const { selection, view } = table;
  // AltGr, which some keyboards need for symbols, comes as Ctrl with Alt.
  if ((ctrlKey && !altKey) || metaKey) return commanded(player, table, event);
  if (altKey && !ctrlKey && key.startsWith("Arrow")) return false;
  if (selection.move(event) || (key === "Enter" && !isOn(event, "button, a") && selection.nextLayer())) {
    player.moved();
    view.cells[selection.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });
  } else if (key === "Backspace" || key === "Delete") {
    player.erase();
  } else if (key === " " && !isOn(event, "button")) {
    player.togglePencil();
  } else if (key === "Escape") {
    selection.choose(selection.cursor);
    player.tutor.close();
    player.moved();
  } else {
    return player.type(key);
  }
  return true;
}

/**
 * @param {Player} player
 * @param {Table} table
 * @param {KeyboardEvent} event It has Ctrl or Cmd.
 * @returns {boolean} Whether the key means something.
 */
function commanded(player, { selection }, { key, shiftKey }) {
  const letter = key.toLowerCase();
  if (letter === "y" || (letter === "z" && shiftKey)) {
    player.replay("redo");
  } else if (letter === "z") {
    player.replay("undo");
  } else if (letter === "a") {
    cellsOf(selection.plane()).forEach((cell) => selection.cells.add(cell));
    player.moved();
  } else {
    return false;
  }
  return true;
}
