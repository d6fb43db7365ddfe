"""`upcard chart`: the best chart for a table, or a check of somebody's own."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from upcard.cli.options import JsonOption, RulesOption, SetOption, chosen_rules, print_json
from upcard.files.output import check_writable, write_file
from upcard.files.paths import expanded
from upcard.game.errors import BadInput, listed

if TYPE_CHECKING:
    from upcard.analysis.chart_report import ChartReport

ENDINGS = (".pdf", ".png", ".svg", ".csv", ".json")


def _check_target(path: Path, source: Path | None) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise BadInput(f"--out takes a file that ends in {listed(ENDINGS)}, not {path}.")
    if source and expanded(path).resolve() == expanded(source).resolve():
        raise BadInput(f"--out would write over {path}, the chart that is being checked.")
    check_writable(path)


def _contents(report: "ChartReport", kind: str) -> bytes:
    if kind == "json":
        return (json.dumps(report.to_json(), indent=2) + "\n").encode()
    if kind == "csv":
        from upcard.strategy.chart_output import chart_csv

        return chart_csv(report.chart).encode()
    from upcard.analysis.chart_page import chart_page

    return chart_page(report, kind)


def _save(report: "ChartReport", path: Path) -> None:
    write_file(path, _contents(report, path.suffix.lower().lstrip(".")))
    print(f"Wrote {path}", file=sys.stderr)


def chart(
    rules: RulesOption = None,
    settings: SetOption = None,
    check: Annotated[
        Path | None,
        typer.Option(metavar="CHART", help="Read your own chart, and list its wrong plays."),
    ] = None,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            "--out",
            "-o",
            metavar="FILE",
            help="Save it: a .pdf, .png or .svg page to print, or .csv or .json. May be repeated.",
        ),
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the chart as CSV.")] = False,
    as_json: JsonOption = False,
) -> None:
    """The best chart by total for these rules, or a check of your own."""
    table = chosen_rules(rules, settings)
    if as_csv and as_json:
        raise BadInput("Choose --csv or --json. For both, save one of them with --out.")
    for path in out or ():
        _check_target(path, check)

    from upcard.analysis.chart_report import best_report, check_chart

    report = check_chart(check, table) if check else best_report(table)
    for path in out or ():
        _save(report, path)
    if as_json:
        print_json(report.to_json())
    elif as_csv:
        print(_contents(report, "csv").decode(), end="")
    elif check or not out:
        from upcard.terminal.chart import print_chart

        print_chart(report)
