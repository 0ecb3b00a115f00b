// Shows that long work is under way, how far it is, and a way to stop it.

import { button, element } from "../player/dom.js";
import { ask, progress } from "./api.js";

/** Quicker work shows nothing, or the page would flicker at each key. */
const EVERY_MS = 500;

/**
 * Asks the server, and meanwhile shows the progress at the end of `parent`.
 * @template {keyof Replies} Route
 * @param {HTMLElement} parent
 * @param {string} doing
 * @param {Route} route
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {() => void} stop It aborts the signal.
 * @returns {Promise<Replies[Route]>}
 */
export async function waitFor(parent, doing, route, request, signal, stop) {
  const [ticket] = crypto.getRandomValues(new Uint32Array(1));
  const started = Date.now();
  const box = element(parent, "div", { class: "waiting", hidden: "" });
  const [bar, text] = [element(box, "progress", { "aria-label": doing }), element(box, "span", {}, `${doing}…`)];
  button(box, "Stop", stop);
  const timer = setInterval(async () => {
    box.hidden = false;
    const report = await progress(ticket).catch(() => null);
    text.textContent = `${doing}: ${Math.round((Date.now() - started) / 1000)} s`;
    if (report?.fraction) bar.value = report.fraction;
  }, EVERY_MS);
  try {
    return await ask(route, request, signal, ticket);
  } finally {
    clearInterval(timer);
    box.remove();
  }
}
