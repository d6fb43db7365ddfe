// The table's tools, which sit in the page's header.

import { edgeText } from "../rules/edge.js";
import { icon } from "../shared/art.js";
import { button, el, fill, set } from "../shared/dom.js";
import { say } from "../shared/language.js";
import { openFairness } from "./dialogs/fairness.js";
import { openGame } from "./dialogs/game.js";
import { openHelp } from "./dialogs/help.js";
import { openHistory } from "./dialogs/history.js";
import { openPeople } from "./dialogs/people.js";
import { soundIsOn, toggleSound } from "./sound.js";
import { state, watch } from "./state.js";

/**
 * @param {string} name its icon's
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function toolButton(name, label, onclick) {
  const attributes = {
    class: "button quiet tool",
    "aria-label": label,
    title: label,
    "data-tool": name,
  };
  return button([icon(name), el("span", {}, label)], onclick, attributes);
}

function gameButton() {
  const element = button("", openGame, {
    class: "button quiet game",
    title: say("page.game.title"),
  });
  watch(
    () => [state.game.title, state.ev],
    () => {
      const title = el("b", {}, state.game.title ?? say("page.picker.custom"));
      fill(
        element,
        icon("rules"),
        el("span", {}, title, " ", state.ev !== null && el("small", {}, edgeText(state.ev))),
      );
    },
  );
  return element;
}

function soundButton() {
  const element = toolButton("sound", say("page.tool.sound"), () => {
    toggleSound();
    draw();
  });
  function draw() {
    set(element, { "aria-pressed": soundIsOn() });
    element.firstChild?.replaceWith(icon(soundIsOn() ? "sound" : "muted"));
  }
  draw();
  return element;
}

export function toolbarElement() {
  return el(
    "div",
    { class: "toolbar" },
    gameButton(),
    toolButton("people", say("page.people.title"), openPeople),
    toolButton("history", say("page.history.title"), openHistory),
    toolButton("shield", say("page.fair.title"), openFairness),
    soundButton(),
    toolButton("help", say("page.help.title"), openHelp),
  );
}
