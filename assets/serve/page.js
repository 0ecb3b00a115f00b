// Finds the page's elements, and keeps what belongs to one tab.

/**
 * @template {HTMLElement} [Found=HTMLElement]
 * @param {string} id
 * @param {new () => Found} [type]
 * @returns {Found}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {Found} */ (found);
}

/**
 * @param {string} id A button's.
 * @param {() => unknown} action
 * @returns {void}
 */
export function onClick(id, action) {
  byId(id).addEventListener("click", () => action());
}

/**
 * @param {Offered} first The model that the server was started with.
 * @returns {string} What tells this start from one with another model.
 */
export function startOf({ yaml, symbols }) {
  return yaml + (symbols ?? "");
}

/**
 * What a tab has open, which outlasts a reload but not a start of the server with another model.
 * @template Item
 */
export class TabMemory {
  /**
   * @param {string} name
   * @param {Offered} first
   */
  constructor(name, first) {
    this.key = `xsolve:${name}`;
    this.start = startOf(first);
  }

  /** @returns {Item | undefined} */
  recall() {
    try {
      const kept = JSON.parse(sessionStorage.getItem(this.key) ?? "null");
      return kept?.start === this.start ? kept.item : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {Item} item */
  keep(item) {
    try {
      sessionStorage.setItem(this.key, JSON.stringify({ start: this.start, item }));
    } catch {
      // Then a reload opens the latest item on the shelf.
    }
  }
}
