// What this browser remembers between visits. Where storage is forbidden, it lasts for the page.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name));
  try {
    return JSON.parse(localStorage.getItem(`upcard.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`upcard.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
  }
}
