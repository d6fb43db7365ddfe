"""`upcard.indices`: the counts at which to leave the chart, for any rules and any count.

Real shoes are dealt, and every move is tried at each of the counter's decisions. A short study
finds rough indices, and the moves that are never worth trying. In a long one, each hand goes on by
those indices, as the counter's would.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from os import PathLike
from threading import Event
from typing import Unpack

from upcard.counting.indices.betting import by_the_chart, price_of_variance
from upcard.counting.indices.derived import ROUNDS_A_SHOE, Derivation, RankedPlay
from upcard.counting.indices.situations import situations
from upcard.counting.indices.thresholds import Thresholds
from upcard.counting.indices.trials import Findings, Study, run_study
from upcard.files.rules_file import GivenRules
from upcard.game.errors import BadInput
from upcard.game.rules.keys import HIGHEST_BET
from upcard.language.caution import caution
from upcard.simulation.amounts import MOST_ROUNDS, Progress, check_watchers, read_seed, read_whole
from upcard.simulation.book import by_the_book
from upcard.simulation.playing import Stopped
from upcard.simulation.scenario import Scenario
from upcard.simulation.workers import chosen_workers
from upcard.strategy.choices import Choices, chosen_profile, spelt_out
from upcard.strategy.counting import Count
from upcard.strategy.indices import IndexedMove, Indices
from upcard.strategy.profile import Profile
from upcard.strategy.readers.left_out import left_out

USUAL_ROUNDS, FEWEST_ROUNDS = 10_000_000, 500_000

_FEWEST_SHOES, _MOST_SHOES = 100, 10_000
_MOST_PLAYS = 10**9
_REACH_A_TAG, _FARTHEST = 12, 90  # large tags have far indices
_SHORT_STUDY = 0.1  # of the rounds


class Aims(Choices, total=False):
    """How a counter plays, and what their indices are for."""

    risk_averse: bool | None


@spelt_out
def indices(
    rules: GivenRules | None = None,
    *,
    profile: Profile | str | PathLike[str] | None = None,
    top: int | str | None = None,
    rounds: float | str | None = None,
    shoes: int | str | None = None,
    seed: int | str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
    **choices: Unpack[Aims],
) -> Derivation:
    """Find a count's index plays, the most valuable first. Bad input raises a `ValueError`.

    The arguments are the flags of `upcard indices`, and take the same text. `progress(dealt,
    expected)` is called about ten times a second. Setting `stop` raises `Stopped`.
    """
    if choices.get("indices") is not None:
        raise BadInput("indices cannot be given here: they are what this finds.")
    chosen = chosen_profile(rules, profile, **choices)
    chosen = replace(chosen, count=chosen.count or Count(), indices=Indices())
    has_ramp = choices.get("ramp") is not None or not chosen.ramp.is_flat
    top = None if top is None else read_whole(top, "top", 1, _MOST_PLAYS)
    rounds, seed, asked = _read_rounds(rounds, shoes), read_seed(seed), _scenario(chosen)
    check_watchers(progress, stop)

    def pulse(before: int) -> Callable[[int], None]:
        def beat(dealt: int) -> None:
            if stop and stop.is_set():
                raise Stopped
            if progress:
                progress(before + dealt, rounds)

        return beat

    with chosen_workers(threads, scheduler) as workers:
        scenario, about_count, cautions = by_the_book(asked)
        assert about_count is not None
        cautions = [*scenario.cautions(), *cautions]
        possible = {choice for it in situations(scenario).each for choice in it.choices}
        without, walk, aversion = left_out(chosen.without, possible), None, 0.0
        if chosen.risk_averse or not has_ramp:
            ramp, walk = by_the_chart(scenario, has_ramp, rounds, seed, workers, pulse(0))
            scenario = replace(scenario, profile=replace(chosen, ramp=ramp))

        short = round(_SHORT_STUDY * rounds)
        rough = run_study(Study.of(scenario), short, seed, 0, workers, pulse(0))
        if walk and chosen.risk_averse:
            gain = sum(it.gain for it in _best_plays(rough, without, 0, top)[0])
            aversion = price_of_variance(walk, gain)
            cautions += [] if aversion else [caution("caution.no-score")]
        so_far = Indices(tuple(it.play for it in _best_plays(rough, without, aversion, top)[0]))
        study = Study.of(scenario, so_far, rough.hopeless())
        findings = run_study(study, rounds - short, seed, 1, workers, pulse(short))
    plays, whole_gain = _best_plays(findings, without, aversion, top)
    return Derivation(
        plays=tuple(plays),
        whole_gain=whole_gain,
        ramp=str(scenario.profile.ramp),
        risk_averse=bool(aversion),
        without=chosen.without,
        rounds=rounds,
        seed=seed,
        rules=chosen.rules,
        count=about_count,
        cautions=tuple(cautions),
    )


def _read_rounds(rounds: object, shoes: object) -> int:
    if shoes is None:
        given = USUAL_ROUNDS if rounds is None else rounds
        return read_whole(given, "rounds", FEWEST_ROUNDS, MOST_ROUNDS)
    if rounds is not None:
        raise BadInput("Give rounds or shoes, not both.")
    return ROUNDS_A_SHOE * read_whole(shoes, "shoes", _FEWEST_SHOES, _MOST_SHOES)


def _scenario(profile: Profile) -> Scenario:
    """A ramp only weighs the plays, so the table's limits need not hold it."""
    unlimited = replace(profile, rules=profile.rules.replace(min_bet=1, max_bet=HIGHEST_BET))
    scenario = Scenario.of(unlimited)
    assert profile.count is not None
    reach = round(_REACH_A_TAG * max(map(abs, profile.count.system.tags)))
    return replace(scenario, profile=profile, reach=min(max(reach, scenario.reach), _FARTHEST))


def _best_plays(
    findings: Findings, without: Collection[IndexedMove], aversion: float, top: int | None
) -> tuple[list[RankedPlay], float]:
    """The top plays, with their gains where no others are made; and the gain of all."""
    thresholds = Thresholds(findings, without, aversion)
    ranking = thresholds.ranked()
    return thresholds.with_gains([it.play for it in ranking[:top]]), sum(it.gain for it in ranking)
