// The browser's local storage, which all tabs share. Nothing is cached, so each tab sees what the others wrote.

const PREFIX = "xsolve:";

/**
 * What could not be stored, as storage is full or forbidden. It lasts until the page is closed.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/**
 * @param {string} key
 * @returns {any} null if there is nothing under it.
 */
export function read(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {boolean} Whether it will outlast the page.
 */
export function write(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}

/**
 * @param {string} key
 * @returns {void}
 */
export function forget(key) {
  unsaved.delete(key);
  if (storedKeys().includes(key)) localStorage.removeItem(PREFIX + key);
}

/** @returns {string[]} */
function storedKeys() {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

/**
 * @param {string} start
 * @returns {string[]} The keys that start so.
 */
export function keys(start) {
  return [...new Set([...storedKeys(), ...unsaved.keys()])].filter((key) => key.startsWith(start));
}

/**
 * @param {(key: string) => void} notice Hears of each key that another tab writes.
 * @returns {void}
 */
export function watch(notice) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && notice(key.slice(PREFIX.length)));
}
