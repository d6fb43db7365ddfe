"""`upcard.sweep`: the same question of a bankroll, at many tables or with many ways to play."""

from collections.abc import Iterable, Mapping
from os import PathLike
from threading import Event
from typing import Unpack

from upcard.counting.asking import read_order
from upcard.counting.bankroll import plan_bankroll
from upcard.counting.goal import FEWEST_ROUNDS
from upcard.counting.plan import Plan
from upcard.counting.points import sweep_points
from upcard.counting.question import Money
from upcard.counting.sweep_rows import Sweep, sweep_row
from upcard.files.rules_file import GivenRules
from upcard.game.errors import within
from upcard.simulation.amounts import Progress
from upcard.simulation.reuse import finished_runs
from upcard.simulation.scenario import Scenario
from upcard.simulation.workers import ClusterFailed
from upcard.strategy.choices import chosen_profile, spelt_out
from upcard.strategy.profile import Profile


@spelt_out
def sweep(
    rules: GivenRules | None = None,
    *,
    vary: Mapping[str, Iterable[object]],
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
) -> Sweep:
    """What `bankroll` says for every combination of the values in `vary`, as rows.

    A key of `vary` is a rule, `rules`, or one of the choices. Its values are a list, or a dict that
    names them. `rounds` is for each run, and `progress` counts those of all that must be dealt.
    """
    points = sweep_points(chosen_profile(rules, profile), vary, choices)
    order = read_order(rounds, seed, fresh, kept_only, progress=progress, stop=stop)
    order = order._replace(strategy=strategy, threads=threads, scheduler=scheduler, device=device)
    names, scenarios = [f"At {point}" for point in points], []
    for name, point in zip(names, points, strict=True):
        with within(name):
            scenarios.append(Scenario.of(point.question.profile))

    plans, firsts, cautions, failed = dict[int, Plan](), list[Plan](), [], False
    try:
        for places, run in finished_runs(scenarios, order, names):
            if plans and run.tally.rounds < FEWEST_ROUNDS:  # stopped as it began
                cautions, failed = run.cautions, run.failed
                break
            for place in places:
                with within(names[place]):
                    plans[place] = plan_bankroll(run, points[place].question)
            firsts.append(plans[places[0]])
            failed = run.failed
    except (KeyboardInterrupt, ClusterFailed) as cause:
        if not firsts:
            raise
        if failed := isinstance(cause, ClusterFailed):
            cautions = [str(cause)]

    places = sorted(plans)
    cautions = [*(caution for place in places for caution in plans[place].cautions), *cautions]
    return Sweep(
        varied=tuple(points[0].varied),
        rows=tuple(sweep_row(points[place].varied, plans[place]) for place in places),
        runs=len(firsts),
        rounds=sum(plan.rounds for plan in firsts),
        stopped=len(plans) < len(points) or any(plan.stopped for plan in firsts),
        cautions=tuple(dict.fromkeys(cautions)),
        _plans=tuple(plans[place] for place in places),
        _reused=sum(plan.reused for plan in firsts),
        _failed=failed,
    )
