// The page's fixed words, in the language of its book. assets/languages has each phrase under its English text.

/** @type {Map<string, string>} */
let translations = new Map();
let language = "en";

/**
 * @param {Pick<Data, "language" | "words">} data
 * @returns {void}
 */
export function speak(data) {
  language = data.language;
  translations = new Map(Object.entries(data.words));
}

/** @returns {boolean} Whether the engine's own sentences, which are English, suit the page. */
export function isEnglish() {
  return language.split("-")[0] === "en";
}

/**
 * @param {string} phrase Written out in the call, where the test of the languages finds it.
 * @param {Record<string, string | number>} values What takes the place of each `{name}`.
 * @returns {string}
 */
export function words(phrase, values = {}) {
  return (translations.get(phrase) ?? phrase).replace(/\{(\w+)\}/g, (gap, name) => String(values[name] ?? gap));
}
