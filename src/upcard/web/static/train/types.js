// What the training routes send. Every text is already in the page's language.

/** @typedef {{cards: (string | null)[], note: string | null, stake: number, active: boolean}} Pile */
/** @typedef {{name: string | null, piles: Pile[], answer: string | null, insurance: number}} Spot */
/** @typedef {{dealer: Spot | null, boxes: Spot[]}} Felt */
/** @typedef {{label: string, value: string}} Fact */
/** @typedef {{answer: string, label: string}} Choice */
/** @typedef {{right: boolean, text: string, answer: string | null}} Feedback */
/**
 * @typedef {object} Prompt
 * @property {string} question
 * @property {Choice[]} choices
 * @property {boolean} takes_number
 * @property {string[]} lines
 * @property {Fact[]} facts
 * @property {Felt | null} felt
 * @property {{discards: number, size: number} | null} tray
 * @property {Felt[]} flashes
 * @property {number} share_done
 */
/**
 * @typedef {object} Sitting
 * @property {string} id
 * @property {number} step
 * @property {number} asked
 * @property {number} right
 * @property {number | null} seconds on a running clock
 * @property {Prompt | null} prompt
 * @property {Feedback | null} feedback on the answer before
 * @property {{facts: Fact[], lines: string[]} | null} ending
 */
/** @typedef {{name: string, topic: string, timed: boolean, options: Record<string, string[]>}} Drill */
/** @typedef {Record<string, string>} Counting a count, its ramp and its indices, as typed */
/** @typedef {{play: string, knowledge: string}} HeatCell */
/** @typedef {{kind: string, label: string, name: string, cells: (HeatCell | null)[]}} HeatRow */
/** @typedef {{day: string, asked: number, right: number, seconds: number | null}} Point */
/** @typedef {{drill: string, title: string, sittings: number, best_seconds: number | null, points: Point[]}} Trend */

export {};
