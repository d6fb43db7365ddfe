// The table as it was earlier in its story, found by undoing the later lines one by one.

/** @import { Cards, Line, Round, View } from "./types.js" */

export const DEALT = ["card", "card-down"];

/**
 * @param {Cards} row
 * @param {number} place
 * @param {boolean} isOwn
 */
function turnDown(row, place, isOwn) {
  row.face_down = place;
  if (isOwn) return;
  row.cards[place] = null;
  // Totals that counted the card would give it away.
  row.totals = row.totals.map((total, at) =>
    at < place ? total : at === place ? row.totals[at - 1] : 0,
  );
  Object.assign(row, { total: row.totals[row.cards.length - 1] ?? 0, soft: false, special: null });
}

/** @param {Cards} row */
function takeBack(row) {
  row.cards.pop();
  Object.assign(row, { total: row.totals[row.cards.length - 1] ?? 0, soft: false, special: null });
}

/**
 * @param {View} view
 * @param {Round} round
 * @param {Line} line
 */
function undoDealer(view, round, { code }) {
  if (DEALT.includes(code)) takeBack(round.dealer);
  if (code === "shown") {
    const dealt = view.story.filter((line) => line.box === null && DEALT.includes(line.code));
    const place = dealt.findIndex((line) => line.code === "card-down");
    turnDown(round.dealer, place, place === 0 && round.banker === view.you);
  }
  if (code === "void") {
    for (const part of round.boxes.flatMap((box) => [...box.hands, ...box.sides]))
      part.result = null;
  }
}

/**
 * @param {View} view
 * @param {import("./types.js").Box} box
 * @param {Line} line
 */
function undoBox(view, box, { code, hand: place, side, net }) {
  const hand = box.hands[place];
  if (net !== null) (box.sides.find(({ name }) => name === side) ?? hand).result = null;
  else if (DEALT.includes(code)) takeBack(hand);
  else if (code === "shown") turnDown(box.hands[0], 0, box.owner === view.you);
  else if (code === "double") Object.assign(hand, { doubled: false, stake: hand.stake / 2 });
  else if (code === "surrender") hand.surrendered = false;
  else if (code === "insure") box.sides = box.sides.filter(({ name }) => name !== "insurance");
  else if (code === "split") {
    hand.cards.push(...box.hands.splice(place + 1, 1)[0].cards);
    Object.assign(hand, { total: 0, totals: hand.totals.slice(0, 1) });
  }
}

/**
 * The chips that a round has handed back to a player, less those that they have staked.
 * @param {Round} round
 * @param {string} id
 */
const returned = (round, id) =>
  round.boxes
    .filter((box) => box.owner === id)
    .flatMap((box) => [...box.hands, ...box.sides])
    .reduce((sum, { stake, result }) => sum + (result ? result.net : -stake), 0);

/**
 * A view with only the first lines of its story told. Nothing in it gives away the rest.
 * @param {View} view
 * @param {number} told
 * @param {View} before the view that was last shown in full
 * @returns {View}
 */
export function rewind(view, told, before) {
  const last = view.round;
  if (!last) return view;
  const round = { ...structuredClone(last), turn: null, moves: [], is_over: false };
  for (const line of view.story.slice(told).reverse()) {
    if (line.box === null) undoDealer(view, round, line);
    else undoBox(view, round.boxes[line.box], line);
  }
  const players = view.players.map((player) => {
    const earlier = before.players.find(({ id }) => id === player.id) ?? player;
    const chips = player.chips - returned(last, player.id) + returned(round, player.id);
    return { ...earlier, chips: player.id === round.banker ? earlier.chips : chips };
  });
  const { banker, bank_rounds_left, shoe } = before;
  const story = view.story.slice(0, told);
  return { ...view, round, story, players, banker, bank_rounds_left, shoe: { ...shoe, cut: null } };
}
