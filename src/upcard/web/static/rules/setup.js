// What the server says about rules: its presets, and the kind of value that each key takes.

import { api } from "../shared/api.js";
import { language } from "../shared/language.js";

/**
 * @typedef {Record<string, any>} Rules keys and values as in a rules file
 * @typedef {Record<string, Record<string, number | string>>} Paytables
 * @typedef {{kind: "flag"}
 *   | {kind: "whole", low: number, high: number, can_be_off: boolean}
 *   | {kind: "share", low: number, high: number}
 *   | {kind: "odds", can_be_off: boolean}
 *   | {kind: "choice", choices: string[]}
 *   | {kind: "side-bets", usual: Paytables}} Kind
 * @typedef {{name: string, title: string, about: string, rules: Rules}} Preset
 * @typedef {{name: string, title: string, lines: {line: string, text: string, odds: string}[]}} SideBet
 *
 * @typedef {object} Game rules that the server has accepted, with their words
 * @property {Rules} rules
 * @property {string | null} preset
 * @property {string | null} title
 * @property {string} summary
 * @property {string[]} felt
 * @property {string[]} words
 * @property {SideBet[]} side_bets
 */

/** @type {{rules: Rules, presets: Preset[], kinds: Record<string, Kind>, lan: string | null}} */
export const setup = await api(`/api/setup?lang=${language}`);

/**
 * The preset that is most like some rules, and the keys in which they differ from it.
 * @param {Rules} rules
 */
export function nearestPreset(rules) {
  const compared = setup.presets.map((preset) => ({
    preset,
    changed: Object.keys(rules).filter(
      (key) => JSON.stringify(rules[key]) !== JSON.stringify(preset.rules[key]),
    ),
  }));
  return compared.reduce((best, next) => (next.changed.length < best.changed.length ? next : best));
}
