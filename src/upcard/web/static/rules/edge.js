// The house edge, in words.

import { percent, say } from "../shared/language.js";

/**
 * "House edge 0.40%" or, where the player gains, "Player's edge 1.20%".
 * @param {number} ev
 * @param {number} [digits]
 */
export const edgeText = (ev, digits = 2) =>
  say(ev > 0 ? "page.edge.player" : "page.edge.house", { edge: percent(Math.abs(ev), digits) });
