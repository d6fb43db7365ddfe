// A banner for what the whole table should notice: a special hand, or the bank passing on.

import { el, fill } from "../../shared/dom.js";
import { capital, say } from "../../shared/language.js";

const SPECIAL = ["blackjack", "spade-jack", "charlie", "charlie-21", "suited-678"];
const NEWS = ["bank-passes", "shuffle", "stop-card"];
const MILLISECONDS = 2200;

// The live region tells the same lines.
export const callOutElement = el("div", { class: "call-outs", "aria-hidden": true });

/**
 * @param {import("../types.js").Line} line
 * @param {import("../types.js").View} view
 */
export function callOut({ code, box, hand, text }, { round, players }) {
  if (NEWS.includes(code)) return hold(el("p", { class: "call-out news" }, text));
  if (!round || box === null || !SPECIAL.includes(code)) return;
  const { owner, hands } = round.boxes[box];
  const name = players.length > 1 && players.find(({ id }) => id === owner)?.name;
  const cards = code.startsWith("charlie") && say(`cards.${hands[hand].cards.length}`);
  const title = cards ? say("page.felt.dragon", { cards }) : capital(say(`total.${code}`));
  hold(el("p", { class: "call-out special" }, el("b", {}, title), name && el("span", {}, name)));
}

export const clearCallOuts = () => fill(callOutElement);

/** @param {HTMLElement} banner */
function hold(banner) {
  fill(callOutElement, callOutElement.querySelector(":scope > .special:last-child"), banner);
  setTimeout(() => banner.remove(), MILLISECONDS);
}
