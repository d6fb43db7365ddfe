// A place for the server's answer to the latest question.

import { button, el, fill, redraw } from "../shared/dom.js";
import { errorText, say } from "../shared/language.js";

/** @import { Child } from "../shared/dom.js" */

/**
 * Only one question is out at a time, so quick taps never queue up work on the server.
 * @template Found
 */
export class Answer {
  element = el(
    "div",
    { class: "answer column" },
    el("p", { class: "muted solving" }, say("lab.solving")),
  );

  /** @type {(() => Promise<Found>) | null} */
  #next = null;
  #draw;
  #explain;

  /**
   * @param {(found: Found) => (Child | Child[])[]} draw
   * @param {(error: unknown) => boolean} [explain] shows an error beside its field, if it can
   */
  constructor(draw, explain = () => false) {
    this.#draw = draw;
    this.#explain = explain;
  }

  /** @param {() => Promise<Found>} question */
  async ask(question) {
    const isIdle = !this.#next;
    this.#next = question;
    if (!isIdle) return;
    this.element.ariaBusy = "true";
    let asked, outcome;
    do {
      asked = this.#next;
      [outcome] = await Promise.allSettled([asked()]);
    } while (asked !== this.#next);
    this.#next = null;
    this.element.ariaBusy = "false";
    if (outcome.status === "fulfilled") redraw(this.element, ...this.#draw(outcome.value));
    else this.#fail(outcome.reason, asked);
  }

  /**
   * @param {unknown} error
   * @param {() => Promise<Found>} question
   */
  #fail(error, question) {
    const again = button(say("lab.again"), () => this.ask(question));
    const text = el("p", { class: "bad", role: "alert" }, errorText(error));
    fill(this.element, !this.#explain(error) && el("div", { class: "row" }, text, again));
  }
}
