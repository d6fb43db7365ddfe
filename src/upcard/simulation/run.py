"""`upcard.simulate`: from what a caller asks for to the report."""

import time
from collections.abc import Mapping
from contextlib import AbstractContextManager
from os import PathLike
from pathlib import Path
from threading import Event
from typing import Any

from upcard.analysis import terms
from upcard.analysis.chart_report import load_chart
from upcard.analysis.charting import best_chart
from upcard.files.rules_file import load_rules
from upcard.game.errors import BadInput
from upcard.game.rules import Rules
from upcard.simulation.amounts import read_number, read_seed, read_threads, read_whole
from upcard.simulation.correlations import correlations
from upcard.simulation.playing import MOST_ROUNDS, Progress, Run, Stopped
from upcard.simulation.report import Report, build_report
from upcard.simulation.scenario import Scenario, Seating, check_spread
from upcard.simulation.tally import Tally
from upcard.simulation.workers import (
    ClusterFailed,
    Workers,
    dask_cluster,
    local_threads,
)
from upcard.strategy.chart import Chart
from upcard.strategy.counting import Count
from upcard.strategy.index_file import load_indices
from upcard.strategy.indices import Indices
from upcard.strategy.profile import Profile
from upcard.strategy.profile_file import with_counting
from upcard.strategy.ramp import FLAT, Ramp

USUAL_ROUNDS = 10_000_000
FINEST_PRECISION = 1e-7


def simulate(
    rules: Rules | str | None = None,
    *,
    rounds: float | str | None = None,
    precision: float | str | None = None,
    seed: int | str | None = None,
    strategy: Chart | str | PathLike[str] | None = None,
    count: Count | str | None = None,
    indices: Indices | str | PathLike[str] | None = None,
    ramp: Ramp | str | None = None,
    sit_out_below: int | None = None,
    players: int = 1,
    boxes: int = 1,
    sides: Mapping[str, float | str] | None = None,
    error_rate: float | str = 0.0,
    rounds_per_hour: float | str = 100,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Report:
    """Deal real shoes, and report what the game is worth. Bad input raises a `ValueError`.

    The arguments are the flags of `upcard simulate`, and take the same text. With a `precision`,
    `rounds` is a limit. `progress(played, expected)` is called about ten times a second. Ctrl-C,
    or setting `stop`, ends the run with a report of what was played.
    """
    profile = _read_profile(rules, count, indices, ramp, sit_out_below)
    seating = Seating.read(profile.rules, players, boxes, sides)
    error_rate = read_number(error_rate, "error_rate", 0, 1)
    rounds_per_hour = read_number(rounds_per_hour, "rounds_per_hour", 1, 100_000)
    seed = read_seed(seed)
    if rounds is not None:
        rounds = read_whole(rounds, "rounds", 1, MOST_ROUNDS)
    if precision is not None:
        precision = read_number(precision, "precision", FINEST_PRECISION, 1_000_000)

    with _workers(threads, scheduler) as workers:
        scenario = Scenario(profile, _read_chart(strategy, profile.rules), seating, error_rate)
        about_count = _describe_count(profile)
        cautions = [*profile.cautions(), *terms.cautions(profile.rules)]
        run = Run(Tally(scenario), seed, workers, progress, stop)
        run.warm_up()
        began, stopped = time.perf_counter(), False
        try:
            with run.heeding_ctrl_c():
                if precision is None:
                    run.play(rounds or USUAL_ROUNDS)
                elif not run.play_to_precision(precision, rounds):
                    cautions.append(f"The rounds ran out before the precision of {precision:g}.")
        except (KeyboardInterrupt, Stopped, ClusterFailed) as cause:
            if not run.tally.rounds:
                raise
            stopped = True
            if isinstance(cause, ClusterFailed):
                cautions.append(str(cause))
        seconds = time.perf_counter() - began
    return build_report(
        run.tally,
        seed=seed,
        seconds=seconds,
        stopped=stopped,
        rounds_per_hour=rounds_per_hour,
        count=about_count,
        cautions=cautions,
    )


def _read_profile(
    rules: Rules | str | None, count: object, indices: object, ramp: object, sit_out_below: object
) -> Profile:
    table = rules if isinstance(rules, Rules) else load_rules(str(rules or "classic"))
    ready = Profile(
        table,
        count if isinstance(count, Count) else None,
        ramp=ramp if isinstance(ramp, Ramp) else FLAT,
    )
    written = {
        "count": None if isinstance(count, Count) else count,
        "indices": load_indices(str(indices)) if isinstance(indices, str | PathLike) else indices,
        "ramp": None if isinstance(ramp, Ramp) else ramp,
        "sit_out_below": sit_out_below,
    }
    profile = with_counting(ready, written)
    check_spread(profile)
    return profile


def _read_chart(strategy: Chart | str | PathLike[str] | None, rules: Rules) -> Chart:
    if strategy is None:
        return best_chart(rules)
    return strategy if isinstance(strategy, Chart) else load_chart(Path(strategy), rules)


def _workers(threads: int | None, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is None:
        return local_threads(read_threads(threads))
    if threads is not None:
        raise BadInput("Give threads or a scheduler, not both: a cluster sets its own threads.")
    return dask_cluster(str(scheduler))


def _describe_count(profile: Profile) -> dict[str, Any] | None:
    if (count := profile.count) is None:
        return None
    found = correlations(profile.rules, count.system)
    return {
        "name": count.system.name,
        "title": count.title,
        "tags": list(count.system.tags),
        "running": count.system.uses_running_count,
        "rounding": count.rounding,
        "decks_left": count.decks_left,
        "betting_correlation": found.betting,
        "insurance_correlation": found.insurance,
    }
