"""Shoe after shoe at any table, one round at a time."""

import numpy as np

from upcard.compiling import kernel
from upcard.simulation.kernel.hand_shuffle import discard, hand_shuffle
from upcard.simulation.kernel.layout import (
    EACH_SIDE,
    NET,
    NET_BY_SIDE,
    NET_SQUARED,
    ROUNDS,
    SIDE_SQUARED,
    SIDES,
    Game,
    Round,
    Shoe,
    Sums,
)
from upcard.simulation.kernel.round import play_round
from upcard.simulation.kernel.shoe import begin_shoe, level_now
from upcard.simulation.randomness import shuffle

_FEW_ROUNDS = 1000  # too few shoes to tell an error by


@kernel
def play_shoes(game: Game, shoe: Shoe, table: Round, rounds: int, sums: Sums) -> None:
    """Add this many rounds to `sums`. A shoe's rounds hang together, so they share a batch."""
    batch = 0
    for played in range(rounds):
        if played == 0 or is_finished(game, shoe):
            batch = played * len(sums) // rounds
            reshuffle(game, shoe, game.hand_shuffled and played > 0)
        if rounds < _FEW_ROUNDS:
            batch = played % len(sums)
        level = level_now(game, shoe)
        play_round(game, shoe, table)
        add_round(game, table, sums[batch, level])
        if game.hand_shuffled:
            discard(game, shoe, table)


@kernel
def is_finished(game: Game, shoe: Shoe) -> bool:
    return bool(shoe.position >= game.stop_card or shoe.laps)


@kernel
def reshuffle(game: Game, shoe: Shoe, by_hand: bool) -> None:
    cards = shoe.cards[: game.shoe_size]
    if by_hand:
        shoe.shuffled = game.shoe_size
        hand_shuffle(shoe.random, cards)
    else:
        shoe.shuffled = max(game.stop_card, game.burn)
        shuffle(shoe.random, cards, int(np.int64(0)), shoe.shuffled)
    begin_shoe(game, shoe)


@kernel
def add_round(game: Game, table: Round, sums: Sums) -> None:
    """Add a finished round to the columns of one batch and level."""
    sums[ROUNDS] += 1
    sums[NET] += table.net
    sums[NET_SQUARED] += table.net**2
    if game.has_sides:
        side_net = 0.0
        for side in range(SIDES):
            side_net += table.side_nets[side]
            sums[EACH_SIDE + side] += table.side_nets[side]
        sums[SIDE_SQUARED] += side_net**2
        sums[NET_BY_SIDE] += table.net * side_net
