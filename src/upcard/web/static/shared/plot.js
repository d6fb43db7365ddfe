// A line plot, drawn at its real size so that its text is as readable on a phone.

import { el, fill, svg } from "./dom.js";
import { number } from "./language.js";

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {number[]} values one for each x
 * @property {string} tone a colour token, such as "brass" or "good"
 * @property {boolean} [dashed]
 * @property {boolean} [dots]
 *
 * @typedef {object} Plot
 * @property {number[]} x ascending
 * @property {Series[]} series
 * @property {string} xLabel
 * @property {string} yLabel
 * @property {number} [low] a value that the y axis must reach down to
 * @property {number} [high]
 * @property {number} [height] in pixels
 */

const MARGIN = { top: 24, right: 14, bottom: 38, left: 44 };

/**
 * Round values that cover a range.
 * @param {number} low
 * @param {number} high
 * @param {number} most
 * @param {number} [finest]
 */
function ticks(low, high, most, finest = 0) {
  const rough = Math.max((high - low || 1) / most, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const length = Math.max(Math.ceil(high / step) - first, 1) + 1;
  const digits = Math.max(0, -Math.floor(Math.log10(step)));
  const values = Array.from({ length }, (_, place) => (first + place) * step);
  return values.map((value) => ({ value, text: number(value, digits) }));
}

/**
 * @param {Plot} plot
 * @param {number} width
 */
function drawn({ x, series, xLabel, yLabel, low = Infinity, high = -Infinity, height = 220 }, width) {
  const values = series.flatMap((line) => line.values);
  const least = values.reduce((a, b) => Math.min(a, b), low);
  const rows = ticks(least, values.reduce((a, b) => Math.max(a, b), high), 4);
  const [first, last] = [x[0], x[x.length - 1]];
  const [bottom, top] = [rows[0].value, rows[rows.length - 1].value];
  const [right, floor] = [width - MARGIN.right, height - MARGIN.bottom];
  /** @param {number} value */
  const across = (value) =>
    MARGIN.left + (right - MARGIN.left) * (last > first ? (value - first) / (last - first) : 0.5);
  /** @param {number} value */
  const down = (value) => floor - ((floor - MARGIN.top) * (value - bottom)) / (top - bottom);
  const columns = ticks(first, last, width / 70, x.every(Number.isInteger) ? 1 : 0);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, height, role: "img", "aria-label": `${yLabel} / ${xLabel}` },
    svg("text", { y: 11 }, yLabel),
    svg("text", { x: right, y: height - 3, "text-anchor": "end" }, xLabel),
    rows.flatMap(({ value, text }) => [
      svg("path", { class: value ? "grid" : "grid zero", d: `M${MARGIN.left} ${down(value)}H${right}` }),
      svg("text", { x: MARGIN.left - 7, y: down(value) + 4, "text-anchor": "end" }, text),
    ]),
    columns
      .filter(({ value }) => value >= first && value <= last)
      .map(({ value, text }) => svg("text", { x: across(value), y: floor + 17, "text-anchor": "middle" }, text)),
    series.map(({ values, tone, dashed, dots }) => {
      const points = values.map((value, place) => [across(x[place]), down(value)]);
      return svg(
        "g",
        { class: dashed ? "series dashed" : "series", "--tone": `var(--${tone})` },
        svg("polyline", { points: points.join(" ") }),
        dots && points.map(([cx, cy]) => svg("circle", { cx, cy, r: 3 })),
      );
    }),
  );
}

/** @param {Plot} plot */
export function linePlot(plot) {
  const canvas = el("div", { "--height": `${plot.height ?? 220}px` });
  new ResizeObserver(() => canvas.clientWidth && fill(canvas, drawn(plot, canvas.clientWidth))).observe(canvas);
  const key = plot.series.map(({ label, tone, dashed }) =>
    el("span", { class: dashed && "dashed", "--tone": `var(--${tone})` }, label),
  );
  return el("figure", { class: "plot" }, canvas, key.length > 1 && el("figcaption", {}, key));
}
