// Says how many solutions the model has, and has the doctor look at it. What it says is never of an earlier text.

import { Line, guarded } from "./api.js";
import { inWords } from "./numbers.js";
import { byId, onClick } from "./page.js";
import { waitFor } from "./waiting.js";

/** @typedef {"checking" | "error" | "template" | "unique" | "multiple" | "none" | "unknown"} State */

export class Verdict {
  /** @param {(checked: Checked) => void} examined */
  constructor(examined) {
    this.examined = examined;
    this.line = new Line();
    /** @type {Source | undefined} */
    this.source = undefined;
    /** @type {Counted} The best that is known. */
    this.counted = { count: "0", exact: false };
    onClick("longer", () => this.source && this.search(this.source, true));
  }

  /**
   * Stops any work, and says something else.
   * @param {State} state
   * @param {string} headline
   * @param {string} detail
   */
  reset(state, headline, detail = "") {
    this.line.restart();
    this.counted = { count: "0", exact: false };
    byId("longer").hidden = true;
    this.say(state, headline, detail);
  }

  /**
   * @param {State} state
   * @param {string} headline
   * @param {string} detail
   */
  say(state, headline, detail) {
    byId("verdict").dataset.state = state;
    byId("count").textContent = headline;
    byId("detail").textContent = detail;
  }

  /** @returns {State} By the count so far. */
  state() {
    const { count, exact } = this.counted;
    if (count !== "0" && count !== "1") return "multiple";
    return !exact ? "unknown" : count === "1" ? "unique" : "none";
  }

  /** @param {Counted} counted It is shown, unless an earlier search got further. */
  learn(counted) {
    if (counted.exact || BigInt(counted.count) > BigInt(this.counted.count)) this.counted = counted;
    const { headline, digits } = inWords(this.counted);
    this.say(this.state(), headline, digits);
  }

  /**
   * First whether it is unique, which matters most and is the quickest; then the count, and then the findings.
   * @param {Source} source
   * @param {boolean} patient Whether the user has asked to wait.
   */
  async search(source, patient) {
    const signal = this.line.restart();
    this.source = source;
    byId("longer").hidden = true;
    const stop = () => {
      this.line.restart();
      this.learn(this.counted);
      byId("longer").hidden = false;
    };
    await guarded((message) => this.say(this.state(), inWords(this.counted).headline, message), async () => {
      const bar = byId("verdict");
      if (this.state() === "unknown") {
        this.learn(await waitFor(bar, "Solving", "count", { ...source, limit: 2, patient: true }, signal, stop));
      }
      if (this.state() === "unknown") {
        byId("detail").textContent = "The search ran out of time. `xsolve count` has no such limit.";
        return;
      }
      const checked = await waitFor(bar, "Examining", "check", { ...source, patient }, signal, stop);
      this.examined(checked);
      if (checked.level) byId("detail").textContent = `Level: ${checked.level}`;
      if (!this.counted.exact) this.learn(await waitFor(bar, "Counting", "count", { ...source, patient }, signal, stop));
      byId("longer").hidden = patient || (checked.complete && this.counted.exact);
    });
  }
}
