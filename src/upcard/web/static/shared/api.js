// Asking the server, as this browser's player and in the page's language.

import { el } from "./dom.js";
import { token } from "./identity.js";

/** A refusal by the server or, with status 0, no answer from it. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{text: string, code?: string, fields?: Record<string, string>}} problem
   */
  constructor(status, { text, code = "", fields = {} }) {
    super(text);
    this.status = status;
    this.code = code;
    this.fields = fields;
  }
}

/**
 * GET a path or, given a body, POST it. A file goes as it is, and anything else as JSON.
 * @param {string} path
 * @param {unknown} [body]
 * @param {RequestInit} [options]
 */
export async function request(path, body, options = {}) {
  const headers = new Headers({
    Authorization: `Bearer ${token}`,
    "Accept-Language": document.documentElement.lang,
  });
  /** @type {RequestInit} */
  let sending = {};
  if (body instanceof Blob) sending = { method: "POST", body };
  else if (body !== undefined) {
    headers.set("Content-Type", "application/json");
    sending = { method: "POST", body: JSON.stringify(body) };
  }
  const response = await fetch(path, { headers, ...sending, ...options }).catch((error) => {
    throw error.name === "AbortError" ? error : new ApiError(0, { text: error.message });
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new ApiError(response.status, { text: response.statusText, ...problem });
}

/**
 * The same, for an answer in JSON.
 * @param {Parameters<typeof request>} asking
 * @returns {Promise<any>}
 */
export async function api(...asking) {
  const response = await request(...asking);
  return response.status === 204 ? null : response.json();
}

/**
 * Save the answer as a file. A plain link would not carry the token.
 * @param {string} filename
 * @param {Parameters<typeof request>} asking
 */
export async function download(filename, ...asking) {
  const href = URL.createObjectURL(await (await request(...asking)).blob());
  el("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
