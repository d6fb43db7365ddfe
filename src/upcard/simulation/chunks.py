"""A run is cut into chunks, each with random streams of its own, that can be played anywhere."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np

from upcard.game import law
from upcard.kernels import layout
from upcard.kernels.betting import encode_bets, encode_bins, encode_counts
from upcard.kernels.encoding import encode_rules
from upcard.kernels.general import play_shoes
from upcard.kernels.layout import Game, Results, Sums
from upcard.kernels.lockstep.by_box import is_special, play_by_box
from upcard.kernels.lockstep.by_card import play_by_card, ways_needed
from upcard.kernels.lockstep.lanes import MOST_OVERRUNS, new_lanes
from upcard.kernels.lockstep.machine import Machine, TooManyStates, build_machine
from upcard.kernels.lockstep.whole_rounds import WholeRounds, build_whole_rounds
from upcard.kernels.plans import encode_play, encode_switches
from upcard.kernels.randomness import stream
from upcard.lookups.table import Lookups, lookups
from upcard.simulation.amounts import FEW_ROUNDS
from upcard.simulation.scenario import Scenario
from upcard.simulation.tally import Played, new_sums

# A chunk takes some 50 ms at most, so that Ctrl-C need not wait. Changing its size changes
# what every seed gives.
_SMALLEST = 4096
_DOUBLING = 6  # chunks; so none is over an eighth of a long run, and its batches tell the error
_LARGEST_IN_LOCKSTEP = 6_000_000  # hands, the dealer's too
_LARGEST_ONE_BY_ONE = 600_000
_LARGEST_BY_HAND_SHUFFLES = 200_000  # decks


class Chunk(NamedTuple):
    scenario: Scenario
    seed: int
    number: int
    rounds: int


def cut_into_chunks(scenario: Scenario, seed: int, first: int, rounds: int) -> Iterator[Chunk]:
    """Chunks numbered from `first` that hold these rounds, whoever will play them.

    Only the last is cut to fit. The others' sizes follow from their numbers, so that a longer run
    begins as a shorter one does, and can go on from it.
    """
    game, machine, _ = prepare(scenario)
    hands = _LARGEST_ONE_BY_ONE if machine is None else _LARGEST_IN_LOCKSTEP
    largest = hands // (int(game.boxes) + 1)
    if game.hand_shuffled and not game.stop_card:
        largest = min(largest, _LARGEST_BY_HAND_SHUFFLES // scenario.profile.rules.decks)
    return cut_to_size(scenario, seed, first, rounds, _SMALLEST, largest)


def cut_to_size(
    scenario: Scenario, seed: int, first: int, rounds: int, smallest: int, largest: int
) -> Iterator[Chunk]:
    for number in count(first):
        if not rounds:
            return
        doublings, step = divmod(min(number, 20 * _DOUBLING), _DOUBLING)
        size = min((smallest << doublings) * (_DOUBLING + step) // _DOUBLING, largest, rounds)
        yield Chunk(scenario, seed, number, size)
        rounds -= size


def play_chunk(chunk: Chunk) -> Played:
    """Play exactly a chunk's rounds. This is a plain function, which Dask can send by name."""
    scenario, seed, number, rounds = chunk
    (game, machine, whole), sums = prepare(scenario), new_sums(scenario)
    results = new_results(game)
    shoe, round, felt = (np.zeros(1, it)[0] for it in (layout.SHOE, layout.ROUND, layout.FELT))
    shoe["cards"], shoe["random"] = game["fresh_cards"], stream(seed, number, 0)
    lanes, by_hand = new_lanes(game, seed, number, 1), bool(game["hand_shuffled"]) or None
    is_short = rounds < FEW_ROUNDS
    while rounds:
        lanes["overruns"] = 0
        if whole is not None:
            ways = ways_needed(game, whole)
            rounds = play_by_card(game, machine, whole, *ways, lanes, rounds, sums, results)
        elif machine is not None:
            rounds = play_by_box(game, machine, is_special(game), lanes, rounds, sums, results)
        begun = lanes["overrun"][: lanes["overruns"]]
        rest = rounds if len(begun) < MOST_OVERRUNS else 0  # once lockstep can play no more
        play_shoes(game, begun, shoe, round, felt, by_hand, rest, is_short, sums, results)
        rounds -= rest
    return as_played(game, sums, results)


def as_played(game: Game, sums: Sums, results: Results) -> Played:
    results[:, results.shape[1] // 2] -= sums[:, :, layout.WATCHED].sum(axis=0).astype(int)
    return Played(sums, _by_net(game, results))


def new_results(game: Game) -> Results:
    return np.zeros((game["level_count"], int(2 * game["middle_bin"])), np.int64)


def _by_net(game: Game, results: Results) -> Counter[tuple[int, float]]:
    nets = (np.arange(results.shape[1]) - int(game["middle_bin"])) / game["bins_per_unit"]
    nets[0], within = np.inf, results[:, :-1].copy()
    within[:, 0] += results[:, -1]
    levels, bins = np.nonzero(within)
    cells = zip(levels.tolist(), nets[bins].tolist(), strict=True)
    return Counter(dict(zip(cells, within[levels, bins].tolist(), strict=True)))


def encode(scenario: Scenario) -> tuple[Game, Lookups]:
    """A scenario as the record that kernels read, and the lookups in it."""
    profile, seating, chart = scenario.profile, scenario.seating, scenario.chart
    assert chart is not None
    rules, game = profile.rules, layout.sparse_record(layout.GAME).view(np.recarray)[0]
    table = lookups(rules, scenario.most_cards)
    encode_rules(game, rules, table, scenario.banker, seating.sides)
    together = law.boxes_together(rules)
    game.first_own_box, game.own_boxes = (seating.place - 1) * together, max(scenario.boxes)
    game.boxes = (seating.players - 1) * together + game.own_boxes
    encode_switches(game, np.frombuffer(scenario.switches, np.bool_).reshape(-1, 10, 10, 10, 10))
    encode_counts(game, profile, scenario.counts)
    encode_bets(game, profile, scenario.counts, scenario.boxes, seating.sides)
    encode_bins(game, table)
    encode_play(game, table, chart, scenario.counter_play, scenario.counts, scenario.error_rate)
    return game, table


@lru_cache(maxsize=2)
def prepare(scenario: Scenario) -> tuple[Game, Machine | None, WholeRounds | None]:
    """The game, and the tables of the fastest path that can play it."""
    (game, table), machine, whole = encode(scenario), None, None
    # Lockstep keeps no felt. A hand shuffle needs one, and so does a count past hidden draws.
    hides_draws = game.boxes > game.own_boxes and law.deals_all_down(scenario.profile.rules)
    with suppress(TooManyStates):
        if not (game.hand_shuffled or (hides_draws and scenario.counter_play.thresholds)):
            machine = build_machine(game, table)
            is_ever_alone = game.boxes == game.own_boxes and game.fewest_boxes == 1
            if is_ever_alone and not scenario.error_rate:  # its forks go by the count alone
                whole = build_whole_rounds(game, machine)
    return game, machine, whole
