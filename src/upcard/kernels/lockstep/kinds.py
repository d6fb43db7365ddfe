"""The piles that a shoe is sorted into, for a shuffle that knows only how many each holds."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from upcard.kernels.encoding import fill
from upcard.kernels.layout import CARDS, MOST_COUNTS, Game, fields, record
from upcard.lookups.table import Lookups

Kinds: TypeAlias = Any  # a record of KINDS
Steps: TypeAlias = Any  # a record of _STEPS

# A number for each pile, as the few piles at which it rises or falls. Vectors have no lookups.
_STEPS = record(("steps", np.int64), *fields((np.int16, CARDS), "piles rises"))

# A kind is the cards that make the same hands and have the same tags. It is one pile, unless a side
# bet reads the very cards: then each has a pile. Kinds are in the order of their playing tags.
KINDS = record(
    *fields(np.int64, "kinds piles"),
    ("tags", np.int16, (MOST_COUNTS, CARDS)),  # by kind
    ("kind_steps", _STEPS),
    ("tag_steps", _STEPS, MOST_COUNTS),
    ("card", np.uint8, CARDS),  # by pile: one of its cards
    ("up_to", np.int16, CARDS),  # by pile: how many of a shoe's cards are in it or an earlier one
)


def sort_shoe(kinds: Kinds, game: Game, lookups: Lookups) -> list[int]:
    """Fill the record, and give one card of each kind."""
    bets_read_cards = any(np.ptp(bet) for bet in game.side_by_first_cards[: game.sides])
    shoe = game.fresh_cards[: game.shoe_size]
    for_dealer = np.unique(game.dealer_next[: game.dealer_states].T, False, True, axis=0)[1]
    alike = [*game.tags[:, shoe], lookups.kinds.of_card[shoe], for_dealer[shoe]]
    kind_of = np.unique(alike, False, True, axis=1)[1]
    pile_of = kind_of * CARDS + shoe * bets_read_cards
    piles, examples, sizes = np.unique(pile_of, return_index=True, return_counts=True)
    first_piles = np.unique(piles // CARDS, return_index=True)[1]
    cards = shoe[examples]
    kinds["kinds"], kinds["piles"] = len(first_piles), len(piles)
    fill(kinds["tags"], game.tags[:, cards[first_piles]])
    _as_steps(kinds["kind_steps"], piles // CARDS)
    for steps, tags in zip(kinds["tag_steps"], game.tags[:, cards], strict=True):
        _as_steps(steps, tags)
    fill(kinds["card"], cards)
    fill(kinds["up_to"], sizes.cumsum())
    return list(cards[first_piles].tolist())


def _as_steps(steps: Steps, by_pile: NDArray[np.integer]) -> None:
    rises = np.diff(by_pile.astype(int), prepend=0)
    steps["steps"] = np.count_nonzero(rises)
    fill(steps["piles"], np.flatnonzero(rises))
    fill(steps["rises"], rises[rises != 0])
