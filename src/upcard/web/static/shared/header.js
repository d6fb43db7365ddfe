// The bar at the top of every page.

import { el } from "./dom.js";
import { LANGUAGES, language, say, switchLanguage } from "./language.js";

const PAGES = { play: "/", learn: "/train", lab: "/lab" };

/**
 * Put the header first in the page, and give the page its title.
 * @param {keyof typeof PAGES} current
 */
export function mountHeader(current) {
  document.title = `${say(`page.nav.${current}`)} · Upcard`;
  const links = Object.entries(PAGES).map(([name, href]) =>
    el("a", { href, "aria-current": name === current && "page" }, say(`page.nav.${name}`)),
  );
  const languages = el(
    "select",
    { "aria-label": say("page.language"), onchange: (event) => switchLanguage(event.target.value) },
    Object.entries(LANGUAGES).map(([code, name]) =>
      el("option", { value: code, lang: code, selected: code === language }, name),
    ),
  );
  const header = el(
    "header",
    { class: "site-header" },
    el(
      "a",
      { class: "brand", href: "/", "aria-label": "Upcard" },
      el("img", { src: "/static/art/logo.svg", alt: "" }),
      el("span", {}, "Upcard"),
    ),
    el("nav", {}, links),
    languages,
  );
  document.body.prepend(header);
  return header;
}
