// The controls under the felt: one set at a time, for what the viewer can do now.

import { el, set } from "../../shared/dom.js";
import { sound } from "../sound.js";
import { inPlay, mayBet, me, people, state, watch } from "../state.js";
import { bettingElement } from "./betting.js";
import { decidingElement, legalMoves } from "./deciding.js";
import { waitingElement } from "./waiting.js";

function mode() {
  const { round, you } = state.view;
  const takesPart = round?.banker === you || round?.boxes.some(({ owner }) => owner === you);
  if (inPlay() && takesPart && me()) return "deciding";
  return mayBet() ? "betting" : "waiting";
}

export function controlsElement() {
  const sets = {
    betting: bettingElement(),
    deciding: decidingElement(),
    waiting: waitingElement(),
  };
  const element = el("section", { class: "controls" }, Object.values(sets));
  watch(mode, () => {
    const focused = document.activeElement;
    const hadFocus = focused === document.body || Boolean(focused?.closest(".controls, .felt"));
    for (const [name, controls] of Object.entries(sets)) set(controls, { inert: name !== mode() });
    const first = sets[mode()].querySelector("[data-first]");
    if (hadFocus && element.isConnected)
      (first instanceof HTMLElement ? first : sets[mode()]).focus({ preventScroll: true });
  });
  watch(
    () => state.sending || Boolean(state.acting),
    () => set(element, { "aria-busy": state.sending || Boolean(state.acting) }),
  );
  watch(
    () => legalMoves().length > 0,
    () => legalMoves().length > 0 && people().length > 1 && sound("turn"),
  );
  return element;
}
