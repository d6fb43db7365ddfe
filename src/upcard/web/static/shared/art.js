// The drawings in art/, placed in the page once so that every card and icon can refer to them.

import { svg } from "./dom.js";

/** @param {string} name */
async function load(name) {
  const text = await (await fetch(`/static/art/${name}.svg`)).text();
  const sheet = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  document.body.append(svg("svg", { class: "art", "aria-hidden": true }, [...sheet.children]));
}

await Promise.all(["cards", "icons"].map(load));

/**
 * @param {string} id a drawing in art/
 * @param {import("./dom.js").Attributes} [attributes]
 */
export const drawing = (id, attributes = {}) => svg("use", { href: `#${id}`, ...attributes });

/** @param {string} name an id in art/icons.svg, without its `icon-` */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, drawing(`icon-${name}`));
