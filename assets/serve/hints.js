// Asks the server for the steps that lead on from the player's entries.

import { cellsOf, planeOf } from "../player/planes.js";
import { ask } from "./api.js";

/** @import { Game } from "../player/game.js" */

/**
 * @param {string} yaml The game's model.
 * @param {Game} game It has no mistake.
 * @param {AbortSignal} signal
 * @returns {Promise<{steps: Step[], ending: string}>}
 */
export async function reason(yaml, game, signal) {
  const [{ board }, symbols] = [game, game.inModelsNumbers()];
  /** @type {(plane: Plane) => string} */
  const line = (plane) => cellsOf(plane).map((cell) => plane.symbols[symbols[cell] ?? -1]?.text ?? ".").join(" ");
  const { steps, ending } = await ask("hint", { yaml, board: [planeOf(board, 0), ...board.layers].map(line).join(" | ") }, signal);

  const places = new Map(board.cells.map(({ name }, cell) => [name, cell]));
  /** @type {(name: string) => number} */
  const cellOf = (name) => Number(places.get(name));
  /** @type {(named: NamedCandidate) => Candidate} */
  const candidate = ([name, spelling]) => [cellOf(name), planeOf(board, cellOf(name)).symbols.findIndex(({ text }) => text === spelling)];
  /** @type {(step: NamedStep) => Step} */
  const numbered = ({ technique, text, argument, place, remove, candidates, groups, rules }) => ({
    technique,
    argument,
    conclusion: text.slice(argument.length).trim(),
    place: place.map(candidate),
    remove: remove.map(candidate),
    candidates: candidates.map(candidate),
    groups: groups.map(({ index }) => index),
    rules: rules.map(({ cells }) => cells.map(cellOf)),
  });
  return { steps: steps.map(numbered), ending };
}
