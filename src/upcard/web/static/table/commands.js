// What the viewer asks of the table.

import { notify } from "../shared/dialog.js";
import { Connection } from "./connection.js";
import { state, update } from "./state.js";
import { freshRandomness } from "./witness.js";

/** @import { Message } from "./types.js" */

/** @type {Connection} */
let connection;

/** @param {(message: Message) => void} onMessage */
export function connect(onMessage) {
  connection = new Connection(state.link, onMessage);
}

/** @param {string} text a refusal, which the banner may be showing already */
function notifyOnce(text) {
  if (text !== state.view.trouble) notify(text);
}

/**
 * Send a command, and say whether it was done.
 * @param {string} type
 * @param {Record<string, unknown>} [facts]
 * @param {(text: string) => void} [showRefusal]
 */
export async function command(type, facts = {}, showRefusal = notifyOnce) {
  const reply = await connection.command({ type, ...facts });
  if (reply.type === "refused") showRefusal(reply.text);
  return reply.type === "done";
}

/**
 * A command that answers the view on show. A second tap before its answer does nothing.
 * @param {string} type
 * @param {() => Record<string, unknown>} facts
 */
async function step(type, facts) {
  if (state.sending || state.acting) return false;
  update({ sending: true });
  const done = await command(type, { step: state.view.step, ...facts() });
  update({ sending: false });
  return done;
}

/** @param {{seat: number, stake: number, sides: Record<string, number>}[]} wagers */
export const bet = (wagers) => step("bet", () => ({ wagers, randomness: freshRandomness() }));

export const dealNow = () => step("deal", () => ({ randomness: freshRandomness() }));

/** @param {string} move */
export const play = (move) => step("play", () => ({ move }));

export function askHint() {
  if (state.hint || !state.online) return;
  update({ hint: "asked" });
  connection.send({ type: "hint" });
}
