// Games or drafts in the browser's storage. Each has a key of its own, so that two tabs never write over each other's.

import { passingDialog } from "../player/dialogs.js";
import { button, element } from "../player/dom.js";
import * as storage from "../player/storage.js";

/** What is deleted can be restored for this long. */
const KEPT_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;

/** @typedef {{id: string, name: string, touched: number, deleted?: number}} Shelved */

/** @template {Shelved} Item */
export class Shelf {
  /**
   * @param {string} noun
   * @param {(item: Item) => void} [purged] Hears of each that is gone for good.
   */
  constructor(noun, purged) {
    this.noun = noun;
    for (const item of this.all().filter(({ deleted }) => deleted && Date.now() - deleted > KEPT_DAYS * DAY_MS)) {
      storage.forget(`${noun}:${item.id}`);
      purged?.(item);
    }
  }

  /**
   * @param {string} id
   * @returns {Item | null}
   */
  get(id) {
    return storage.read(`${this.noun}:${id}`);
  }

  /**
   * @param {Item} item
   * @returns {boolean} Whether it will outlast the page.
   */
  put(item) {
    return storage.write(`${this.noun}:${item.id}`, item);
  }

  /** @returns {Item[]} The latest first, deleted ones too. */
  all() {
    const items = storage.keys(`${this.noun}:`).flatMap((key) => storage.read(key) ?? []);
    return items.sort((a, b) => b.touched - a.touched);
  }

  /**
   * Lists the items in a dialog.
   * @param {string} title
   * @param {(item: Item) => string} describe
   * @param {(item: Item) => void} open
   */
  browse(title, describe, open) {
    const dialog = passingDialog(title, "shelf");
    const [list, items] = [element(dialog, "ul"), this.all()];
    const about = items.length > 0 ? `A deleted ${this.noun} can be restored for ${KEPT_DAYS} days.` : `Each ${this.noun} that you work on is kept here.`;
    element(dialog, "p", { class: "help" }, about);
    for (const item of items.sort((a, b) => Number(Boolean(a.deleted)) - Number(Boolean(b.deleted)))) {
      const row = element(list, "li");
      const opener = button(row, item.name, () => {
        dialog.close();
        open(this.get(item.id) ?? item);
      });
      const when = new Date(item.touched).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
      element(opener, "small", {}, `${describe(item)} · ${when}`);
      const show = () => {
        opener.disabled = Boolean(this.get(item.id)?.deleted);
        deleter.textContent = opener.disabled ? "Restore" : "Delete";
        deleter.ariaLabel = `${deleter.textContent} ${item.name}`;
      };
      const deleter = button(row, "", () => {
        this.put({ ...(this.get(item.id) ?? item), deleted: opener.disabled ? undefined : Date.now() });
        show();
      });
      show();
    }
  }
}
