"""The compiled passes over the hands of one side, and over the ends of both."""

import numpy as np

from upcard.kernels.compiling import kernel
from upcard.lookups.hands import HIT, STAND
from upcard.lookups.states import Flags
from upcard.solver.arrays import Floats, Ints, Records

TIE = 1e-12
"""Moves whose values differ by less than this share of them count as equal."""


@kernel(allocates=True)
def meet(
    out: Floats,
    rows: tuple[Ints, Ints, Ints, Ints, Records],
    columns: tuple[Ints, Ints, Ints, Ints, Records],
    results: Ints,
    shoe: Ints,
    ways: Floats,
    orders: Floats,
    pays: Floats,
) -> None:
    """`out[row, column]`: the chance that two ends are dealt, each in one order, times their pay.

    The chance of some cards does not depend on who takes them, or when. Each side is its ends, and
    its `held`, `state`, `ranges` and `draws`. `pays` is `[row's state, results[column's state]]`.
    `ways[card, taken]` counts the orders of so many of one value, and `orders[taken]` is the chance
    of one order of so many cards.
    """
    ends, held, states, ranges, draws = rows
    other_ends, other_held, other_states, other_ranges, other_draws = columns
    left = np.empty(len(shoe))
    for row in range(len(ends)):
        hand, hits = ends[row] // 2, ends[row] % 2 == HIT
        for column in range(len(other_ends)):
            other, other_hits = other_ends[column] // 2, other_ends[column] % 2 == HIT
            deals, size = 1.0, int(hits) + int(other_hits)
            for card in range(len(shoe)):
                taken = held[hand, card] + other_held[other, card]
                deals *= ways[card, taken]
                left[card] = shoe[card] - taken
                size += taken
            if deals == 0:
                out[row, column] = 0
                continue
            total = 0.0
            for own in range(ranges[hand, 1], ranges[hand, 2] if hits else ranges[hand, 1] + 1):
                card, weight, state = -1, 1.0, states[hand]
                if hits:
                    card, state = draws[own]["card"], draws[own]["to"]
                    weight = draws[own]["share"] * left[card]
                if not other_hits:
                    total += weight * pays[state, results[other_states[other]]]
                    continue
                for theirs in range(other_ranges[other, 1], other_ranges[other, 2]):
                    draw = other_draws[theirs]
                    count = draw["share"] * (left[draw["card"]] - (draw["card"] == card))
                    total += weight * count * pays[state, results[draw["to"]]]
            out[row, column] = total * deals * orders[size]


@kernel(allocates=True)
def spread(flows: Floats, runs: Floats, hits: Floats, ranges: Ints, draws: Records) -> None:
    """`flows[hand, move, case]`: in how many orders of its cards a hand makes that move."""
    arrivals = np.zeros(hits.shape)
    arrivals[0] = 1
    for hand in range(len(hits)):
        for case in range(hits.shape[1]):
            staying = arrivals[hand, case] * (1 - runs[hand])
            drawing = staying * hits[hand, case]
            flows[hand, STAND, case], flows[hand, HIT, case] = staying - drawing, drawing
            for draw in draws[ranges[hand, 0] : ranges[hand, 1]]:
                arrivals[draw["to"], case] += drawing * draw["share"]


@kernel(allocates=True)
def weigh(
    values: Floats,
    stays: Floats,
    runs: Floats,
    hits: Floats,
    free: tuple[Flags, Flags],
    ranges: Ints,
    draws: Records,
) -> None:
    """Add to each end's `values[hand, move, case]` those of the draws that play on.

    `stays[hand]` gets its worth over all the cases, if it does not run. Where `free` to, by running
    and by hitting, a hand makes its best choice, which is written into `runs` or `hits`.
    """
    worths = np.empty(hits.shape)
    for hand in range(len(hits) - 1, -1, -1):
        stays[hand] = 0
        for case in range(hits.shape[1]):
            stand, hit = values[hand, STAND, case], values[hand, HIT, case]
            for draw in draws[ranges[hand, 0] : ranges[hand, 1]]:
                hit += draw["share"] * worths[draw["to"], case]
            if free[1][hand]:
                hits[hand, case] = hit - stand > TIE * abs(stand)
            values[hand, HIT, case] = hit
            worths[hand, case] = stand + hits[hand, case] * (hit - stand)
            stays[hand] += worths[hand, case]
        if free[0][hand]:
            runs[hand] = stays[hand] < 0
        for case in range(hits.shape[1]):
            worths[hand, case] *= 1 - runs[hand]
