"""A counter's counts, and what they bet on at each, copied into the record that kernels read."""

import math
from collections.abc import Sequence
from fractions import Fraction
from statistics import NormalDist

import numpy as np

from upcard.game import law
from upcard.game.cards import DECK
from upcard.kernels import layout
from upcard.kernels.encoding import fill
from upcard.kernels.layout import Game
from upcard.lookups.table import Lookups
from upcard.strategy.counting import Count
from upcard.strategy.profile import Profile
from upcard.strategy.side_stakes import SideStake

# Far less than the gap between two true counts, and far more than the rounding of one.
_NUDGE = 1e-7
_ROUNDING_OFFSETS = {"floor": (0, 0), "round": (0.5, 0.5), "truncate": (0, 1 - 2 * _NUDGE)}
_ONE = 2**layout.COUNT_BITS
_FARTHEST_BIN = 2048


def encode_counts(game: Game, profile: Profile, counts: Sequence[int]) -> None:
    """`counts` are those that are told apart. The shoe must be encoded first."""
    if (count := profile.count) is None:
        return
    kept = [(count, 0.0)] + [(count, count.ace_weight)] * bool(count.ace_weight)
    game.betting_count = len(kept) - 1
    kept += [(second, 0.0)] if (second := profile.count_for_sides) else []
    game.counts, game.side_count = len(kept), len(kept) - 1
    for number, (each, ace_weight) in enumerate(kept):
        _encode_count(game, number, each, ace_weight, profile.rules.decks)
    offsets, farthest = _ROUNDING_OFFSETS[count.rounding], layout.FARTHEST_COUNT
    game.count_offset = [round((offset + _NUDGE) * _ONE) + farthest * _ONE for offset in offsets]
    game.levels = np.searchsorted(counts[1:], np.arange(-farthest, farthest + 1), side="right")
    if count.estimate_error:
        deck, draws = count.system.deck_size, len(game.misjudged_by)
        error = NormalDist(0, count.estimate_error * deck)
        game.misjudged_by = [round(error.inv_cdf((n + 0.5) / draws)) for n in range(draws)]
        # Nobody takes a shoe for empty, and a few cards would make a wild true count.
        game.misjudges, game.most_misjudged = True, game.shoe_size - deck // 4


def _encode_count(game: Game, number: int, count: Count, ace_weight: float, decks: int) -> None:
    """With a weight, the unseen aces join the running count, and their share is its drift."""
    system = count.system
    aces = decks * sum(card.value == 1 for card in system.pack)
    game.starting_count[number] = round(2 * (system.start(decks) + ace_weight * aces))
    game.tags[number] = [round(2 * (system.tag(it) - ace_weight * (it.value == 1))) for it in DECK]
    unseen = range(game.shoe_size, -1, -1)
    decks_left = np.divide([count.cards_left(cards) for cards in unseen], system.deck_size)
    per_point = _ONE / (np.ones(len(unseen)) if system.uses_running_count else decks_left)
    fill(game.count_per_half[number], np.rint(per_point / 2))
    if ace_weight:
        due = np.array([float(count.aces_due(cards)) for cards in unseen])
        fill(game.count_drift[number], np.rint(-ace_weight * due * per_point))


def encode_bets(
    game: Game,
    profile: Profile,
    counts: Sequence[int],
    boxes: Sequence[int],
    sides: Sequence[SideStake],
) -> None:
    """`boxes` are those of a counter who plays, at each of the `counts`."""
    wonging = profile.comings_and_goings
    for standing in (layout.NEW_SHOE, layout.PLAYING, layout.WATCHING):
        how = {
            "was_playing": standing == layout.PLAYING,
            "is_new_shoe": standing == layout.NEW_SHOE,
        }
        own = [n * wonging.plays(count, **how) for count, n in zip(counts, boxes, strict=True)]
        moves = [wonging.moves(count, is_new_shoe=how["is_new_shoe"]) for count in counts]
        fill(game.own_next[standing], np.where(moves, layout.MOVES_ON, own))
    needs = {side.name: law.side_need(profile.rules, side.name) for side in sides}
    for level, count in enumerate(counts):
        placed = [(bit, side.name) for bit, side in enumerate(sides) if side.is_placed(count)]
        game.placed[level] = sum(1 << bit for bit, _ in placed)
        game.placed_need[level] = max((needs[name] for _, name in placed), default=0)
    fewest = 0 if profile.ever_watches else min(boxes)
    if fewest:  # nor can a misjudged count leave the table empty
        game.own_next[game.own_next == 0] = fewest
    game.fewest_boxes = game.boxes - game.own_boxes + fewest
    game.moves_on = wonging.move_below is not None
    game.varies = (
        game.moves_on or fewest < game.own_boxes or np.ptp(game.placed_need[: len(counts)])
    )


def encode_bins(game: Game, lookups: Lookups) -> None:
    """Give each net of a round a bin of its own, as far as the bins go."""
    pays, insured = np.unique(lookups.pays), np.unique(lookups.insured)
    parts = (Fraction(pay).limit_denominator().denominator for pay in (*pays, *insured))
    per_unit = min(math.lcm(*parts), 2 * _FARTHEST_BIN)
    largest = int(game.own_boxes) * (int(game.most_hands) * abs(pays).max() + abs(insured).max())
    middle = min(round(largest * per_unit) + 1, _FARTHEST_BIN)
    game.bins_per_unit, game.middle_bin = per_unit, middle + 0.5
