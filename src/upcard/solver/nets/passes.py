"""The kernels that put boxes and hands together, and play the dealer's hand against them.

A *key* is some cards' values, with a field of bits for the count of each, so that keys add up as
the cards do. A box is paired with as many hands as its `limits` says, from the first on.
"""

import numpy as np

from upcard.game import law
from upcard.kernels.casts import uint64
from upcard.kernels.compiling import kernel
from upcard.kernels.hints import keep_loops_rolled
from upcard.solver.arrays import CARD_VALUES, Floats, Ints, Places, Records
from upcard.solver.lanes import LANES, at_least, in_every_lane, new_rows, numbers_in

_MOST_HANDS = 4
_BITS = np.array([(_MOST_HANDS * (law.BUST // it + 1)).bit_length() for it in CARD_VALUES])
_SHIFTS, _MASKS = _BITS.cumsum() - _BITS, (1 << _BITS) - 1
CARD_KEYS = 1 << _SHIFTS
_MOST_CARDS = int(_MASKS.max())

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)  # multiplying by it spreads any keys over the high bits


@kernel
def number(
    numbers: Places, found: Ints, slots: Places, boxes: Ints, limits: Ints, hands: Ints
) -> int:
    """List the different sums of keys in `found`, with each pairing's place there in `numbers`.

    Gives how many there are, or -1 if `found` is too short. `slots` is the hash table: zeros, of a
    length that is a power of two.
    """
    keep_loops_rolled()
    count, pairing, last = 0, uint64(0), uint64(len(slots) - 1)
    for box in range(len(boxes)):
        for hand in range(limits[box]):
            key = boxes[box] + hands[hand]
            slot = uint64(key) * _GOLDEN >> uint64(36) & last
            while slots[slot] and found[uint64(slots[slot] - 1)] != key:
                slot = slot + uint64(1) & last
            if not slots[slot]:
                if count == len(found):
                    return -1
                found[uint64(count)] = key
                count += 1
                slots[slot] = count
            numbers[pairing] = slots[slot] - 1
            pairing += uint64(1)
    return count


@kernel
def deal(chances: Floats, keys: Ints, ways: Floats) -> None:
    """Fill in the chance that each key's cards come in one order. `ways` is from `deals`."""
    keep_loops_rolled()
    for place in range(len(keys)):
        chance, size = 1.0, 0
        for card in range(10):
            held = keys[place] >> _SHIFTS[card] & _MASKS[card]
            chance, size = chance * ways[card, uint64(held)], size + held
        chances[place] = chance / ways[10, uint64(size)]


@kernel
def play_dealer(
    chances: Floats,
    keys: Ints,
    shoe: Floats,
    steps: Records,
    usual: Floats,
    gains: Floats,
    taken_back: Floats,
) -> None:
    """Fill `chances[key, result]`: that the dealer ends so, once the key's cards are gone.

    The steps are those of `dealer.settle`, taken once for all the results.
    """
    keep_loops_rolled()
    results, pools, depth = len(usual), gains.shape[1], 0
    for step in steps:
        depth = max(depth, step["draws"] + 1)
    counts, shares, drawn = new_rows(10), new_rows(depth), new_rows(depth)
    pooled, sums = new_rows(pools), new_rows(results)
    for first in range(0, len(keys), LANES):
        for lane in range(LANES):
            key = keys[uint64(min(first + lane, len(keys) - 1))]
            for card in range(10):
                held = key >> _SHIFTS[card] & _MASKS[card]
                numbers_in(counts)[card * LANES + lane] = shoe[card] - held
        left = in_every_lane(0.0)
        for card in range(10):
            left = left + counts[card]
        for draws in range(depth):
            shares[draws] = 1.0 / at_least(left - float(draws), 1.0)
        for pool in range(pools):
            pooled[pool] = in_every_lane(0.0)
        for result in range(results):
            sums[result] = in_every_lane(usual[result])

        for place in range(len(steps)):
            step = steps[place]
            way = shares[step["draws"]]
            if place:
                way = way * drawn[step["draws"] - 1] * (counts[step["card"]] - step["gone"])
            drawn[step["draws"]] = way
            pooled[step["pool"]] = pooled[step["pool"]] + way * step["orders"]
            for result in range(results):
                if taken_back[result, place]:  # two in three are nothing
                    sums[result] = sums[result] - way * taken_back[result, place]

        for result in range(results):
            total = sums[result]
            for pool in range(pools):
                for card in range(10):
                    gain = gains[result, pool, card]
                    if gain:
                        total = total + gain * counts[card] * pooled[pool]
            sums[result] = total
            for lane in range(min(LANES, len(keys) - first)):
                chances[uint64(first + lane), result] = numbers_in(sums)[result * LANES + lane]


@kernel
def add_up(
    sums: Floats,
    chances: Floats,
    numbers: Places,
    limits: Ints,
    box_rows: Ints,
    box_orders: Floats,
    hand_rows: Ints,
    hand_orders: Floats,
) -> None:
    """Add each pairing's `chances`, in all its orders, to `sums[box's row, hand's row, result]`."""
    keep_loops_rolled()
    pairing = uint64(0)
    for box in range(len(limits)):
        box_row = uint64(box_rows[box])
        for hand in range(limits[box]):
            key, row = uint64(numbers[pairing]), uint64(hand_rows[hand])
            orders = box_orders[box] * hand_orders[hand]
            for result in range(chances.shape[1]):
                sums[box_row, row, result] += orders * chances[key, result]
            pairing += uint64(1)


def deals(shoe: Floats) -> Floats:
    """`[value - 1, count]`: the ways to draw so many in order; and in a last row, of any value.

    Each card's ways are divided by the size of the shoe, which keeps the products in range.
    """
    cards, gone = shoe.sum(), np.arange(_MOST_CARDS)
    left = np.vstack([np.maximum(shoe[:, None] - gone, 0), np.maximum(cards - gone, 1)])
    return np.column_stack([np.ones(len(left)), (left / cards).cumprod(axis=1)])
