"""The real kernels and launches under Numba's CUDA simulator. `test_cuda.py` runs this file.

The simulator is chosen as Numba is imported, so it needs a process of its own.
"""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from numba.cuda.simulator.kernelapi import FakeCUDALocal

import upcard
from tests.kernels.cuda import engine_shoes
from tests.kernels.engine_table import random_scenario, scenario_at, with_random_ways
from tests.simulation.test_own_strategy import COUNTS, AskingEveryTime, whimsical
from tests.strategy.charts import TEXTBOOK
from upcard.game.rules import Rules
from upcard.game.rules.presets import PRESETS
from upcard.kernels.cuda import launching
from upcard.simulation import gpu
from upcard.simulation.devices import NoGpu
from upcard.simulation.scenario import Scenario, Seating
from upcard.strategy.chart import ROWS, UPCARDS, Play
from upcard.strategy.counting import SYSTEMS, Count
from upcard.strategy.indices import FAB_4, ILLUSTRIOUS_18
from upcard.strategy.interview import interview
from upcard.strategy.profile import Profile
from upcard.strategy.side_stakes import SideStake
from upcard.strategy.wonging import Wonging

pytestmark = pytest.mark.filterwarnings("ignore:overflow encountered:RuntimeWarning")

KEY = 0xFEDC_BA98_7654_3210
RECKLESS = TEXTBOOK.with_plays(
    {(row, up): Play.P if row.kind == "pair" else Play.H for row in ROWS for up in UPCARDS}
)


@pytest.fixture(autouse=True)
def small_launches(monkeypatch):
    def uncleared(_, shape, dtype):
        memory = np.empty(shape, dtype)
        memory.reshape(-1).view(np.uint8)[:] = 0xEE
        return memory

    monkeypatch.setattr(FakeCUDALocal, "array", uncleared)
    monkeypatch.setattr(launching, "THREADS", 1)
    monkeypatch.setattr(launching, "FEWEST_BLOCKS", 1)
    monkeypatch.setattr(gpu, "CHECKED_CARDS", 104)
    gpu._trusted_gpu.cache_clear()


def on_the_gpu(scenario, *launches, key=KEY):
    sums, results = gpu.nothing_counted(scenario)
    sums, launches = sums[:2].copy(), iter([*launches, 0])
    device = launching.Gpu(gpu.tables_of(scenario))
    _, rounds = device.play(key, lambda *_: next(launches), sums, results)
    assert rounds == results.sum()
    return sums, results


def check(scenario, cards, key=KEY):
    """Compare shoes of about so many cards in all, and count what happened in them."""
    tables = gpu.tables_of(scenario)
    shoes = max(cards // max(int(tables.game[0].stop_card), 6 * int(tables.game[0].boxes)), 1)
    sums, results = on_the_gpu(scenario, shoes, key=key)
    expected, expected_results, met = engine_shoes.by_the_engine(scenario, key, shoes, len(sums))
    np.testing.assert_allclose(gpu.in_units(tables, sums), expected, rtol=1e-12, atol=1e-9)
    np.testing.assert_array_equal(results, expected_results)
    return met + Counter(["any table" if tables.one_box is None else "one box"])


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_agrees_with_the_engine(preset):
    rules = Rules.preset(preset)
    seating = Seating(3, 2, tuple(SideStake(name, 0.5) for name in rules.side_bets))
    profile = Profile(rules, indices=ILLUSTRIOUS_18 + FAB_4)
    assert check(scenario_at(profile, seating, Random(1)), 100)["any table"]


def test_the_ways_to_play_agree_with_the_engine():
    met = Counter()
    for seed in range(6):
        fixed = {"deal": "pitch", "decks": 2, "reshuffle": "cut-card", "seats": 7}
        scenario = random_scenario(Random(seed), boxes_per_player=4, shuffler="machine", **fixed)
        met += check(with_random_ways(scenario, Random(seed)), 320)
    assert met.keys() >= {"moved", "watched", "side-won"}


def test_one_box_agrees_with_the_engine():
    deep = Rules(decks=1, penetration=0.95, resplit_aces=True, hit_split_aces=True)
    aces = Count(SYSTEMS["omega-2"], side_count="ace", estimate_error=0.3).at(deep)
    pairs = TEXTBOOK.with_plays(
        {(row, up): Play.P for row in ROWS if row.kind == "pair" for up in UPCARDS}
    )
    counter = Profile(deep, indices=ILLUSTRIOUS_18 + FAB_4)
    mover = replace(counter, count=aces, wonging=Wonging(move_below=-4))
    met = check(Scenario(Profile(Rules.preset("european")), pairs), 700)
    met += check(Scenario(counter, pairs), 2000) + check(Scenario(mover, TEXTBOOK), 1000)
    assert met.keys() >= {"2 hands", "3 hands", "4 hands", "dry", "moved", "insurance-won"}
    assert met["one box"] == 3


@pytest.mark.parametrize(("players", "kernel"), [(1, "one box"), (2, "any table")])
def test_a_strategy_function_plays_as_if_it_were_asked_every_time(players, kernel, monkeypatch):
    monkeypatch.setattr(engine_shoes, "EngineShoe", AskingEveryTime)
    rules = Rules(decks=1, surrender="late")
    own = interview(whimsical, rules, COUNTS)
    scenario = Scenario(Profile(rules, Count()), TEXTBOOK, Seating(players), own=own)
    assert check(scenario, 600)[kernel]


def test_rounds_that_use_the_discards_or_need_more_than_every_card():
    rules = Rules(decks=1, penetration=0.95, resplit_aces=True, hit_split_aces=True)
    assert check(Scenario(Profile(rules), RECKLESS, Seating(5, 3)), 300)["dry"]
    burning = rules.replace(burn=5, reshuffle="every-round")
    rare = 599  # a key whose first round is one of the few that do
    assert check(Scenario(Profile(burning), RECKLESS, Seating(5, 3)), 1, rare)["void"]


def test_the_shape_of_a_launch_changes_nothing(monkeypatch):
    scenario = Scenario(Profile(Rules(decks=1), indices=ILLUSTRIOUS_18), TEXTBOOK)
    alone = on_the_gpu(scenario, 14)
    monkeypatch.setattr(launching, "THREADS", 3)
    monkeypatch.setattr(launching, "FEWEST_BLOCKS", 4)
    np.testing.assert_equal(on_the_gpu(scenario, 1, 13), alone)


def test_callers_who_share_a_gpu_keep_their_sums_apart():
    scenario = Scenario(Profile(Rules(decks=1)), TEXTBOOK)
    device, found = launching.Gpu(gpu.tables_of(scenario)), {}

    def play(key, between_launches=lambda: None):
        def more(shoes, _):
            if shoes == 2:
                between_launches()
            return 2 if shoes < 4 else 0

        sums, results = gpu.nothing_counted(scenario)
        found[key] = sums[:2].copy(), results
        assert device.play(key, more, *found[key]) == (4, results.sum())

    play(1)
    play(2, lambda: play(3))
    np.testing.assert_equal(found, {key: on_the_gpu(scenario, 4, key=key) for key in (1, 2, 3)})


def test_a_run_has_exactly_its_rounds_whoever_plays_them(monkeypatch):
    def run():
        report = upcard.simulate(Rules(decks=1), count="hi-lo", rounds=300, seed=1, device="cuda")
        return report.rounds, report.ev, report.se, report.rounds_per_shoe, report.distribution

    by_the_cpu, launches = run(), []
    monkeypatch.setattr(gpu, "LEFT_TO_THE_CPU", 100)
    blocks = launching.Gpu._blocks
    monkeypatch.setattr(launching.Gpu, "_blocks", lambda *it: launches.append(it) or blocks(*it))
    assert run() == by_the_cpu
    assert by_the_cpu[0] == 300
    assert launches


def test_a_gpu_that_is_one_chip_out_is_refused(monkeypatch):
    play = launching.Gpu.play

    def miscount(self, key, more, sums, results):
        played = play(self, key, more, sums, results)
        sums[0, 0, 1] += 1
        return played

    monkeypatch.setattr(launching.Gpu, "play", miscount)
    with pytest.raises(NoGpu, match="different results"):
        upcard.simulate(Rules(decks=1), rounds=10, device="cuda")
