// Gives hints one step at a time, and each in three stages. A hint stays until it is used, needless or closed.

import { button, element } from "./dom.js";
import { Hint } from "./hint.js";
import { iconButton } from "./icons.js";
import * as storage from "./storage.js";
import { answer, whereToLook, why } from "./telling.js";
import { isEnglish, words } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Peers } from "./peers.js" */

/**
 * Steps that lead on from the givens or from the entries. `ending` says why there are no more.
 * @typedef {(game: Game) => Promise<{steps: Step[], ending: string}>} Reasoner
 */

export class Tutor {
  /**
   * @param {HTMLElement} parent
   * @param {() => void} goOn Is asked for the next stage.
   * @param {() => void} closed
   */
  constructor(parent, goOn, closed) {
    this.panel = element(parent, "div", { class: "hint", hidden: "" });
    const content = element(this.panel, "p", { "aria-live": "polite", tabindex: -1 });
    this.technique = element(content, "b");
    this.text = element(content, "span");
    this.next = button(this.panel, "", goOn, { class: "primary" });
    iconButton(this.panel, "close", words("Close the hint"), () => {
      this.close();
      closed();
    });
    /** @type {Hint | undefined} */
    this.hint = undefined;
  }

  /**
   * Starts on the first step that is still of use.
   * @param {Step[]} steps
   * @param {Game} game
   * @param {Peers} peers
   * @returns {Hint | undefined}
   */
  start(steps, game, peers) {
    /** @type {string[]} Marks alone do not show that the player knows a step, as they may be incomplete. */
    const shown = storage.read(shownKey(game.puzzle)) ?? [];
    this.hint = undefined;
    for (const step of steps) {
      const hint = new Hint(step, game, peers);
      if (hint.isSpent() || (shown.includes(hint.id) && hint.isPencilled())) continue;
      storage.write(shownKey(game.puzzle), [...new Set([...shown, hint.id])]);
      this.hint = hint;
      break;
    }
    this.show();
    return this.hint;
  }

  /** @returns {Hint | undefined} The hint, once all of it has been told and it is to be applied. */
  advance() {
    const { hint } = this;
    if (hint?.stage === "answer") {
      this.close();
      return hint;
    }
    if (hint) hint.stage = hint.stage === "where" ? "why" : "answer";
    this.show();
    return undefined;
  }

  close() {
    this.hint = undefined;
    this.show();
  }

  show() {
    const { hint } = this;
    this.panel.hidden = !hint;
    if (!hint) return;
    const { step, stage, game } = hint;
    const stages = {
      where: [whereToLook(game.board, hint.area()), words("Why?")],
      why: [why(game.board, step), words("Answer")],
      answer: [answer(game.board, step), words("Apply")],
    };
    [this.text.textContent, this.next.textContent] = stages[stage];
    this.technique.textContent = stage === "why" && isEnglish() ? `${step.technique}: ` : "";
    this.text.parentElement?.scrollTo(0, 0);
  }
}

/**
 * @param {Puzzle} puzzle
 * @returns {string} Where the steps that have been shown for it are stored.
 */
export function shownKey({ key }) {
  return `shown:${key}`;
}
