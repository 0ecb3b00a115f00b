// Turns keys into symbols. A key may complete a longer symbol, as e does after H.

/** Keys this close together may be one symbol. */
const PAUSE_MS = 800;

/**
 * @param {Sign[]} symbols
 * @returns {boolean} Whether a symbol's place among them may be typed for it, as none is a number.
 */
export function hasShortcuts(symbols) {
  return !symbols.some(({ text }) => /^[0-9]/.test(text));
}

/**
 * @param {Sign[]} symbols
 * @param {string} typed
 * @returns {number | undefined} The symbol that it spells or else starts, in its own letter case if there is one.
 */
function meant(symbols, typed) {
  const names = symbols.map(({ text }) => text);
  const spellings = [
    { names, text: typed },
    { names: names.map((name) => name.toLowerCase()), text: typed.toLowerCase() },
    { names: hasShortcuts(symbols) ? names.map((_, place) => String(place + 1)) : [], text: typed },
  ];
  const whole = spellings.map(({ names, text }) => names.indexOf(text));
  const started = spellings.map(({ names, text }) => names.findIndex((name) => name.startsWith(text)));
  return [...whole, ...started].find((place) => place >= 0);
}

export class Speller {
  constructor() {
    this.typed = "";
    this.at = 0;
  }

  /** The next key starts a new symbol. */
  reset() {
    this.typed = "";
  }

  /**
   * @param {Sign[]} symbols
   * @param {string} key
   * @returns {{symbol: number, isLonger: boolean} | undefined} If it is longer, it replaces what the earlier keys meant.
   */
  take(symbols, key) {
    if ([...key].length !== 1) return undefined;
    const isRecent = this.typed !== "" && Date.now() - this.at < PAUSE_MS;
    for (const text of isRecent ? [this.typed + key, key] : [key]) {
      const symbol = meant(symbols, text);
      if (symbol === undefined) continue;
      [this.typed, this.at] = [text, Date.now()];
      return { symbol, isLonger: text !== key };
    }
    return undefined;
  }
}
