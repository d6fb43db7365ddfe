// Parts that sit beside the game and follow it, such as the coach.

import { mountCoach } from "../train/coach.js";

/**
 * @typedef {object} Place
 * @property {string} link the table's
 * @property {HTMLElement} toolbar takes a `toolButton`
 * @property {HTMLElement} panel a strip above the controls, hidden while it is empty
 *
 * @typedef {object} Companion
 * @property {(view: import("./types.js").View, game: import("../rules/setup.js").Game) => void} [onView]
 *   once the view's cards have landed
 * @property {(message: import("./types.js").Message) => void} [onMessage] any that the table does not use
 * @property {() => Promise<unknown>} [farewell] awaited before the viewer leaves
 */

/** @type {((place: Place) => Companion)[]} */
const MOUNTS = [mountCoach];

/** @type {Companion[]} */
export const companions = [];

/** @param {Place} place */
export function mountCompanions(place) {
  companions.push(...MOUNTS.map((mount) => mount(place)));
}
