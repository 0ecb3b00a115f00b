// What stands above the board: the title, the way to the other puzzles, and the timer.

import { element } from "./dom.js";
import { iconButton } from "./icons.js";
import { words } from "./words.js";

export class Header {
  /**
   * @param {HTMLElement} parent
   * @param {(by: number) => void} turn Goes to a neighbouring puzzle.
   */
  constructor(parent, turn) {
    this.bar = element(parent, "header");
    const titles = element(this.bar, "div", { class: "titles" });
    this.title = element(titles, "h1");
    const line = element(titles, "p");
    this.timer = element(line, "span", { class: "timer", role: "timer" });
    this.caption = element(line, "span", { class: "caption" });
    this.pager = element(this.bar, "div", { class: "pager" });
    this.previous = iconButton(this.pager, "previous", words("Previous puzzle"), () => turn(-1));
    this.place = element(this.pager, "span");
    this.next = iconButton(this.pager, "next", words("Next puzzle"), () => turn(1));
  }

  /**
   * @param {Data} data
   * @param {number} index
   */
  show({ boards, puzzles }, index) {
    const { board, caption } = puzzles[index];
    this.title.textContent = this.title.title = boards[board].title;
    this.caption.textContent = this.caption.title = caption;
    this.place.textContent = words("{number} of {count}", { number: index + 1, count: puzzles.length });
    this.pager.hidden = puzzles.length === 1;
    this.previous.disabled = index === 0;
    this.next.disabled = index + 1 === puzzles.length;
  }
}
