"""`upcard simulate`: what a game is worth, from real shoes."""

import gc
from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.counting_options import (
    CountOption,
    DecksLeftOption,
    IndicesOption,
    ProfileOption,
    RampOption,
    RoundingOption,
    SitOutOption,
    chosen_profile,
    note,
)
from upcard.cli.options import JsonOption, RulesOption, SetOption, print_json
from upcard.cli.run_options import (
    BoxesOption,
    ErrorRateOption,
    PlayersOption,
    RoundsOption,
    RoundsPerHourOption,
    SeedOption,
    ThreadsOption,
)
from upcard.files.output import check_writable, write_file
from upcard.game.errors import BadInput, listed, quoted

PLOT_ENDINGS = (".png", ".svg", ".pdf")


def _side_stakes(sides: list[str]) -> dict[str, str]:
    stakes: dict[str, str] = {}
    for side in sides:
        name, has_stake, stake = side.partition("=")
        if name in stakes:
            raise BadInput(f"--side gives {quoted(name)} twice.")
        stakes[name] = stake if has_stake else "1"
    return stakes


def simulate(
    rules: RulesOption = None,
    settings: SetOption = None,
    profile: ProfileOption = None,
    strategy: Annotated[
        Path | None, typer.Option(metavar="CHART", help="Play your own chart, not the best one.")
    ] = None,
    count: CountOption = None,
    rounding: RoundingOption = None,
    decks_left: DecksLeftOption = None,
    indices: IndicesOption = None,
    ramp: RampOption = None,
    sit_out_below: SitOutOption = None,
    error_rate: ErrorRateOption = "0",
    players: PlayersOption = 1,
    boxes: BoxesOption = 1,
    side: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=UNITS", help="A side bet on each of your boxes. Repeatable."),
    ] = None,
    rounds: RoundsOption = None,
    precision: Annotated[
        str | None,
        typer.Option(metavar="UNITS", help="Play until the standard error a round is this small."),
    ] = None,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    rounds_per_hour: RoundsPerHourOption = "100",
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the result: .png, .svg or .pdf.")
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the result as CSV.")] = False,
    as_json: JsonOption = False,
) -> None:
    """What a game is worth, with or without a count, from real shoes.

    By default it plays ten million rounds: one player, flat bets, the best chart and no insurance.
    Ctrl-C stops it early, with a report of what was played.
    """
    if as_csv and as_json:
        raise BadInput("Choose --csv or --json, not both.")
    chosen = chosen_profile(
        profile=profile,
        rules=rules,
        settings=settings,
        count=count,
        rounding=rounding,
        decks_left=decks_left,
        indices=indices,
        ramp=ramp,
        sit_out_below=sit_out_below,
    )
    if plot:
        if plot.suffix.lower() not in PLOT_ENDINGS:
            raise BadInput(f"--plot takes a file that ends in {listed(PLOT_ENDINGS)}, not {plot}.")
        check_writable(plot)

    from upcard.simulation import run
    from upcard.simulation.report_csv import report_csv
    from upcard.terminal.progress import progress_bar
    from upcard.terminal.simulation import print_report, report_title

    with progress_bar("Dealing") as progress:
        report = run.simulate(
            chosen.rules,
            rounds=rounds,
            precision=precision,
            seed=seed,
            strategy=strategy,
            count=chosen.count,
            indices=chosen.indices,
            ramp=chosen.ramp,
            players=players,
            boxes=boxes,
            sides=_side_stakes(side or []),
            error_rate=error_rate,
            rounds_per_hour=rounds_per_hour,
            threads=threads,
            scheduler=scheduler,
            progress=progress,
        )
    gc.freeze()  # or Python would spend a third of a second on Numba's objects as it exits
    for caution in report.to_json()["cautions"]:
        note(caution)
    if as_json:
        print_json(report.to_json())
    elif as_csv:
        print(report_csv(report), end="")
    else:
        print_report(chosen, report)
    if plot:
        from upcard.simulation.plots import plot_report

        kind = plot.suffix.lower().lstrip(".")
        write_file(plot, plot_report(report, report_title(chosen, report), kind))
        note(f"Wrote {plot}")
