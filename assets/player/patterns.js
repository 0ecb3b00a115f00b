// Whether values fit a pattern, by following every way in which they might. In a word, null is the end of a part.

/**
 * @param {Regex | Machine} root
 * @param {Value[]} word
 * @returns {boolean}
 */
export function fitsPattern(root, word) {
  if (root.kind !== "Machine") return new Matcher(word).ends(root, 0).includes(word.length);
  let states = new Set(root.starts);
  for (const value of word) {
    const taken = root.moves.filter(([from, atom]) => states.has(from) && fitsAtom(atom, value));
    states = new Set(taken.map(([, , to]) => to));
  }
  return root.accepting.some((state) => states.has(state));
}

/**
 * @param {Atom} atom
 * @param {Value} value
 * @returns {boolean}
 */
function fitsAtom(atom, value) {
  if (atom.kind === "Boundary" || value === null) return atom.kind === "Boundary" && value === null;
  return atom.ranges.some(([low, high]) => BigInt(low) <= value && value <= BigInt(high)) !== atom.negated;
}

class Matcher {
  /** @param {Value[]} word */
  constructor(word) {
    this.word = word;
    /**
     * Without it, nested repeats would take exponential time.
     * @type {Map<Regex, number[][]>}
     */
    this.known = new Map();
  }

  /**
   * @param {Regex} regex
   * @param {number} start
   * @returns {number[]} Where a match that starts there can end.
   */
  ends(regex, start) {
    const byStart = this.known.get(regex) ?? [];
    this.known.set(regex, byStart);
    return (byStart[start] ??= [...new Set(this.follow(regex, start))]);
  }

  /**
   * @param {Regex} regex
   * @param {number[]} starts
   * @returns {number[]}
   */
  after(regex, starts) {
    return [...new Set(starts.flatMap((start) => this.ends(regex, start)))];
  }

  /**
   * @param {Regex} regex
   * @param {number} start
   * @returns {number[]}
   */
  follow(regex, start) {
    switch (regex.kind) {
      case "Sequence":
        return regex.items.reduce((starts, item) => this.after(item, starts), [start]);
      case "Either":
        return regex.items.flatMap((item) => this.ends(item, start));
      case "Repeat": {
        let newest = [start];
        for (let times = 0; times < regex.least; times++) newest = this.after(regex.inner, newest);
        const all = [...newest];
        for (let times = regex.least; newest.length > 0 && times !== regex.most; times++) {
          newest = this.after(regex.inner, newest).filter((end) => !all.includes(end));
          all.push(...newest);
        }
        return all;
      }
      default:
        return start < this.word.length && fitsAtom(regex, this.word[start]) ? [start + 1] : [];
    }
  }
}
