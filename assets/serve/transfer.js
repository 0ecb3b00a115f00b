// Puzzles into the editor and out of it: files, links and downloads.

import { passingDialog } from "../player/dialogs.js";
import { button, element } from "../player/dom.js";
import { Line, ask, guarded } from "./api.js";
import { waitFor } from "./waiting.js";

/** Long enough for the browser to have started on the download. */
const DOWNLOAD_MS = 60000;

/** In base 64, this is about all that a request may hold. */
const MOST_BYTES = 750000;

/** @typedef {(name: string, file: string | null, opened: Replies["open"]) => void} Adopt */

/**
 * @param {string} name
 * @param {Blob} blob
 * @returns {void}
 */
export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * The server decodes the bytes, as it does those of any model's file.
 * @param {Blob} blob
 * @param {string | null} file
 * @returns {Promise<Replies["open"]>}
 */
async function opened(blob, file) {
  if (blob.size > MOST_BYTES) throw "The page opens files of up to 750 kB; use the command line.";
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return ask("open", { file, bytes: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) });
}

/**
 * Asks for a file or a link.
 * @param {Adopt} adopt
 * @returns {void}
 */
export function offerToOpen(adopt) {
  const dialog = passingDialog("Open", "transfer");
  const picker = element(dialog, "input", { type: "file", hidden: "" });
  button(dialog, "Choose a file…", () => picker.click());
  const about = "Or paste a link to f-puzzles, SudokuPad or ISS, a game ID, a sudoku or a model";
  const pasted = element(dialog, "textarea", { "aria-label": about, placeholder: about, spellcheck: false });
  /** @type {(blob: Blob, file: string | null) => Promise<void>} */
  const open = (blob, file) =>
    guarded((message) => (fault.textContent = message), async () => {
      const reply = await opened(blob, file);
      dialog.close();
      adopt(file ?? "Pasted puzzle", file, reply);
    });
  button(dialog, "Open it", () => pasted.value.trim() && open(new Blob([pasted.value]), null), { class: "primary" });
  const fault = element(dialog, "p", { class: "fault", role: "alert" });
  picker.addEventListener("change", () => picker.files?.[0] && open(picker.files[0], picker.files[0].name));
}

/**
 * Makes a link to the puzzle, shows it and copies it.
 * @param {Source} source
 * @returns {void}
 */
export function offerLinks(source) {
  const dialog = passingDialog("Copy a link", "transfer");
  const row = element(dialog, "div", { class: "row" });
  const shown = element(dialog, "textarea", { readonly: "", hidden: "", "aria-label": "The link" });
  const remark = element(dialog, "p", { role: "status" });
  const line = new Line();
  dialog.addEventListener("close", () => line.restart());
  /** @type {(to: string) => Promise<void>} */
  const copy = async (to) => {
    [shown.hidden, remark.textContent] = [true, ""];
    const { link, warnings, hasSolution } = await waitFor(dialog, "Solving", "link", { ...source, to }, line.restart(), () => line.restart());
    [shown.hidden, shown.value] = [false, link];
    shown.select();
    const copied = await navigator.clipboard.writeText(link).then(() => "The link is copied.", () => "Copy the link from here.");
    const lack = hasSolution ? [] : ["It holds no solution, since the puzzle is not proved unique."];
    remark.textContent = [copied, ...lack, ...warnings.map((warning) => `Warning: ${warning}.`)].join(" ");
  };
  for (const [name, to] of [["SudokuPad", "sudokupad"], ["f-puzzles", "fpuzzles"]]) {
    button(row, name, () => guarded((message, refusal) => (remark.textContent = refusal?.reason ?? message), () => copy(to)));
  }
}
