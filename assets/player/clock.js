// The time spent on a puzzle. It runs while the puzzle is in view and not yet solved.

import * as storage from "./storage.js";

const SECOND_MS = 1000;

export class Clock {
  /**
   * @param {HTMLElement} face
   * @param {() => boolean} isRunning
   */
  constructor(face, isRunning) {
    this.face = face;
    this.key = "";
    setInterval(() => isRunning() && !document.hidden && this.tick(), SECOND_MS);
  }

  /** @param {Puzzle} puzzle */
  open(puzzle) {
    this.key = timeKey(puzzle);
    this.show();
  }

  /** @returns {{seconds: number, at: number}} `at` is when the last second was counted. */
  read() {
    return storage.read(this.key) ?? { seconds: 0, at: 0 };
  }

  tick() {
    const { seconds, at } = this.read();
    // Another window on this puzzle may just have counted this second. A timer's own beat is a little uneven.
    const isDue = Math.abs(Date.now() - at) > 0.9 * SECOND_MS;
    if (isDue) storage.write(this.key, { seconds: seconds + 1, at: Date.now() });
    this.show();
  }

  reset() {
    storage.forget(this.key);
    this.show();
  }

  /** @returns {string} Such as 4:05 or 1:04:05. */
  text() {
    const { seconds } = this.read();
    const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
    const parts = [...(hours > 0 ? [hours] : []), minutes, seconds % 60];
    return parts.map((part, place) => String(part).padStart(place > 0 ? 2 : 1, "0")).join(":");
  }

  show() {
    this.face.textContent = this.text();
  }
}

/**
 * @param {Puzzle} puzzle
 * @returns {string} Where its time is stored.
 */
export function timeKey({ key }) {
  return `time:${key}`;
}
