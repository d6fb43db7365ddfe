// The answers of /api/lab, as far as the page reads them. /api/openapi.json has them in full.

/**
 * @typedef {{label: string, hands: Record<string, string>, plays: string[], marks: string[], filled: boolean}} Row
 * @typedef {{title: string, rows: Row[]}} Section
 * @typedef {Record<string, {moves: string[], text: string, colour: string}>} Legend
 * @typedef {{hand: string, up: string}} Spot
 *
 * @typedef {object} Chart
 * @property {number} ev
 * @property {Section[]} sections
 * @property {Legend} legend
 * @property {string[]} notes
 * @property {string[]} cautions
 * @property {(Spot & {frequency: number, values: Record<string, number>})[]} cells
 * @property {(Spot & {cards: string, best: string, gain: number})[]} [exceptions]
 * @property {(Spot & {played: string, best: string, cost: number})[]} [mistakes]
 * @property {number} [best_ev]
 *
 * @typedef {{ev: number, chart_ev: number, ev_with_insurance: number, win_per_hour: number, cautions: string[], sections: Section[]}} TableEdge
 * @typedef {object} Comparison
 * @property {TableEdge[]} tables
 * @property {number} gain
 * @property {number} gain_per_hour
 * @property {string[]} differing_rules
 * @property {(Spot & {plays: string[]})[]} differences
 * @property {Legend} legend
 *
 * @typedef {object} HandValues
 * @property {string} up
 * @property {number} total
 * @property {boolean} soft
 * @property {number} unseen
 * @property {Record<string, number>} ev
 * @property {string} best
 * @property {number} margin
 * @property {Record<string, number> | null} early_surrender
 * @property {Record<string, number> | null} insurance
 * @property {boolean} after_peek
 * @property {Record<string, number>} left
 * @property {string[]} cautions
 *
 * @typedef {object} TableOdds
 * @property {Record<string, Record<string, number>>} dealer
 * @property {Record<string, number>} outcomes
 * @property {Record<string, number>} effects_of_removal
 * @property {number} dealer_mean
 * @property {string[]} cautions
 *
 * @typedef {{ev: number, sd: number, chances: Record<string, number>, ev_by_decks: Record<string, number>}} SideBetValue
 *
 * @typedef {{first: number | null, last: number | null, bet: number, frequency: number, edge: number, edge_se: number}} Bet
 * @typedef {object} Plan
 * @property {"wins" | "too-risky" | "unclear" | "loses"} verdict
 * @property {string} ramp
 * @property {Bet[]} bets
 * @property {{risk: number, bankroll: number, se: number}[]} needs
 * @property {number} ev
 * @property {number} win_per_hour
 * @property {number} win_per_hour_se
 * @property {number} sd_per_hour
 * @property {number} average_bet
 * @property {number} risk
 * @property {number} trip_hours
 * @property {number | null} bankroll
 * @property {number | null} bankroll_needed
 * @property {number | null} lifetime_ruin
 * @property {number | null} lifetime_ruin_se
 * @property {number | null} trip_ruin
 * @property {number | null} trip_ruin_se
 * @property {number | null} score
 * @property {number | null} score_se
 * @property {number | null} n0
 * @property {number | null} n0_se
 *
 * @typedef {object} Report
 * @property {number} rounds
 * @property {number} seed
 * @property {boolean} stopped
 * @property {string} ramp
 * @property {number | null} edge
 * @property {number | null} edge_se
 * @property {{running: boolean} | null} count
 * @property {import("../rules/setup.js").Rules} rules
 *
 * @typedef {{rounds: number[], percentiles: Record<string, number[]>, paths: number[][]}} Fan
 * @typedef {object} Findings
 * @property {Report} report
 * @property {Plan} plan
 * @property {{count: number, frequency: number, edge: number, edge_se: number | null}[]} common_counts
 * @property {Fan} trip
 * @property {Fan} long_run
 * @property {string} profile
 * @property {Record<string, string> | null} counting
 *
 * @typedef {object} Progress
 * @property {string} id
 * @property {"waiting" | "starting" | "dealing" | "done"} state
 * @property {number} ahead
 * @property {number} played
 * @property {number} rounds
 * @property {string | null} ending
 * @property {string[]} cautions
 * @property {Findings | null} findings
 */

export {};
