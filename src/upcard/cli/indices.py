"""`upcard indices`: the counts at which to leave the chart, for any rules and any count."""

import json
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

import typer

from upcard.cli.counting_options import (
    CountOption,
    DecksLeftOption,
    ProfileOption,
    RampOption,
    RoundingOption,
    SaveOption,
    SitOutOption,
    chosen_profile,
    note,
    save_chosen,
    starting_profile,
)
from upcard.cli.options import JsonOption, RulesOption, SetOption, print_json
from upcard.cli.run_options import SeedOption, ThreadsOption
from upcard.files.output import check_writable, write_file
from upcard.game.errors import BadInput


def indices(
    rules: RulesOption = None,
    settings: SetOption = None,
    profile: ProfileOption = None,
    count: CountOption = None,
    rounding: RoundingOption = None,
    decks_left: DecksLeftOption = None,
    ramp: RampOption = None,
    sit_out_below: SitOutOption = None,
    top: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Keep only the N most valuable plays.")
    ] = None,
    shoes: Annotated[
        str | None, typer.Option(metavar="N", help="How many shoes to solve. [default: 500]")
    ] = None,
    seed: SeedOption = None,
    threads: ThreadsOption = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Write a file that --indices reads."),
    ] = None,
    save: SaveOption = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the plays as CSV.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Index plays for these rules and this count, ranked by what each gains.

    The count is Hi-Lo unless you name another. Gains are with your ramp, or the best from 1 to 12.
    """
    if as_csv and as_json:
        raise BadInput("Choose --csv or --json. For both, save one of them with --out.")
    chosen = chosen_profile(
        profile=starting_profile(profile, save),
        rules=rules,
        settings=settings,
        count=count,
        rounding=rounding,
        decks_left=decks_left,
        ramp=ramp,
        sit_out_below=sit_out_below,
    )
    if out and out.suffix.lower() not in ("", ".csv", ".json", ".txt"):
        raise BadInput(f"--out takes a .csv or .json file, not {out}. --save writes a profile.")
    if out:
        check_writable(out)

    from upcard.simulation.correlations import correlations
    from upcard.simulation.derivation import derive_indices
    from upcard.strategy.counting import Count
    from upcard.strategy.indices import Indices
    from upcard.terminal.index_plays import print_index_plays
    from upcard.terminal.progress import progress_bar

    counted = chosen.count or Count()
    chosen = replace(chosen, count=counted, indices=Indices())
    with progress_bar("Solving shoes") as progress:
        found = derive_indices(
            chosen.rules,
            counted,
            ramp=None if ramp is None and chosen.ramp.is_flat else chosen.ramp,
            top=top,
            shoes=shoes,
            seed=seed,
            threads=threads,
            progress=progress,
        )
    fit = correlations(chosen.rules, counted.system)
    document = {"count": counted.system.name, "correlations": asdict(fit), **found.to_json()}
    for caution in chosen.cautions():
        note(caution)
    if as_json:
        print_json(document)
    elif as_csv:
        print(found.to_csv(), end="")
    else:
        print_index_plays(chosen.rules, counted, found, fit)
    if out:
        is_json = out.suffix.lower() == ".json"
        write_file(out, (json.dumps(document, indent=2) if is_json else found.to_csv()).encode())
        note(f"Wrote {out}")
    if save:
        save_chosen(save, replace(chosen, indices=found.indices))
