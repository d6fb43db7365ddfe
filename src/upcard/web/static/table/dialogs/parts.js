// What the table's dialogs have in common.

import { el, fill } from "../../shared/dom.js";
import { errorText } from "../../shared/language.js";

/** @import { Child } from "../../shared/dom.js" */

/**
 * @param {string} title
 * @param {...(Child | Child[])} content
 */
export const section = (title, ...content) =>
  el("section", { class: "column" }, el("h3", {}, title), ...content);

/**
 * Fill an element with what takes a request to get, or else with why it failed.
 * @param {HTMLElement} element
 * @param {() => Promise<Child | Child[]>} load
 */
export function loaded(element, load) {
  load().then(
    (content) => fill(element, content),
    (error) => fill(element, el("p", { class: "bad", role: "alert" }, errorText(error))),
  );
  return element;
}

/** @param {string} iso */
export const timeText = (iso) =>
  new Date(iso).toLocaleString(document.documentElement.lang, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
