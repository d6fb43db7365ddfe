// Cards and stacks outlive a redrawing, so that one can be seen to move from its last place.

/** @type {Map<string, HTMLElement>} */
let kept = new Map();
/** @type {Map<string, HTMLElement>} */
let used = new Map();

/**
 * The element that had this key in the last drawing, or else a new one.
 * @param {string} key
 * @param {() => HTMLElement} make
 */
export function piece(key, make) {
  // A box can hold two of the same card.
  while (used.has(key)) key += "'";
  const element = kept.get(key) ?? make();
  used.set(key, element);
  return element;
}

/**
 * Run a drawing, and say which pieces it added, moved and removed, with where they were.
 * @param {() => void} draw
 */
export function track(draw) {
  const places = new Map(
    [...kept.values()].map((element) => [element, element.getBoundingClientRect()]),
  );
  used = new Map();
  draw();
  kept = used;
  const now = new Set(kept.values());
  return {
    added: [...now].filter((element) => !places.has(element)),
    moved: [...places].filter(([element]) => now.has(element)),
    removed: [...places].filter(([element]) => !now.has(element)),
  };
}
