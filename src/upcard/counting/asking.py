"""`upcard.bankroll`: from what a caller asks for to the plan."""

from contextlib import suppress
from dataclasses import replace
from os import PathLike
from threading import Event
from typing import Unpack

from upcard.counting.bankroll import plan_bankroll
from upcard.counting.goal import FEWEST_ROUNDS
from upcard.counting.plan import Plan
from upcard.counting.question import Money, read_question
from upcard.files.rules_file import GivenRules
from upcard.game.errors import BadInput
from upcard.simulation.amounts import MOST_ROUNDS, Progress, check_watchers, read_seed, read_whole
from upcard.simulation.reports.report import figures_of
from upcard.simulation.reuse import Order, finished_runs
from upcard.simulation.scenario import Scenario
from upcard.strategy.choices import spelt_out
from upcard.strategy.profile import Profile
from upcard.strategy.readers.choices import read_flag

USUAL_ROUNDS = 300_000_000


@spelt_out
def bankroll(
    rules: GivenRules | None = None,
    *,
    profile: Profile | str | PathLike[str] | None = None,
    strategy: object = None,
    rounds: float | str | None = None,
    seed: int | str | None = None,
    fresh: bool = False,
    kept_only: bool = False,
    threads: int | None = None,
    scheduler: str | None = None,
    device: str | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
    **choices: Unpack[Money],
) -> Plan:
    """The best bet ramp, what it wins, and its risks. Bad input raises a `ValueError`.

    The arguments are the flags of `upcard bankroll`, and take the same text. The run is kept, and
    one that was kept is used unless `fresh`. With `kept_only`, a `LookupError` is raised in place
    of dealing. `strategy`, `progress` and `stop` are as for `simulate`.
    """
    question = read_question(rules, profile, choices)
    order = read_order(rounds, seed, fresh, kept_only, progress=progress, stop=stop)
    order = order._replace(strategy=strategy, threads=threads, scheduler=scheduler, device=device)
    scenarios, goal = [Scenario.of(question.profile)], question.goal
    if goal.saved_ramp and goal.allows(goal.saved_ramp):
        with suppress(BadInput):  # the table has no room for its boxes
            scenarios.append(Scenario.of(replace(question.profile, ramp=goal.saved_ramp)))
    # A saved ramp shares the run, unless it plays other boxes.
    runs = {place: run for places, run in finished_runs(scenarios, order) for place in places}
    if 1 in runs and (runs[1] is runs[0] or not runs[1].stopped):
        return plan_bankroll(runs[0], question, figures_of(runs[1].report(scenarios[1])))
    if scenarios[1:]:
        question = question._replace(goal=replace(goal, saved_ramp=None))
    return plan_bankroll(runs[0], question)


def read_order(
    rounds: object,
    seed: object,
    fresh: object,
    kept_only: object,
    *,
    progress: Progress | None,
    stop: Event | None,
) -> Order:
    """An order's other fields are read by those who use them."""
    check_watchers(progress, stop)
    return Order(
        read_whole(
            USUAL_ROUNDS if rounds is None else rounds, "rounds", FEWEST_ROUNDS, MOST_ROUNDS
        ),
        None if seed is None else read_seed(seed),
        read_flag(fresh or False, "fresh"),
        read_flag(kept_only or False, "kept_only"),
        progress=progress,
        stop=stop,
    )
