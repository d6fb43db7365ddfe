// What the server sends about a table. Chips are plain numbers, and a hidden card is null.

/**
 * @typedef {{why: string, net: number, odds: string, line: string}} Result
 * @typedef {{name: string, stake: number, result: Result | null}} SideBet
 *
 * @typedef {object} Cards
 * @property {(string | null)[]} cards
 * @property {number} total of the cards that this viewer can see
 * @property {number[]} totals the same, after each card
 * @property {boolean} soft
 * @property {string | null} special such as "blackjack"
 * @property {number | null} face_down the place of a card that is not yet shown to everyone
 *
 * @typedef {Cards & {stake: number, doubled: boolean, surrendered: boolean,
 *   result: Result | null}} Hand
 * @typedef {{owner: string, seat: number, stake: number, sides: SideBet[]}} Bet
 * @typedef {Bet & {hands: Hand[], net: number}} Box
 * @typedef {{question: string, player: string | null, box: number | null, hand: number}} Turn
 *
 * @typedef {object} Round
 * @property {Box[]} boxes
 * @property {Cards} dealer
 * @property {string | null} upcard
 * @property {string | null} banker
 * @property {Turn | null} turn
 * @property {string[]} moves empty unless the viewer is asked
 * @property {boolean} is_over
 *
 * @typedef {object} Line one thing that happened
 * @property {string} text
 * @property {string} code
 * @property {number | null} box its place in the round's boxes; null for the dealer, or for news
 * @property {number} hand
 * @property {string} side
 * @property {string | null} player whom a piece of news is about
 * @property {number | null} net only for a result
 *
 * @typedef {object} Player
 * @property {string} id
 * @property {string} name
 * @property {number | null} seat null for the banker, a watcher, or one who left
 * @property {boolean} computer
 * @property {boolean} present
 * @property {boolean} ready
 * @property {number} chips
 * @property {number} score
 *
 * @typedef {object} Shoe
 * @property {number} number
 * @property {number} size
 * @property {number} left
 * @property {number} discards
 * @property {number | null} stop how many cards lie behind the stop card
 * @property {[number, number] | null} cut the least and the most that may be cut, if any
 * @property {string} commitment
 * @property {string[]} randomness
 * @property {boolean} practice
 * @property {{number: number, commitment: string, secret: string} | null} last
 *
 * @typedef {object} View
 * @property {number} sequence
 * @property {number} step
 * @property {string | null} you
 * @property {string | null} host
 * @property {string | null} banker
 * @property {number | null} bank_rounds_left
 * @property {number} rounds
 * @property {Player[]} players
 * @property {Bet[]} bets for the coming round
 * @property {Round | null} round the one in play, or else the last one
 * @property {Line[]} story since that round was dealt
 * @property {Shoe} shoe
 * @property {number} turn_seconds
 * @property {number | null} seconds_left
 * @property {boolean} paused
 * @property {boolean} may_take_stack
 * @property {string | null} trouble
 *
 * @typedef {{step: number, best: string, values: Record<string, number>, text: string,
 *   note: string}} Hint
 * @typedef {{type: string} & Record<string, any>} Message
 */

export {};
