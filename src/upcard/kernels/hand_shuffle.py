"""The casino's shuffle by hand."""

import numpy as np
from numpy.typing import NDArray

from upcard.game.shuffles import DECK_SIZE, RIFFLES
from upcard.kernels.casts import int64, uint64
from upcard.kernels.compiling import inner, kernel
from upcard.kernels.randomness import State, below, next_word

Cards = NDArray[np.uint8]


@kernel(allocates=True)
def hand_shuffle(state: State, cards: Cards) -> None:
    """Riffle and cut each pile of one deck twice; then the dealer cuts, and a player does."""
    spare = np.empty(len(cards), np.uint8)
    for start in range(0, len(cards), DECK_SIZE):
        pile = cards[start : start + DECK_SIZE]
        for _ in range(RIFFLES):
            _riffle(next_word(state), pile, spare)
            _cut(state, spare[: len(pile)], pile)
    _cut(state, cards, spare)
    _cut(state, spare, cards)


@inner
def _riffle(coins: np.uint64, pile: Cards, riffled: Cards) -> None:
    """Gilbert, Shannon and Reeds: a coin for each place says which half fills it."""
    left, right, heads = 0, len(pile), int64(coins) & (1 << len(pile)) - 1
    while heads:  # LLVM knows this for one instruction
        right, heads = right - 1, heads & heads - 1
    for place in range(len(pile)):
        from_right = int64(coins) >> place & 1
        riffled[place] = pile[uint64(right if from_right else left)]
        left, right = left + 1 - from_right, right + from_right


@inner
def _cut(state: State, cards: Cards, result: Cards) -> None:
    size = len(cards)
    least = min(DECK_SIZE, size // 4)
    at = least + below(state, size - 2 * least + 1)
    for place in range(at, size):
        result[uint64(place - at)] = cards[uint64(place)]
    for place in range(at):
        result[uint64(size - at + place)] = cards[place]
