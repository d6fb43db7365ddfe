// A small picture for each drill, made of the table's own pieces.

import { fanElement } from "../shared/cards.js";
import { chipElement } from "../shared/chips.js";
import { el } from "../shared/dom.js";
import { trayElement } from "../shared/tray.js";

/** @type {Record<string, () => Node>} */
const EMBLEMS = {
  lesson: () => fanElement(["As", "Kh"]),
  strategy: () => fanElement(["8c", "8d"]),
  countdown: () => fanElement(["5h", "Qc", "2d"]),
  decks: () => trayElement(130, 312),
  "true-count": () => el("b", {}, "6÷2"),
  bet: () => chipElement(25),
  indices: () => fanElement(["Ts", "6h"]),
  "seven-players": () => fanElement(["7d"]),
  marathon: () => fanElement([null, null, null]),
};

/** @param {string} drill */
export const emblem = (drill) =>
  el("div", { class: "emblem", "aria-hidden": true }, EMBLEMS[drill]());
