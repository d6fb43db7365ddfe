// The table's socket. A command keeps its id and is sent again after a drop, so it applies once.

import { randomHex, token } from "../shared/identity.js";
import { language } from "../shared/language.js";
import { patched } from "./patches.js";

/** @import { Done, Patch, Refused, View, webhooks } from "#server" */
/** @import { Answer, Question } from "../shared/api.js" */
/** @typedef {webhooks["table-socket"]["post"]} Socket */
/** @typedef {Exclude<Answer<Socket>, Patch> | {type: "offline"}} Message */
/** @typedef {Question<Socket>} Said */
/**
 * @template [Each = Said]
 * @typedef {Each extends {id: string} ? Omit<Each, "id"> : never} Command
 */

const SENT_AWAY = 4000;
const [PING_MILLISECONDS, SILENCE_MILLISECONDS, LONGEST_RETRY_MILLISECONDS] = [15_000, 5000, 4000];

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {command: Said, answer: (reply: Done | Refused) => void}>} */
  #unanswered = new Map();
  /** The latest. A socket's first view comes whole, and the rest as patches. */
  #view = /** @type {View} */ ({});
  #failures = 0;
  #silence = 0;
  #ping = 0;
  #retry = 0;
  #sentAway = false;
  #address;
  #onMessage;

  /**
   * @param {string} link
   * @param {(message: Message) => void} onMessage also told `{type: "offline"}` after a drop
   */
  constructor(link, onMessage) {
    this.#address = `${location.origin.replace("http", "ws")}/api/tables/${link}/socket`;
    this.#onMessage = onMessage;
    this.#open();
    // A phone that slept wakes with a socket that looks open and is dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
    addEventListener("online", () => this.#probe());
  }

  /**
   * Settles with `done` or `refused`, however many connections that takes.
   * @param {Command} command
   * @returns {Promise<Done | Refused>}
   */
  command(command) {
    return new Promise((answer) => {
      const id = randomHex(12);
      this.#unanswered.set(id, { command: { ...command, id }, answer });
      this.send({ ...command, id });
    });
  }

  /** @param {Said} message lost if there is no connection */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#silence ||= setTimeout(() => this.#doubt(), SILENCE_MILLISECONDS);
  }

  #open() {
    clearTimeout(this.#retry);
    const socket = (this.#socket = new WebSocket(this.#address));
    this.#silence = setTimeout(() => this.#dropped(), 2 * SILENCE_MILLISECONDS);
    socket.onopen = () => {
      this.send({ type: "hello", token, lang: language, patches: true });
      for (const { command } of this.#unanswered.values()) this.send(command);
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      this.#sentAway = code === SENT_AWAY;
      this.#dropped();
    };
  }

  /** @param {Answer<Socket>} heard */
  #receive(heard) {
    const message = heard.type === "patch" ? patched(this.#view, heard) : heard;
    if (message.type === "view") this.#view = message;
    clearTimeout(this.#silence);
    this.#silence = this.#failures = 0;
    clearTimeout(this.#ping);
    this.#ping = setTimeout(() => this.#probe(), PING_MILLISECONDS);
    if (message.type === "done" || message.type === "refused") {
      const waiting = this.#unanswered.get(message.id ?? "");
      this.#unanswered.delete(message.id ?? "");
      if (waiting) return waiting.answer(message);
    }
    if (message.type !== "pong") this.#onMessage(message);
  }

  #probe() {
    if (this.#socket) this.send({ type: "ping" });
    else if (!this.#sentAway) this.#open();
  }

  /** An answer is late. A server that is only busy still answers a ping. */
  #doubt() {
    this.#silence = setTimeout(() => this.#dropped(), SILENCE_MILLISECONDS);
    this.send({ type: "ping" });
  }

  #dropped() {
    clearTimeout(this.#silence);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    if (this.#sentAway) return;
    this.#onMessage({ type: "offline" });
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MILLISECONDS);
    this.#retry = setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
  }
}
