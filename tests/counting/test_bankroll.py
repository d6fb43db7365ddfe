import json
import math
from statistics import NormalDist

import pytest

from upcard import bankroll
from upcard.counting.bankroll import unit_results
from upcard.game.errors import BadInput
from upcard.game.rules import Rules
from upcard.language.catalogue import LANGUAGES, Language
from upcard.simulation.reuse import Order, finished_runs
from upcard.simulation.run import simulate
from upcard.simulation.scenario import Scenario
from upcard.strategy.profile import Profile
from upcard.strategy.ramp import parse_ramp
from upcard.strategy.readers.profile_file import save_profile

COUNTER = {"count": "hi-lo", "indices": "illustrious-18", "seed": 1}


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(autouse=True)
def share_runs(home, cache, monkeypatch):
    monkeypatch.setenv("UPCARD_HOME", str(cache))


def plan(rules=None, saved_ramp=None, **asked):
    profile = saved_ramp and Profile(ramp=saved_ramp)
    return bankroll(rules, profile=profile, **COUNTER | {"rounds": 1e8} | asked)


@pytest.mark.slow
def test_the_best_ramp_from_1_to_12_is_an_independent_simulators():
    # It found a SCORE of 20.0 ± 0.3 in 864 million rounds, with these bets.
    theirs = plan(ramp=parse_ramp("0:10 1:35 2:74 3:117 4:120"), rounds=5e8)
    best = plan(spread="10-120", rounds=5e8)
    assert best.score == pytest.approx(20.0, abs=3 * math.hypot(0.3, best.score_se))
    # Luck moves a bet by under 2 chips, but on the same rounds it moves both SCOREs alike.
    assert 0.98 < theirs.score / best.score < 1.001
    for count in range(5):
        bet = theirs.ramp.units(count)
        assert best.ramp.units(count) == pytest.approx(bet, abs=min(20, 0.2 * bet))


def test_a_ramp_is_judged_as_the_simulator_finds_it():
    ramp = parse_ramp("-2:0 -1:1 1:2 2:4 3:8 4:12")
    played = simulate(rounds=1e6, boxes=2, ramp=ramp, **COUNTER)
    judged = plan(rounds=1e6, boxes=2, ramp=ramp)
    for figure in ("ev", "sd", "average_bet"):
        assert getattr(judged, figure) == pytest.approx(getattr(played, figure))
    assert judged.se == pytest.approx(played.se, rel=0.3)


def test_a_bankroll_is_bet_up_to_its_risk():
    answer = plan(bankroll=10_000, risk="5%", rounds_per_hour=80, trip_hours=500)
    assert answer.verdict == "wins"
    assert 0.048 < answer.lifetime_ruin <= 0.05
    assert answer.lifetime_ruin == pytest.approx(math.exp(-2e4 * answer.ev / answer.sd**2))
    assert 0 < answer.trip_ruin < answer.lifetime_ruin
    assert answer.bankroll_needed == pytest.approx(10_000, rel=0.02)
    assert answer.win_per_hour == pytest.approx(80 * answer.ev)
    assert sum(bet.frequency for bet in answer.bets) == pytest.approx(1)
    document = json.loads(json.dumps(answer.to_json(), allow_nan=False))
    assert parse_ramp(document["ramp"]) == answer.ramp
    assert all(document[key] > 0 for key in document if key.endswith("se") and "goal" not in key)


def test_a_risk_alone_gives_the_bankroll_for_the_tables_minimum():
    answer = plan(Rules(min_bet=25), risk="1%")
    assert answer.bets[0].bet == 25
    assert answer.lifetime_ruin == pytest.approx(0.01)
    assert answer.bankroll_needed == pytest.approx(math.log(100) * answer.sd**2 / 2 / answer.ev)


def test_a_bankroll_too_small_for_the_table_is_told_what_it_needs():
    answer = plan(Rules(min_bet=25), bankroll=5000)
    assert answer.verdict == "too-risky"
    for share, verdict in ((0.99, "too-risky"), (1.01, "wins")):
        chips = round(share * answer.bankroll_needed)
        assert plan(Rules(min_bet=25), bankroll=chips).verdict == verdict


def test_no_bankroll_is_enough_for_a_losing_game():
    answer = plan(spread=1, bankroll=100)
    assert answer.verdict == "loses"
    assert (answer.bankroll_needed, answer.needs) == (None, ())
    assert answer.score == pytest.approx(1e6 * answer.ev**2 / answer.sd**2)
    assert answer.n0 == pytest.approx(answer.sd**2 / answer.ev**2)
    assert min(answer.score_se, answer.n0_se) > 0
    assert answer.lifetime_ruin == 1
    assert 0 < answer.trip_ruin < 1


def test_a_short_run_does_not_claim_to_know():
    assert plan(spread=12).verdict == "wins"
    assert not plan().short_run
    short = [plan(rounds=10_000, seed=seed, ramp="0:1 2:8") for seed in range(6)]
    assert sum(answer.verdict == "unclear" for answer in short) >= 3  # each is, 14 times in 15
    assert short[0].short_run
    assert "This run is short: 10,000 rounds" in short[0].notes(Language())[-1]


def test_a_count_that_never_comes_cannot_be_waited_for():
    with pytest.raises(BadInput, match="sat out"):
        plan(sit_out_below=60, rounds=1e4)


@pytest.mark.parametrize(
    ("rules", "goal", "cap", "words"),
    [
        (Rules(), {"spread": "10-120"}, "spread", "The spread holds the top bet to 120"),
        (Rules(max_bet=100), {}, "max_bet", "(max_bet) holds the top bet to 100"),
    ],
)
def test_a_cap_that_binds_is_named(rules, goal, cap, words):
    answer = plan(rules, bankroll=20_000, **goal)
    assert (answer.cap, answer.above_kelly) == (cap, ())
    assert words in answer.notes(Language())[0]


def test_a_spread_that_kelly_does_not_fill_is_no_cap():
    answer = plan(bankroll=5000, spread="2-1000")
    assert (answer.cap, answer.notes(Language())) == (None, [])


def test_a_ramp_of_ones_own_is_told_where_it_is_above_kelly():
    answer = plan(bankroll=20_000, ramp=parse_ramp("0:10 1:120"))
    assert (answer.above_kelly, answer.cap) == ((1,), None)
    assert "above Kelly" in answer.notes(Language())[0]


@pytest.mark.parametrize("asked", [{}, {"risk": "5%"}, {"kelly": "half"}])
def test_a_ramp_that_is_given_back_is_judged_as_it_was_made(asked):
    made = plan(bankroll=10_000, **asked)
    judged = plan(bankroll=10_000, ramp=made.ramp, **asked)
    assert (judged.verdict, judged.above_kelly) == ("wins", ())
    assert (judged.risk, judged.lifetime_ruin) == (made.risk, made.lifetime_ruin)
    # Other cards move the bankroll that it needs by about its standard error.
    unlucky = made.bankroll_needed - 2 * made.bankroll_needed_se
    assert plan(bankroll=unlucky, ramp=made.ramp, **asked).verdict == "wins"
    assert plan(bankroll=7000, ramp=made.ramp, **asked).verdict == "too-risky"


def test_a_saved_ramp_has_its_own_figures_beside_the_new_one():
    saved = parse_ramp("0:20 1:70 2:150 3:240")
    answer = plan(bankroll=4000, saved_ramp=saved)
    alone = plan(bankroll=4000, ramp=saved)
    for figure in ("win_per_hour", "lifetime_ruin", "trip_ruin"):
        assert getattr(answer.saved, figure) == getattr(alone, figure)
    assert answer.saved.trip_ruin > 100 * answer.trip_ruin
    for language in map(Language, LANGUAGES):
        which, figures, *_ = answer.notes(language)
        assert str(answer.ramp) in which
        assert str(saved) in which
        assert language.number(f"{100 * alone.trip_ruin:.3g}%") in figures


def test_a_saved_ramp_that_the_table_refuses_has_no_figures():
    answer = plan(Rules(min_bet=25), saved_ramp=parse_ramp("0:1 2:8"))
    assert answer.saved.win_per_hour is None
    assert "does not take its bets" in answer.notes(Language())[1]


def test_a_trip_with_a_bankroll_and_a_goal_of_its_own():
    whole = plan(bankroll=20_000, trip_hours=16)
    answer = plan(bankroll=20_000, trip_hours=16, trip_bankroll="3k", goal="2,000")
    assert (answer.ramp, answer.lifetime_ruin) == (whole.ramp, whole.lifetime_ruin)
    assert answer.trip_ruin > 1000 * whole.trip_ruin
    assert whole.goal_chance is None
    assert 3 / 5 < answer.goal_chance < 3 / 4  # a little better than in a fair game
    trip = NormalDist(16 * answer.win_per_hour, 4 * answer.sd_per_hour)
    assert answer.ahead == pytest.approx(1 - trip.cdf(0))
    assert trip.cdf(answer.percentiles["5"]) == pytest.approx(0.05)
    assert answer.hours_to_double * answer.win_per_hour == pytest.approx(20_000)
    # At full Kelly the certainty equivalent is half the win.
    share = answer.certainty_equivalent / answer.win_per_hour
    assert share == pytest.approx(1 - answer.kelly / 2)
    taken = plan(bankroll=20_000, trip_hours=16, trip_bankroll=round(answer.trip_bankroll_needed))
    assert taken.trip_ruin == pytest.approx(answer.risk, rel=0.01)


def test_the_tables_pace_is_beside_the_usual_one():
    answer = plan(bankroll=10_000)
    assert (answer.rounds_per_hour, answer.table_rounds_per_hour) == (100, pytest.approx(209))
    given = plan(bankroll=10_000, rounds_per_hour=209)
    assert given.table_rounds_per_hour == 209
    for figure in ("win_per_hour", "trip_ruin", "ahead", "certainty_equivalent"):
        assert getattr(answer.table_pace, figure) == pytest.approx(getattr(given, figure))
    assert answer.win_per_shoe == pytest.approx(answer.ev * answer.rounds_per_shoe)


@pytest.mark.slow
@pytest.mark.parametrize(
    "ways",
    [
        {"spread": "5-2x40@2", "players": 3, "seat": 1, "estimate_error": 0.5},
        {"enter_at": 2, "leave_below": 0, "move_below": -2, "move_rounds": 10},
        {"sit_out_below": -1, "no_mid_shoe_entry": True, "sides": "hot-3=5@4"},
        {"count": "hi-opt-2", "side_count": "ace", "sides": "21+3=5@1", "side_tags": "zen"},
    ],
)
def test_a_plan_for_each_way_to_play_is_saved_and_dealt_as_it_was_judged(ways, tmp_path):
    run = {"rounds": 300_000, "seed": 1}
    answer = plan(bankroll=20_000, **run, **ways)
    save_profile(tmp_path / "me.toml", answer.profile)
    played = simulate(profile=tmp_path / "me.toml", **run)
    assert played.to_json() | {"seconds": 0} == answer.report.to_json() | {"seconds": 0}
    again = bankroll(profile=tmp_path / "me.toml", kept_only=True, **run)
    assert (again.ramp, again.saved.win_per_hour) == (answer.ramp, answer.win_per_hour)

    # The search for a ramp must see the game that the report does.
    scenario = Scenario.of(answer.profile)
    ((_, kept),) = finished_runs([scenario], Order(kept_only=True, **run))
    walk = unit_results(kept.tally, answer.profile.wonging.move_rounds)[0].walk(answer.ramp)
    assert (walk.mean, walk.variance) == pytest.approx((played.ev, played.sd**2))


@pytest.mark.slow
def test_a_saved_ramp_with_other_boxes_is_judged_by_its_own_cards():
    run, saved = {"rounds": 100_000}, parse_ramp("0:10 2:2x50")
    answer = plan(saved_ramp=saved, spread="1-8", **run)
    assert not answer.ramp.spreads_to
    assert answer.saved.win_per_hour == plan(ramp=saved, **run).win_per_hour
    assert plan(saved_ramp=saved, **run).ramp.boxes(2) == 2
