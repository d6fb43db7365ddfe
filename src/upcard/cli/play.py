"""`upcard play`: the table in a terminal."""

from typing import Annotated

import typer

from upcard.cli.options import (
    JsonOption,
    LanguageOption,
    RulesOption,
    SetOption,
    chosen_rules,
    print_json,
)


def play(
    name: RulesOption = None,
    settings: SetOption = None,
    players: Annotated[
        list[str] | None,
        typer.Option("--player", metavar="NAME", help="Who plays. Repeat for more people."),
    ] = None,
    computers: Annotated[int, typer.Option(min=0, max=7, help="Computer players to add.")] = 0,
    seed: Annotated[int | None, typer.Option(help="Deal repeatable cards, for practice.")] = None,
    lang: LanguageOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play at a table in this terminal."""
    from upcard.language.catalogue import chosen_language
    from upcard.storage.store import Store
    from upcard.terminal import table
    from upcard.terminal.screen import Screen

    rules, language = chosen_rules(name, settings), chosen_language(lang)
    with Store() as store:
        screen = Screen(stderr=as_json)
        tallies = table.play(store, rules, players or [], computers, seed, screen, language)
    if as_json:
        print_json({"players": [tally.as_json() for tally in tallies]})
