// Where things lie on a felt of a given size, in pixels. It touches no element.

/** @typedef {{x: number, y: number}} Point the middle of a box's lower edge */
/** @typedef {{seat: number, hands: number[]}} Shape a box, with the number of cards in each hand */
/** @typedef {{width: number, height: number, seats: number}} Size */

const NARROW = 640;
const SMALL_CARD = 56; // as in pieces.css: below this, a card's corner is wider
const SMALLEST_CARD = 16;
const MARGIN = 6;
const GAP = 0.2; // between hands, in cards; as in hands.css
const ROW_TRIM = 52; // the name, the stake and the gaps of a box that lies in a row

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** The share of a card that the next one leaves in sight, where there is room to spare. */
const SPREAD = 0.46;
/** The least share that shows a card's corner. @param {number} card */
const corner = (card) => (card < SMALL_CARD ? 0.38 : 0.27);

/**
 * Each hand has room for a third card, so that most hits move nothing else.
 * @param {Shape} box
 * @param {number} card
 * @param {number} showing
 */
const boxWidth = ({ hands }, card, showing) =>
  sum(hands.map((count) => card * (1 + showing * (Math.max(count, 3) - 1) + GAP)));

/** The table itself, which no round changes. @param {Size} size */
export function tableShape({ width, height, seats }) {
  const narrow = width < NARROW;
  const radius = narrow
    ? { x: width * 0.72, y: width * 0.55 }
    : { x: width / 2, y: Math.min(height * 0.6, width * 0.36) };
  const card = Math.floor(
    narrow ? Math.min(width / 4.4, height / 5.5) : Math.min(width / 10, height / 6.7, 124),
  );
  const pitch = Math.min((width * (narrow ? 0.97 : 0.9)) / seats, width / 4.5);
  const circle = Math.min(pitch - 5, Math.max(44, card * 0.76));
  // Circles keep the same distance from the rail all the way round.
  const inset = circle / 2 + (narrow ? 32 : card * 0.47);
  /** @param {number} x */
  const onArc = (x) => {
    const out = Math.min(Math.abs(x - width / 2) / (radius.x - inset), 0.92);
    const rise = (radius.y - inset) * (1 - Math.sqrt(1 - out ** 2));
    return { x, y: height - (narrow ? 8 : card * 0.13) - rise };
  };
  // The first seat is at the dealer's left, which is the players' right.
  const homes = Array.from({ length: seats }, (_, seat) =>
    onArc(width / 2 + ((seats - 1) / 2 - seat) * pitch),
  );
  return {
    width,
    height,
    narrow,
    radius,
    card,
    pitch,
    circle,
    homes,
    onArc,
    top: narrow ? 28 : card * 0.6,
  };
}

/** @typedef {ReturnType<typeof tableShape>} Table */

/**
 * Put boxes side by side, each as near to its own circle as the others allow.
 * @param {Table} table
 * @param {Shape[]} boxes from left to right
 * @param {number[]} widths
 */
function alongArc(table, boxes, widths) {
  const packed = widths.map((width, place) => sum(widths.slice(0, place)) + width / 2);
  const wanted = boxes.map(({ seat }, place) => table.homes[seat].x - packed[place]);
  /** @type {(from: number, to: number) => number} */
  const mean = (from, to) => sum(wanted.slice(from, to + 1)) / (to + 1 - from);
  const places = [...wanted.keys()];
  const edge = arcMargin(table);
  return places.map((place) => {
    // Isotonic regression: the nearest shifts that never fall from one box to the next.
    const shift = Math.max(
      ...places
        .slice(0, place + 1)
        .map((from) => Math.min(...places.slice(place).map((to) => mean(from, to)))),
    );
    return table.onArc(
      packed[place] + Math.max(edge, Math.min(shift, table.width - edge - sum(widths))),
    );
  });
}

/** @param {Table} table */
const arcMargin = (table) => (table.narrow ? MARGIN : table.width * 0.04);

/**
 * Break a list of widths into rows no wider than a limit, as lists of places.
 * @param {number[]} widths
 * @param {number} limit
 */
function wrap(widths, limit) {
  /** @type {number[][]} */
  const rows = [[]];
  for (const [place, width] of widths.entries()) {
    const row = rows[rows.length - 1];
    if (row.length && sum(row.map((other) => widths[other])) + width > limit) rows.push([place]);
    else row.push(place);
  }
  return rows;
}

/**
 * @param {Table} table
 * @param {number[]} widths in dealing order
 * @param {number} card
 * @param {number} top
 * @returns {Point[] | null} null if they do not fit
 */
function inRows(table, widths, card, top) {
  let limit = table.width - 2 * arcMargin(table);
  const count = wrap(widths, limit).length;
  const [room, rowHeight] = [table.height - 14 - top, card * 1.4 + ROW_TRIM];
  if (card > SMALLEST_CARD && (Math.max(...widths) > limit || count * rowHeight > room))
    return null;
  while (limit > Math.max(0, ...widths) && wrap(widths, limit - 8).length === count) limit -= 8;
  const spare = Math.max(0, room - count * rowHeight) / (count + 1);
  return wrap(widths, limit).flatMap((row, number) => {
    const own = row.map((place) => widths[place]);
    const gap = Math.max(0, Math.min(24, (table.width - 2 * MARGIN - sum(own)) / (row.length + 1)));
    const right = (table.width + sum(own) + gap * (row.length - 1)) / 2;
    const y = top + (number + 1) * (rowHeight + spare);
    return own.map((width, place) => ({
      x: right - sum(own.slice(0, place)) - gap * place - width / 2,
      y,
    }));
  });
}

/**
 * The largest cards at which a round fits: along the arc if it can, or else in rows.
 * @param {Table} table
 * @param {Shape[]} boxes in dealing order
 */
export function layOut(table, boxes) {
  const smallest = Math.min(table.card, table.narrow ? SMALL_CARD : 44);
  for (let card = table.card; card >= smallest; card--) {
    for (const showing of [SPREAD, corner(card)]) {
      const widths = boxes.map((box) => boxWidth(box, card, showing));
      if (sum(widths) > table.width - 2 * arcMargin(table)) continue;
      const points = alongArc(table, [...boxes].reverse(), [...widths].reverse()).reverse();
      return { inRows: false, card, dealerCard: table.card, showing, widths, points };
    }
  }
  for (let card = table.card; ; card--) {
    const [dealerCard, showing] = [Math.min(table.card, Math.max(card, 40)), corner(card)];
    const widths = boxes.map((box) => boxWidth(box, card, showing));
    const points = inRows(table, widths, card, table.top + dealerCard * 1.4 + 8);
    if (points) return { inRows: true, card, dealerCard, showing, widths, points };
  }
}
