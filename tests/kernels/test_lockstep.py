"""The same shoes through each fast path and the general kernel, which the engine checks."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.kernels.engine_table import random_scenario, scenario_at, with_random_ways
from tests.kernels.test_against_engine import FAMILY_CASES
from tests.strategy.charts import TEXTBOOK
from upcard.game import law
from upcard.game.rules import Rules
from upcard.game.rules.presets import PRESETS
from upcard.kernels import layout
from upcard.kernels.encoding import fill
from upcard.kernels.general import play_round
from upcard.kernels.lockstep import by_box, by_card, whole_rounds
from upcard.kernels.lockstep import machine as machines
from upcard.kernels.lockstep.lanes import LANES, new_lanes
from upcard.kernels.lockstep.plain_rounds import hand_in
from upcard.kernels.lockstep.shoes import open_lanes
from upcard.kernels.shoe import begin_shoe, is_finished
from upcard.simulation.book import by_the_book
from upcard.simulation.chunks import Chunk, new_results, new_sums, play_chunk, prepare
from upcard.simulation.scenario import Scenario, Seating
from upcard.strategy.chart import UPCARDS, Play, Row
from upcard.strategy.choices import chosen_profile
from upcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, Indices
from upcard.strategy.profile import Profile
from upcard.strategy.side_stakes import SideStake

DEEP = {"decks": 1, "reshuffle": "cut-card", "penetration": 0.95}


def as_record(lanes):
    return lanes.base.view(np.recarray)[0]


def play_to_the_end(game, shoe, sums, results):
    round, felt = layout.new_record(layout.ROUND), layout.new_record(layout.FELT)
    play_round(game, shoe, round, felt, sums, results)
    while not is_finished(game, shoe):
        play_round(game, shoe, round, felt, sums, results)


def shoes_dealt(game, kinds, lanes):
    """Each shoe that the lanes began, as far as it was shuffled, with the rest of its cards."""
    sizes = np.diff(kinds["up_to"][: kinds["piles"]], prepend=0)
    full = Counter(dict(zip(kinds["card"].tolist(), sizes.tolist(), strict=False)))
    piles = lanes.piles if kinds["piles"] > kinds["kinds"] else lanes.cards
    ends = dict.fromkeys(range(LANES), lanes.shuffled * LANES)
    for first in reversed(lanes.firsts[: lanes.shoes].tolist()):
        lane, shoe = first % LANES, layout.new_record(layout.SHOE)
        laid = kinds["card"][piles[first : ends[lane] : LANES]][: game.shoe_size].tolist()
        ends[lane] = first
        assert Counter(laid) <= full
        fill(shoe.cards, laid + sorted((full - Counter(laid)).elements()))
        begin_shoe(game, shoe)
        shoe.shuffled, shoe.batch = max(len(laid), game.burn), lanes.seats[lane].batch
        shoe.slip_key = (int(lanes.slip_key) + first) % 2**64
        yield shoe


def check(scenario, seed, busy, path, times=1, rounds=0):
    """Compare the sums of some lanes with those of their shoes, and count how these ended.

    With enough `rounds`, a lane whose counter moves on is given another shoe.
    """
    game, machine, whole = prepare(scenario)
    lanes, endings, special = (
        as_record(new_lanes(game, seed, 0)),
        Counter(),
        by_box.is_special(game),
    )
    for _ in range(times):
        assert open_lanes(game, lanes, 10**6)
        lanes.free, lanes.overruns = busy, 0
        sums, expected = new_sums(scenario), new_sums(scenario)
        results, expected_results = new_results(game), new_results(game)
        if path is by_card:
            ways = by_card.ways_needed(game, whole)
            played = path.play_lanes(game, machine, whole, *ways, lanes, rounds, sums, results)
            hand_in(game, whole, lanes, sums, results)
        else:
            played = path.play_lanes(game, machine, special, lanes, sums, results)
        overruns = {it.slip_key: it for it in lanes.overrun[: lanes.overruns].view(np.recarray)}
        for shoe in shoes_dealt(game, machine["shoe"], lanes):
            if same := overruns.get(shoe.slip_key):  # its later cards are drawn as they are needed
                assert sorted(same.cards) == sorted(shoe.cards)
                shoe.cards[shoe.shuffled :], shoe.random = same.cards[shoe.shuffled :], same.random
            shuffled = shoe.shuffled
            expected[shoe.batch, 0, layout.SHOES] += 1
            play_to_the_end(game, shoe, expected, expected_results)
            is_past = shoe.position > shuffled
            endings["dry" if shoe.laps else "past the rows" if is_past else "within"] += 1
        for shoe in overruns.values():
            play_to_the_end(game, shoe, sums, results)
        assert played == expected[..., layout.ROUNDS].sum()
        np.testing.assert_allclose(sums, expected, atol=1e-9)
        np.testing.assert_array_equal(results, expected_results)
        endings["moved"] += int(sums[..., layout.MOVED].sum())
        endings["watched"] += int(sums[..., layout.WATCHED].sum())
    return +endings


def lone(scenario):
    boxes = law.boxes_together(scenario.profile.rules)
    return replace(scenario, seating=replace(scenario.seating, players=1, boxes=boxes))


def for_path(scenario, path, seed):
    """The scenario, with the fewest changes that let this path play it."""
    if path is by_card:
        return lone(scenario)
    if law.deals_all_down(scenario.profile.rules) and scenario.seating.players > 1:
        scenario = replace(scenario, profile=replace(scenario.profile, indices=Indices()))
    return replace(scenario, error_rate=seed % 3 / 4)


@pytest.mark.slow
@pytest.mark.parametrize("path", [by_box, by_card])
def test_every_lane_under_random_rules(path):
    endings, too_large = Counter(), 0
    for seed in range(16):
        fixed = [{"decks": 2, "penetration": 0.4}, DEEP, {"reshuffle": "every-round"}, {}][seed % 4]
        one_box = {"switch": False} if path is by_card else {}
        scenario = random_scenario(Random(seed), shuffler="machine", **fixed, **one_box)
        scenario = for_path(scenario, path, seed)
        fits = path is by_box or prepare(scenario)[2] is not None
        too_large += not fits
        endings += check(scenario, seed, LANES if fixed else 20, path if fits else by_box)
    assert too_large <= 4  # random lines and index plays make far more states than any preset
    assert min(endings["within"], endings["dry"]) > 50


@pytest.mark.slow
@pytest.mark.parametrize("fixed", [fixed for fixed, _ in FAMILY_CASES])
def test_every_lane_under_random_rules_of_each_sort(fixed):
    for seed in range(2):
        scenario = random_scenario(Random(seed), shuffler="machine", decks=2, **fixed)
        path = by_box if seed or scenario.profile.rules.switch else by_card
        scenario = for_path(scenario, path, seed)
        if len(scenario.chart.ups) > 10:  # a random chart of so many columns fills the machine
            scenario = replace(lone(scenario), error_rate=0)
        assert check(scenario, seed, 64, path, times=2).total() == 128


@pytest.mark.slow
@pytest.mark.parametrize("path", [by_box, by_card])
def test_every_lane_for_a_counter_whose_count_decides_what_is_dealt(path):
    endings, played = Counter(), 0
    tables = [{"deal": "pitch"}, {"deal": "face-up"}, {"decks": 2}, DEEP]
    for seed in range(12):
        fixed = {"reshuffle": "cut-card", "seats": 7, "boxes_per_player": 4} | tables[seed % 4]
        fixed |= {"switch": False, "bonuses": []} if path is by_card else {}
        scenario = random_scenario(Random(seed), shuffler="machine", **fixed)
        scenario = with_random_ways(for_path(scenario, path, seed), Random(seed))
        if prepare(scenario)[1 if path is by_box else 2] is not None:
            endings, played = endings + check(scenario, seed, 40, path), played + 1
    assert played >= 7
    assert endings["moved"] > 20
    assert (endings["watched"] > 20) == (path is by_box)


COUNTER = {"count": "hi-lo", "indices": "illustrious-18"}
SPREAD = {"ramp": "0:1 1:2x2 3:3x4"}


def counter_at(rules, **choices):
    return by_the_book(Scenario.of(chosen_profile(rules, None, **COUNTER | choices))).scenario


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "choices"),
    [
        (Rules(), SPREAD),
        (Rules(**DEEP, burn=3), SPREAD),
        (Rules(hole_card="none", decks=8, penetration=0.9), {"ramp": "-9:3x1 4:4"}),
        (Rules(), {"sides": {"bust-it": "1@1", "21+3": "1@-1"}, "side_tags": "zen"}),
        (Rules(), SPREAD | {"sides": {"bust-it": "1@2"}, "estimate_error": 0.5}),
    ],
)
def test_a_lone_counter_whose_unusual_rounds_are_set_aside(rules, choices):
    scenario = counter_at(rules, **choices)
    assert prepare(scenario)[2].sets_aside
    assert check(scenario, 1, LANES, by_card).total() == LANES


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "choices"),
    [
        (Rules(), {}),
        (Rules(burn=1), {"decks_left": "quarter", "estimate_error": 0.5}),
        (Rules(**DEEP, burn=2), {"count": "hi-opt-2", "side_count": "ace"}),
        (Rules(decks=2), SPREAD | {"sides": {"21+3": 1}, "estimate_error": 0.5}),
    ],
)
def test_a_lane_begins_another_shoe_when_its_counter_moves_on(rules, choices):
    endings = check(counter_at(rules, move_below=0, **choices), 1, LANES, by_card, rounds=13_000)
    assert endings["moved"] > 2 * LANES


@pytest.mark.slow
def test_no_rows_are_spent_on_the_last_few_lanes_of_shoes_that_often_run_dry():
    scenario = counter_at(Rules(**DEEP), move_below=-1)
    game, machine, whole = prepare(scenario)
    lanes, ways = as_record(new_lanes(game, 1, 0)), by_card.ways_needed(game, whole)
    assert open_lanes(game, lanes, 10**6)
    tallies = new_sums(scenario), new_results(game)
    rounds = by_card.play_lanes(game, machine, whole, *ways, lanes, 10**6, *tallies)
    assert lanes.shuffled * LANES / rounds < 15  # cards, of which a round takes five or six


@pytest.mark.parametrize(("path", "players"), [(by_box, 3), (by_card, 1)])
def test_rounds_that_run_past_the_shuffled_cards(path, players):
    eager = TEXTBOOK.with_plays({(Row("pair", n), up): Play.P for n in UPCARDS for up in UPCARDS})
    profile = Profile(Rules(reshuffle="every-round", hit_split_aces=True), indices=ILLUSTRIOUS_18)
    endings = check(Scenario(profile, eager, Seating(players)), 1, LANES, path, times=8)
    assert endings["past the rows"] > 5


def test_a_chunk_has_exactly_its_rounds_however_many_shoes_run_dry():
    scenario = Scenario(Profile(Rules(**DEEP)), TEXTBOOK, Seating(5))
    assert play_chunk(Chunk(scenario, 1, 0, 30_001)).sums[..., layout.ROUNDS].sum() == 30_001


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(), Rules(reshuffle="every-round", hole_card="none")])
def test_a_chunk_has_exactly_its_rounds_however_many_shoes_are_left(rules):
    scenario = counter_at(rules, move_below=0, sides={"bust-it": "1@0"})
    played = play_chunk(Chunk(scenario, 1, 0, 200_001))
    assert played.sums[..., layout.ROUNDS].sum() == played.results.total() == 200_001


def test_the_shoes_that_lockstep_leaves_over_are_not_split_between_batches():
    sums = play_chunk(Chunk(Scenario(Profile(), TEXTBOOK), 1, 0, 1000)).sums
    by_batch = sums[..., layout.ROUNDS].sum(axis=1)
    assert ((by_batch > 0) & (by_batch < 30)).sum() <= 1  # a shoe has some 43, but for the last


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_takes_the_fastest_path_alone_and_a_fast_one_at_a_full_table(preset):
    rules = Rules.preset(preset)
    profile = Profile(rules, indices=ILLUSTRIOUS_18 + FAB_4)
    sides = tuple(SideStake(name, 1) for name in rules.side_bets)
    full = scenario_at(profile, Seating(3 if rules.switch else 4, 2, sides), Random(1))
    assert check(for_path(full, by_box, 0), 1, 32, by_box)["within"] >= 16
    assert check(lone(full), 1, 32, by_box if rules.switch else by_card)["within"] >= 16


def test_a_shoe_that_is_all_burnt_is_dealt_from_the_discards():
    scenario = Scenario(Profile(Rules(decks=1, burn=52), indices=ILLUSTRIOUS_18), TEXTBOOK)
    for path in (by_box, by_card):
        assert check(scenario, 1, 8, path) == {"dry": 8}


@pytest.mark.parametrize(
    ("module", "limit", "tables"), [(whole_rounds, "_MOST_STATES", 2), (machines, "FORK", 1)]
)
def test_a_game_whose_states_do_not_fit_takes_a_slower_path(monkeypatch, module, limit, tables):
    scenario = Scenario(Profile(Rules(decks=5, burn=tables)), TEXTBOOK)
    with monkeypatch.context() as patch:
        patch.setattr(module, limit, 50)
        assert sum(table is not None for table in prepare(scenario)) == tables
    assert play_chunk(Chunk(scenario, 1, 0, 5000)).sums[..., layout.ROUNDS].sum() == 5000
