// Starts the player on the puzzles that a playable file holds.

import { Player } from "./player.js";
import { followTheme } from "./settings.js";
import { speak } from "./words.js";

/** @type {Data} */
const data = JSON.parse(String(document.getElementById("data")?.textContent));
speak(data);
followTheme();
const player = new Player(/** @type {HTMLElement} */ (document.getElementById("player")));
player.load(data);
player.focus();
