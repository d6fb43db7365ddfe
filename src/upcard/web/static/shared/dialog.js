// Dialogs and passing notices.

import { icon } from "./art.js";
import { button, el, newId } from "./dom.js";
import { say } from "./language.js";

const NOTICE_MILLISECONDS = 6000;

/**
 * Show a modal dialog. Escape, its cross, or a click beside it closes and removes it.
 * @param {string} title
 * @param {import("./dom.js").Child | import("./dom.js").Child[]} content
 * @param {{wide?: boolean, footer?: import("./dom.js").Child[], onClose?: () => void}} [options]
 */
export function openDialog(title, content, { wide = false, footer, onClose } = {}) {
  const id = newId();
  const cross = button(icon("close"), () => dialog.close(), {
    class: "button quiet round",
    "aria-label": say("page.close"),
  });
  const dialog = el(
    "dialog",
    { class: wide ? "dialog wide" : "dialog", "aria-labelledby": id },
    el("header", {}, el("h2", { id }, title), cross),
    el("div", { class: "dialog-body" }, content),
    footer && el("footer", {}, footer),
  );
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    dialog.remove();
    onClose?.();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Say something for a few seconds, in place of the last notice.
 * @param {string} text
 */
export function notify(text) {
  document.querySelector(".notice")?.remove();
  const notice = el("p", { class: "notice", role: "alert" }, text);
  // An open dialog covers everything outside it.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(notice);
  setTimeout(() => notice.remove(), NOTICE_MILLISECONDS);
}
