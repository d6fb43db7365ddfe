"""Shuffling every lane at once, and counting its cards.

Swapping cards would take a scattered store for each. A lane knows only how many cards are left in
each pile instead, so every step here is one for a vector of lanes.
"""

from upcard.kernels.casts import int64, uint32, uint64
from upcard.kernels.compiling import inner, kernel
from upcard.kernels.hints import keep_loops_rolled
from upcard.kernels.layout import PLAYING_COUNT, Game, Shoe
from upcard.kernels.lockstep.kinds import Kinds, Steps
from upcard.kernels.lockstep.lanes import LANES, POSITIONS, STREAMS, Lanes, Seat
from upcard.kernels.lockstep.vectors import (
    WORD,
    Vector,
    as_bits,
    in_every_lane,
    load,
    store,
    take_lane,
    times_bounds,
)
from upcard.kernels.randomness import advance, below, next_word


@inner
def fill_shoes(kinds: Kinds, lanes: Lanes) -> None:
    """Put every card back, in the lanes where none counts as taken."""
    keep_loops_rolled()
    for first in range(0, LANES, WORD):
        is_new = load(lanes.taken, first) < 1
        for pile in range(kinds.piles):
            left = load(lanes.up_to, pile * LANES + first)
            store(lanes.up_to, pile * LANES + first, left ^ (left ^ kinds.up_to[pile]) & is_new)


@kernel
def shuffle_to(game: Game, kinds: Kinds, lanes: Lanes, rows: int) -> None:
    """Lay cards until there are this many rows. A shoe that has run out repeats its last pile."""
    keep_loops_rolled()
    for here in range(lanes.shuffled * LANES, rows * LANES, WORD):
        first = here & LANES - 1
        taken = load(lanes.taken, first)
        store(lanes.taken, first, taken + 1)
        has_cards = taken < game.shoe_size
        left = (in_every_lane(game.shoe_size - 1) - taken & has_cards) + 1
        piles = _take_cards(kinds, lanes, first, _pick_places(lanes, first, left))
        if kinds.piles > kinds.kinds:
            store(lanes.piles, here, piles)
            store(lanes.cards, here, _by_pile(kinds.kind_steps, piles))
        else:
            store(lanes.cards, here, piles)
        is_counted = has_cards & (taken >= game.burn)
        for kept in range(game.counts):
            start, at = game.starting_count[kept], kept * POSITIONS + here
            running = load(lanes.running, at) + _by_pile(kinds.tag_steps[kept], piles)
            store(lanes.running, at + LANES, (running - start & is_counted) + start)
    lanes.shuffled = max(lanes.shuffled, rows)


@inner
def _pick_places(lanes: Lanes, first: int, left: Vector) -> Vector:
    """A place among the cards that are left, by Lemire's draws of 16 bits."""
    random, at = lanes.random, first >> 2
    words, a, b, c, counter = advance(
        load(random, at),
        load(random, at + STREAMS),
        load(random, at + 2 * STREAMS),
        load(random, at + 3 * STREAMS),
    )
    store(random, at, a)
    store(random, at + STREAMS, b)
    store(random, at + 2 * STREAMS, c)
    store(random, at + 3 * STREAMS, counter)
    picks, leftovers = times_bounds(words, left)
    doubtful = as_bits((leftovers >= 0) & (leftovers < left))
    if doubtful:
        store(lanes.picks, 0, picks)
        store(lanes.leftovers, 0, leftovers)
        store(lanes.bounds, 0, left)
        while doubtful:
            lane, doubtful = take_lane(doubtful)
            if lanes.leftovers[lane] < uint32(2**16) % lanes.bounds[lane]:
                lanes.picks[lane] = below(lanes.seeds, int64(lanes.bounds[lane]))
        picks = load(lanes.picks, 0)
    return picks


@inner
def _take_cards(kinds: Kinds, lanes: Lanes, first: int, places: Vector) -> Vector:
    """The pile of each place among the cards left.

    That is the last pile, less one for each earlier pile whose `up_to` is above the place; and
    each of those then counts one card fewer.
    """
    piles = in_every_lane(kinds.piles - 1)
    for pile in range(kinds.piles - 1):
        left = load(lanes.up_to, pile * LANES + first)
        minus_one_if_below = places < left
        store(lanes.up_to, pile * LANES + first, left + minus_one_if_below)
        piles = piles + minus_one_if_below
    return piles


@inner
def _by_pile(steps: Steps, piles: Vector) -> Vector:
    keep_loops_rolled()
    found = in_every_lane(0)
    for step in range(steps.steps):
        found = found + ((piles >= steps.piles[step]) & steps.rises[step])
    return found


@inner
def card_at(kinds: Kinds, lanes: Lanes, position: int) -> int:
    """A card of the pile that was drawn at a position."""
    card: int = kinds.card[
        lanes.piles[position] if kinds.piles > kinds.kinds else lanes.cards[position]
    ]
    return card


@inner
def copy_shoe(game: Game, kinds: Kinds, lanes: Lanes, seat: Seat, shoe: Shoe) -> None:
    """A lane as a shoe that is about to deal its seat's round, and shuffles on as it goes."""
    keep_loops_rolled()
    lane, pile = seat.first % LANES, 0
    taken = min(lanes.taken[lane], game.shoe_size)
    for place in range(game.shoe_size):
        while pile < kinds.piles - 1 and place - taken >= lanes.up_to[uint64(pile), lane]:
            pile += 1
        laid = card_at(kinds, lanes, uint32(seat.first + place * LANES))
        shoe.cards[place] = laid if place < taken else kinds.card[uint64(pile)]
    shoe.position = shoe.counted = (seat.start - seat.first) // LANES
    for kept in range(len(shoe.counts)):
        shoe.counts[kept] = lanes.running[kept, seat.start]
    shoe.running, shoe.laps, shoe.standing = shoe.counts[PLAYING_COUNT], 0, seat.standing
    shoe.shuffled = max(taken, shoe.position)  # all the cards may have been burnt
    shoe.slip_key, shoe.batch = seat.slip_key, seat.batch
    for word in range(len(shoe.random)):
        shoe.random[word] = next_word(lanes.seeds)
