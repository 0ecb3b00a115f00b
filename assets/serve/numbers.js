// Counts, as people read them.

/** A count with more digits is given as a power of ten. */
const MOST_DIGITS = 15;

/**
 * @param {string} count
 * @returns {string} Such as 28,200,960.
 */
function grouped(count) {
  return BigInt(count).toLocaleString("en");
}

/**
 * @param {Counted} counted
 * @returns {{headline: string, digits: string}} `digits` has all of a count that the headline rounds.
 */
export function inWords({ count, exact }) {
  if (count === "0") return { headline: exact ? "No solution" : "Not known yet", digits: "" };
  const noun = count === "1" ? "solution" : "solutions";
  if (count.length <= MOST_DIGITS) return { headline: `${exact ? "" : "At least "}${grouped(count)} ${noun}`, digits: "" };
  const power = [...String(count.length - 1)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
  // The digits are cut and not rounded, so that "at least" stays true.
  const headline = `${exact ? "About" : "At least"} ${count[0]}.${count.slice(1, 3)} × 10${power} ${noun}`;
  return { headline, digits: exact ? grouped(count) : "" };
}
