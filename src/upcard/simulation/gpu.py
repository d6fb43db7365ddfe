"""Chunks that a GPU plays. Each is the shoes from number 0 on, until it has exactly its rounds.

A thread that stopped within a shoe would play too many early rounds. So the GPU is given only
shoes that cannot overshoot, and the CPU plays the last few, just as the GPU would have.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from importlib.util import find_spec
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from upcard.kernels import layout
from upcard.kernels.cuda.any_table import NO_LIMIT, play_on_cpu
from upcard.kernels.cuda.shoe import SHOE
from upcard.kernels.cuda.tables import Tables, tables_for
from upcard.kernels.cuda.tally import WholeSums
from upcard.kernels.layout import Game, Results, Shoe, new_record
from upcard.kernels.randomness import stream
from upcard.lookups.table import lookups
from upcard.simulation.chunks import Chunk, as_played, cut_to_size, new_results, prepare
from upcard.simulation.devices import NoGpu
from upcard.simulation.scenario import Scenario
from upcard.simulation.tally import Played, new_sums

if TYPE_CHECKING:
    from upcard.kernels.cuda.launching import Gpu

# A chunk is to take a fraction of a second. Changing its size changes what every seed gives.
_SMALLEST = 2**20
_LARGEST_FOR_ONE_BOX = 2**29
_LARGEST_AT_ANY_TABLE = 2**27  # hands, the dealer's too

LEFT_TO_THE_CPU = 4000  # rounds, which are not worth another launch
CHECKED_CARDS = 1_000_000
_CARDS_IN_A_FULL_ROUND = 25  # about, for a shoe that is shuffled after one

_preparing = Lock()


class Counted(NamedTuple):
    sums: WholeSums
    results: Results


def cut_for_gpu(scenario: Scenario, seed: int, first: int, rounds: int) -> Iterator[Chunk]:
    """As `cut_into_chunks`. This needs no GPU, as a cluster may have them all."""
    tables = tables_of(scenario)
    largest = _LARGEST_FOR_ONE_BOX
    if tables.one_box is None:
        largest = _LARGEST_AT_ANY_TABLE // (int(tables.game[0].boxes) + 1)
    return cut_to_size(scenario, seed, first, rounds, _SMALLEST, min(largest, tables.most_rounds))


def play_on_gpu(chunk: Chunk) -> Played:
    """Play exactly a chunk's rounds. This is a plain function, which Dask can send by name."""
    scenario, seed, number, rounds = chunk
    with _preparing:
        gpu, tables, game = _trusted_gpu(scenario), tables_of(scenario), prepare(scenario)[0]
    key, counted = int(stream(seed, number)[0]), nothing_counted(scenario)
    shortest_round = 2 * int(game.fewest_boxes) + int(game.dealer_cards)
    longest_shoe = max(math.ceil((game.stop_card - game.burn) / shortest_round), 1)

    def more(_: int, played: int) -> int:
        return (rounds - played) // longest_shoe if rounds - played > LEFT_TO_THE_CPU else 0

    shoes, played = gpu.play(key, more, *counted)
    last = on_cpu(tables, key, range(shoes, NO_LIMIT), rounds - played, counted)
    sums = in_units(tables, counted.sums)
    _add_shoes(game, sums, last, shoes)
    return as_played(game, sums, counted.results)


@lru_cache(maxsize=2)
def tables_of(scenario: Scenario) -> Tables:
    game, machine, whole = prepare(scenario)
    whole = None if whole is None or whole.sets_aside else whole
    return tables_for(game, lookups(scenario.profile.rules, scenario.most_cards), machine, whole)


def nothing_counted(scenario: Scenario) -> Counted:
    return Counted(new_sums(scenario).astype(np.int64), new_results(prepare(scenario)[0]))


def on_cpu(tables: Tables, key: int, shoes: range, rounds: int, counted: Counted) -> Shoe:
    """Add up to so many rounds of these shoes, and give the last as it was left."""
    shoe, round, felt = map(new_record, (SHOE, layout.ROUND, layout.FELT))
    piles, no_cells = np.zeros((2, tables.words), np.uint32), np.zeros(0, np.int32)
    turn = np.uint64(key), shoes.start, shoes.stop, shoes.step
    play_on_cpu(tables.game[0], shoe, piles, round, felt, turn, rounds, no_cells, *counted)
    return shoe


def in_units(tables: Tables, sums: WholeSums) -> layout.Sums:
    main, side = float(tables.game[0].bins_per_unit), float(tables.side_parts)
    parts = np.ones(max(sums.shape[-1], layout.EACH_SIDE))
    parts[layout.NET], parts[[layout.NET_SQUARED, layout.BOX_SQUARED]] = main, main**2
    parts[layout.SIDE_SQUARED], parts[layout.NET_BY_SIDE] = side**2, main * side
    parts[layout.EACH_SIDE + layout.WON :: 2] = side
    return sums / parts[: sums.shape[-1]]


def _add_shoes(game: Game, sums: layout.Sums, last: Shoe, on_the_gpu: int) -> None:
    """They fall into the batches in turn, and the last counts as far as it was dealt."""
    shoes = max(int(last.number), on_the_gpu)
    sums[:, 0, layout.SHOES] = [len(range(batch, shoes, len(sums))) for batch in range(len(sums))]
    if last.number and last.position < game.stop_card and not last.laps:
        unplayed = (game.stop_card - last.position) / (game.stop_card - game.burn)
        sums[(shoes - 1) % len(sums), 0, layout.SHOES] -= unplayed


@lru_cache(maxsize=2)
def _trusted_gpu(scenario: Scenario) -> "Gpu":
    """The GPU, once it has played some shoes of this very game to the same chips as the CPU."""
    if find_spec("numba_cuda") is None:
        raise NoGpu("The device cuda needs its extra: pip install 'upcard[cuda]'.")
    from upcard.kernels.cuda import launching

    if lack := launching.what_is_missing():
        raise NoGpu(f"The device cuda needs {lack}.")
    tables, there, here = tables_of(scenario), nothing_counted(scenario), nothing_counted(scenario)
    shoes = CHECKED_CARDS // max(int(tables.game[0].stop_card), _CARDS_IN_A_FULL_ROUND)
    key = int(stream(0)[0])
    on_cpu(tables, key, range(shoes), NO_LIMIT, here)
    gpu = launching.Gpu(tables)
    _, rounds = gpu.play(key, lambda done, _: shoes - done, *there)
    if rounds != here.results.sum() or not all(map(np.array_equal, there, here)):
        raise NoGpu(
            f"The GPU and the CPU played the same {shoes:,} shoes to different results, so this "
            "GPU cannot be trusted. Use the device cpu."
        )
    return gpu
