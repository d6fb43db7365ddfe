"""`upcard sweep`: tables, counts and spreads side by side."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from upcard.cli.options.common import (
    JsonOption,
    LanguageOption,
    RulesOption,
    SetOption,
    chosen_rules,
    json_text,
)
from upcard.cli.options.counting import ProfileOption, profile_of_flags
from upcard.cli.options.flags import WAYS_TO_PLAY, take_money, with_flags
from upcard.cli.options.money import (
    FreshOption,
    StrategyOption,
    note_inherited,
    note_reuse,
)
from upcard.cli.options.output import (
    DATA_ENDINGS,
    PICTURE_ENDINGS,
    CsvOption,
    check_one_form,
    check_targets,
    note_each,
    out_option,
    write_targets,
)
from upcard.cli.options.run import (
    DeviceOption,
    RoundsOption,
    SchedulerOption,
    SeedOption,
    ThreadsOption,
)
from upcard.game.errors import BadInput, quoted


@with_flags(*WAYS_TO_PLAY, money=True)
def sweep(
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="KEY=A,B,C",
            help="A rule, rules, or one of the flags below, with its values. Repeatable.",
        ),
    ],
    rules: RulesOption = None,
    settings: SetOption = None,
    profile: ProfileOption = None,
    strategy: StrategyOption = None,
    rounds: RoundsOption = "3e8",
    seed: SeedOption = None,
    fresh: FreshOption = False,
    threads: ThreadsOption = None,
    scheduler: SchedulerOption = None,
    device: DeviceOption = None,
    plot: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Draw the result: .pdf, .png or .svg.")
    ] = None,
    out: Annotated[list[Path] | None, out_option("Save the result: .csv or .json.")] = None,
    as_csv: CsvOption = False,
    as_json: JsonOption = False,
    lang: LanguageOption = None,
    **flags: Any,
) -> None:
    """Compare tables, counts or spreads, each with its best ramp.

    There is a row for every combination of the values, up to 200. Those that differ only in their
    bets share a run, and runs are kept.
    """
    from upcard.language.catalogue import chosen_language

    language, money = chosen_language(lang), take_money(flags)
    check_one_form(as_csv, as_json)
    check_targets("--out", out, DATA_ENDINGS, rules, profile, strategy, flags["indices"])
    check_targets("--plot", plot, PICTURE_ENDINGS)
    varied = _varied(vary, settings)

    from upcard.counting import sweeping
    from upcard.counting.points import TABLES
    from upcard.terminal.lab.sweep import print_sweep, short_run_notes, sweep_title
    from upcard.terminal.plumbing.progress import progress_bar

    rules = next((name for key in TABLES for name in varied.get(key, ())), rules)  # for the flags
    chosen = profile_of_flags(
        profile=profile, rules=rules, settings=settings, language=language, **flags
    )
    with progress_bar(language.say("report.dealing")) as progress:
        found = sweeping.sweep(
            vary=varied,
            profile=chosen,
            strategy=strategy,
            rounds=rounds,
            seed=seed,
            fresh=fresh,
            threads=threads,
            scheduler=scheduler,
            device=device,
            progress=progress,
            **money,
        )
    note_inherited(found.plans[0].profile, flags | money | varied, language)
    note_reuse(found.reused, found.rounds, language)
    forms = {"csv": found.to_csv(), "json": json_text(found.to_json())}
    if as_json or as_csv:
        print(forms["json" if as_json else "csv"], end="")
    else:
        print_sweep(found, language)
    note_each((*found.cautions, *short_run_notes(found, language)), language)
    write_targets(out, lambda kind: forms[kind].encode(), language)
    if plot:
        from upcard.counting.sweep_plot import plot_sweep

        title = partial(sweep_title, found)
        write_targets(plot, lambda kind: plot_sweep(found, title, kind, language), language)
    if found.failed:
        raise typer.Exit(1)


def _varied(given: list[str], settings: list[str] | None) -> dict[str, Any]:
    """A key that is given again gets more values. `--set` holds at each of the varied tables."""
    from upcard.counting.points import MOST_POINTS, TABLES, listed_values, varied_key

    varied: dict[str, Any] = {}
    for text in given:
        word, equals, values = text.partition("=")
        if not equals:
            raise BadInput(f"--vary takes KEY=A,B,C, such as decks=2,6, not {quoted(text)}.")
        varied.setdefault(varied_key(word), []).extend(listed_values(values))
    for key in varied.keys() & TABLES:
        varied[key] = {
            name: chosen_rules(name, settings) for name in varied[key][: MOST_POINTS + 1]
        }
    return varied
