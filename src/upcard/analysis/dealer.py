"""The dealer's results, for many shoes at once. This is where the solver spends its time.

Every order of the same cards is equally likely, so the chance of a final hand is the number of
orders that the dealer can draw it in, times one product. Hands that begin alike share the start
of that product, and each step of it is taken for a whole block of shoes in one vector loop.
"""

from collections import Counter
from functools import cache

import numpy as np

from upcard.analysis.hands import CARD_VALUES, Floats, Hand, Ints
from upcard.compiling import kernel
from upcard.game.cards import best_total

RESULTS = ("17", "18", "19", "20", "21", "charlie", "blackjack", "bust")
CHARLIE, NATURAL, BUSTS = 5, 6, 7
LANES = 64
"""How many shoes make a block."""

_MOST_DRAWS = 12  # under an ace, when soft 17 hits: six aces, a 5, four aces and any card
_DRAWS_ON = -1

# The rows of a block's working space.
RESULT_ROWS = 0
SHOE_ROWS = RESULT_ROWS + len(RESULTS)
_SHARE_ROWS = SHOE_ROWS + 10
_PRODUCT_ROWS = _SHARE_ROWS + _MOST_DRAWS + 1
BLOCK_ROWS = _PRODUCT_ROWS + _MOST_DRAWS + 1


def _final_hands(up: int, hit_soft_17: bool, charlie: int) -> Counter[tuple[Hand, int]]:
    """The cards drawn and the result of each hand that does not bust, with its number of orders."""
    finals: Counter[tuple[Hand, int]] = Counter()
    drawing: Counter[Hand] = Counter({(): 1})
    while drawing:
        before, drawing = drawing, Counter()
        for hand, orders in before.items():
            for value in CARD_VALUES[: 21 - up - sum(hand)]:
                drawn = tuple(sorted((*hand, value)))
                total, soft = best_total(up + sum(drawn), 1 in (up, *drawn))
                if len(drawn) + 1 == charlie:
                    finals[drawn, CHARLIE] += orders
                elif total == 21 and len(drawn) == 1:
                    finals[drawn, NATURAL] += orders
                elif total >= 17 + (soft and hit_soft_17):
                    finals[drawn, total - 17] += orders
                else:
                    drawing[drawn] += orders
    return finals


@cache
def dealer_steps(up: int, hit_soft_17: bool, charlie: int) -> Ints:
    """The dealer's rule as steps: (cards before, card, such cards before, result, orders)."""
    finals = _final_hands(up, hit_soft_17, charlie)
    starts = {(hand[:size], _DRAWS_ON): 0 for hand, _ in finals for size in range(1, len(hand))}
    # Sorted, each hand follows its own start, so one product for each length is all that is kept.
    return np.array(
        [
            (len(hand) - 1, hand[-1] - 1, hand.count(hand[-1]) - 1, result, orders)
            for (hand, result), orders in sorted((starts | finals).items())
        ]
    )


@kernel(fastmath=True)
def play_block(steps: Ints, block: Floats) -> None:
    """Fill a block's `RESULT_ROWS` with each result's chance, from the counts in `SHOE_ROWS`."""
    for lane in range(LANES):
        cards = 0.0
        for card in range(10):
            cards += block[SHOE_ROWS + card, lane]
        block[_PRODUCT_ROWS, lane] = cards
    for before in range(steps[:, 0].max() + 1):
        for lane in range(LANES):
            block[_SHARE_ROWS + before, lane] = 1 / max(block[_PRODUCT_ROWS, lane] - before, 1)
    for lane in range(LANES):
        block[_PRODUCT_ROWS, lane] = block[_SHARE_ROWS, lane]
        for result in range(BUSTS):
            block[RESULT_ROWS + result, lane] = 0

    # A product is the chance of its cards, over the number of cards that are left after them.
    for step in range(len(steps)):
        before, taken, result = steps[step, 0], float(steps[step, 2]), steps[step, 3]
        product = np.uint64(_PRODUCT_ROWS + before)
        counts = np.uint64(SHOE_ROWS + steps[step, 1])
        if result == _DRAWS_ON:
            longer, share = product + np.uint64(1), np.uint64(_SHARE_ROWS + before + 1)
            for lane in range(LANES):
                chance = block[product, lane] * (block[counts, lane] - taken)
                block[longer, lane] = chance * block[share, lane]
        else:
            row, orders = np.uint64(RESULT_ROWS + result), float(steps[step, 4])
            for lane in range(LANES):
                block[row, lane] += orders * block[product, lane] * (block[counts, lane] - taken)

    for lane in range(LANES):
        stands = 0.0
        for result in range(BUSTS):
            stands += block[RESULT_ROWS + result, lane]
        block[RESULT_ROWS + BUSTS, lane] = 1 - stands


def dealer_results(steps: Ints, shoe: Floats) -> Floats:
    """The chance of each of `RESULTS`, from one shoe that the upcard has left."""
    block = np.zeros((BLOCK_ROWS, LANES))
    block[SHOE_ROWS : SHOE_ROWS + 10, 0] = shoe
    play_block(steps, block)
    return block[RESULT_ROWS : RESULT_ROWS + len(RESULTS), 0].clip(0, 1)
