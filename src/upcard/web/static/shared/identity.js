// Who this browser is: a secret token that it made itself. There are no accounts.

import { recall, remember } from "./memory.js";

/**
 * Random bytes in hex. Plain HTTP on a LAN has `getRandomValues`, but no `randomUUID`.
 * @param {number} bytes
 */
export const randomHex = (bytes) =>
  [...crypto.getRandomValues(new Uint8Array(bytes))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export const token = recall("token", "") || randomHex(32);

remember("token", token);
