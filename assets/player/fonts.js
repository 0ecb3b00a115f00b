// Gives the page the fonts that came with its boards. Chromium refuses a style sheet's on a machine that has none.

/** @type {Set<string>} */
const added = new Set();

/**
 * @param {Font[]} fonts
 * @returns {void}
 */
export function addFonts(fonts) {
  for (const { family, weight, base64, unicodeRange } of fonts.filter(({ base64 }) => !added.has(base64))) {
    added.add(base64);
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const face = new FontFace(family, bytes, { weight, unicodeRange });
    // A browser that refuses the font's format goes on to the next family.
    face.loaded.catch(() => {});
    document.fonts.add(face);
  }
}
