// The player's preferences, which hold for every page, and the theme.

import * as storage from "./storage.js";

const DARK_SYSTEM = matchMedia("(prefers-color-scheme: dark)");

/** @typedef {"dark" | "highlights" | "tidies" | "timer"} Setting */

/**
 * @param {Setting} setting
 * @returns {boolean} The theme follows the system's until it is chosen, and all else starts on.
 */
export function isOn(setting) {
  return storage.read("settings")?.[setting] ?? (setting !== "dark" || DARK_SYSTEM.matches);
}

/**
 * @param {Setting} setting
 * @returns {void}
 */
export function toggle(setting) {
  storage.write("settings", { ...storage.read("settings"), [setting]: !isOn(setting) });
  showTheme();
}

function showTheme() {
  document.documentElement.dataset.theme = isOn("dark") ? "dark" : "light";
}

/** Sets the page's theme, now and whenever the system or another tab changes it. */
export function followTheme() {
  showTheme();
  DARK_SYSTEM.addEventListener("change", showTheme);
  storage.watch((key) => key === "settings" && showTheme());
}
