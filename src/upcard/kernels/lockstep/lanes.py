"""The record of the shoes that are dealt side by side, each in its lane.

A row holds one card of each lane, so a position is its row times LANES, plus its lane. A lane has
one shoe at a time. Where the counter moves on, its next one begins in the rows that follow.
"""

import math
from typing import Any, TypeAlias

import numpy as np

from upcard.kernels import layout
from upcard.kernels.layout import (
    BATCHES,
    CARDS,
    MOST_BOXES,
    MOST_COUNTS,
    MOST_HANDS,
    MOST_LEVELS,
    Game,
    fields,
    record,
)
from upcard.kernels.lockstep.vectors import WORD
from upcard.kernels.randomness import streams

Lanes: TypeAlias = Any  # a record of _LANES
Seat: TypeAlias = Any  # a record of _SEAT

WORDS = 2  # a set of lanes is the bits of these
LANES = WORD * WORDS
STREAMS = LANES // 4  # a random word is cut into four draws
BATCHES_AT_ONCE = 8  # few, so that their sums stay in the cache
MOST_OVERRUNS = 8 * LANES  # after which no more shoes are begun
MOST_ROWS = 2048
MOST_NETS = 256  # of a round with one hand
POSITIONS = (MOST_ROWS + layout.LONGEST_DEAL) * LANES  # a round may read past the shuffled rows
_FEWEST_CARDS = 3  # in a round, and so in a shoe

# A lane's shoe, and its round in play. It fills a line of the cache.
_SEAT = record(
    *fields(np.float64, "net squares"),
    ("slip_key", np.uint64),
    *fields(np.uint32, "first start position"),  # of the shoe, the round and the next card
    ("nodes", np.uint16, MOST_BOXES),  # of each box's first hand
    ("dealer", np.uint16),
    ("counted_from", np.uint16),  # the row of the first card that is not burnt
    *fields(np.uint8, "batch level side_level boxes own_boxes side_need need"),
    ("standing", np.uint8),  # how the counter came to this round. MOVES_ON, with no shoe in play
    ("switched", np.uint8),  # 1 if the pair of boxes whose turn it is has switched
)

# Vectors are read fastest from whole lines of the cache, so their arrays come first.
_LANES = record(
    # The shoes, by position.
    *fields((np.uint8, POSITIONS), "cards piles"),  # each card's kind, and its pile
    ("running", np.int16, (MOST_COUNTS, POSITIONS)),  # each count of the cards before it
    # For the shuffle: what it has yet to take, as in `KINDS`, and how many cards it has taken.
    ("up_to", np.int16, (CARDS, LANES)),
    ("taken", np.int16, LANES),
    ("random", np.uint64, (4, STREAMS)),
    *fields((np.uint16, WORD), "picks leftovers bounds"),
    # For `by_card`: the lanes' states, where they lead, and two sets of lanes.
    ("states", np.uint16, LANES),
    ("entries", np.uint32, LANES),
    ("stop_rows", np.int16, LANES),  # of a lane's stop card, if its round is plain
    ("cells", np.uint32, LANES),  # its round's, but for the net
    ("seats", _SEAT, LANES),
    *fields((np.uint64, WORDS), "forks over"),
    # Lists of lanes, with their lengths.
    *fields((np.uint8, LANES + 1), "free_lanes busy_lanes drawing_lanes"),
    ("free", np.uint32),  # that want a shoe
    ("busy", np.uint32),  # whose next round `by_box` plays
    ("stuck", np.uint32),  # how many ran past the depth, and are idle until the first row
    # Numbers of rows.
    ("depth", np.int64),  # that a shoe may be dealt to
    ("ahead", np.int64),  # that are shuffled before they are dealt
    *fields(np.int64, "shuffled last_row"),
    # The first two are by a round's number of boxes.
    ("deal", np.uint32, MOST_BOXES + 1),  # how far from its start play begins
    ("hole", np.uint32, (MOST_BOXES + 1, 2)),  # and the dealer's face-down cards lie
    ("holes", np.int64),  # how many there are
    ("seeds", np.uint64, 4),  # a stream for all but the shuffle's vectors
    ("slip_key", np.uint64),  # each shoe's is this, plus its first position
    *fields(np.int64, "first_batch rounds shoes"),  # the last two since the first row
    # For splits: the hands that wait, and the counter's that have ended, but for a box's first.
    ("waiting_fork", np.uint16, MOST_HANDS),
    ("waiting_card", np.uint8, MOST_HANDS),
    ("splits", np.uint32),
    *fields((np.uint16, LANES * MOST_BOXES * MOST_HANDS), "split_lane split_box split_node"),
    ("split_nets", np.float64, (MOST_BOXES, LANES)),
    ("round", layout.ROUND),  # for a banker who chooses
    ("firsts", np.uint32, MOST_ROWS // _FEWEST_CARDS * LANES),  # where each shoe began
    ("ended", np.uint32, MOST_LEVELS * MOST_NETS * BATCHES),  # how many plain rounds, by cell
    # Shoes whose last round ran past the depth, and is left for the general kernel.
    ("overruns", np.int64),
    ("overrun", layout.SHOE, MOST_OVERRUNS + LANES),
)


def new_lanes(game: Game, seed: int, *keys: int) -> Lanes:
    # Fields are named here as keys, which takes a fifth of the time that attributes do.
    lanes, states = layout.sparse_record(_LANES)[0], streams(STREAMS + 1, seed, *keys)
    lanes["random"], lanes["seeds"] = states[1:].T, states[0]
    # Enough for all but a few in a thousand of the last rounds: a row costs about that share of
    # a round that is played again.
    hands = int(game["boxes"]) + 1
    last_round = math.ceil(2.7 * hands + 4.5 * math.sqrt(hands))
    deepest = game["shoe_size"] - 1  # with no card left, the count starts afresh
    lanes["depth"] = min(max(game["stop_card"], game["burn"]) + last_round, deepest)
    lanes["ahead"] = last_round if game["moves_on"] else MOST_ROWS
    boxes, holes = np.arange(MOST_BOXES + 1), np.flatnonzero(game["dealer_face_down"])
    lanes["deal"], lanes["holes"] = (2 * boxes + int(game["dealer_cards"])) * LANES, len(holes)
    lanes["hole"][:, : len(holes)] = (boxes[:, None] + holes * (boxes[:, None] + 1)) * LANES
    for name in ("boxes", "own_boxes", "side_need"):  # which stay, where the game does not vary
        lanes["seats"][name] = game[name]
    return lanes
