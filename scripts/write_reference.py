"""Bring the generated parts of docs/reference/ up to date. tests/test_docs.py fails until they are.

A part lies between `<!-- generated: NAME -->` and `<!-- end -->`, and comes from the function of
that name here. The page of limits is limits.md, beside this file, with its numbers filled in.
"""

import inspect
import re
from collections import defaultdict
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from typing import get_args

import typer

import upcard
from upcard.cli.main import app
from upcard.game.cards import VALUE_NAMES
from upcard.game.rules import contradictions
from upcard.game.rules.keys import KINDS, Rules, differences
from upcard.game.rules.options import OneOf, Payout, Share, Whole
from upcard.game.rules.presets import PRESETS
from upcard.game.rules.side_bets import SIDE_BETS, USUAL_PAYTABLES
from upcard.language.catalogue import Language
from upcard.language.rules_words import paytable_words
from upcard.storage.store import Store
from upcard.strategy.choices import Choices
from upcard.strategy.counting import SYSTEMS
from upcard.web.app import create_app
from upcard.web.plumbing.limits import Rate
from upcard.web.plumbing.settings import Settings
from upcard.web.routes.access import Need, need_of
from upcard.web.table.messages import Message

REFERENCE = Path(__file__).parents[1] / "docs" / "reference"
LIMITS = Path(__file__).with_name("limits.md")
SHARED_BY = 3  # a flag that this many commands take is described apart from them


def table(header, rows):
    def line(cells):
        return "| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |"

    return "\n".join([line(header), "|---" * len(header) + "|", *map(line, rows)])


def code(*words):
    return ", ".join(f"`{word}`" for word in words)


def typed(value):
    """A rule's value as `--set` takes it. Side bets go by their names."""
    if isinstance(value, dict | list):
        return ",".join(value) or "none"
    return str(value).lower()


def keys(old):
    """The meanings are written on the page itself, and are kept. A new key's is left blank."""
    meanings = dict(re.findall(r"^\| `(\w+)` \|.*\| (.*) \|$", old, re.M))

    def values(key, kind):
        default = typed(Rules().as_dict()[key])
        if isinstance(kind, OneOf):
            return code(default, *(it for it in kind.choices if it != default))
        if isinstance(kind, Whole | Share):
            return f"{code(default)}; {kind.takes.partition(' from ')[2].partition(', written')[0]}"
        return code(default) + "; any odds" * isinstance(kind, Payout)

    rows = ((code(key), values(key, kind), meanings.get(key, "")) for key, kind in KINDS.items())
    return table(("Key", "Values, the default first", "Meaning"), rows)


def needs(_):
    def setting(key, values):
        if len(values) > 1 and all(type(value) is int for value in values):
            return f"`{key}` from {values[0]}"
        is_on = values[0] is True or values is contradictions._ANY_BUT_OFF
        return code(key if is_on else f"{key}={'/'.join(map(typed, values))}")

    rows = (
        [", ".join(setting(*it) for it in side.items()) for side in sides]
        for sides in contradictions._NEEDS
    )
    return table(("Any of these", "Needs all of these"), rows)


def presets(_):
    def written(key, value):
        if key == "bonuses":
            return "[`bonuses`](../games.md)"
        return code(f"{key}={typed(value)}")

    def changes(name):
        return ", ".join(written(*rule) for rule in differences(Rules.preset(name)).items())

    rows = ((code(name), changes(name) or "None") for name in PRESETS)
    return table(("Preset", "Differences from `classic`"), rows)


def side_bets(_):
    def lines(name):
        worded = paytable_words(Rules(side_bets=[name]), name, Language("en"))
        both = zip(USUAL_PAYTABLES[name].items(), worded, strict=True)
        return "; ".join(f"{words} (`{line}`) {pays}" for (line, pays), (words, _) in both)

    rows = ((code(name), code(bet.cards), lines(name)) for name, bet in SIDE_BETS.items())
    return table(("Bet", "Cards", "Lines, and what each pays to one"), rows)


def counts(_):
    def row(system):
        colours = zip(system.red, system.black, strict=True)
        tags = (f"{red:g}" + " if red" * (red != black) for red, black in colours)
        start = f"{system.pivot} - {system.imbalance:g} × decks" if system.imbalance else 0
        return code(system.name), *tags, "running" if system.uses_running_count else "true", start

    return table(("Name", *VALUE_NAMES, "Count", "Starts at"), map(row, SYSTEMS.values()))


def _flag(option):
    names = ", ".join(option.opts + option.secondary_opts)
    if option.param_type_name == "argument":
        usage = option.metavar or names.upper()
    else:
        usage = f"{names} {option.metavar or ''}".strip()
    meaning = option.help
    if option.default and "[default" not in meaning:
        meaning += f" [default: {option.default}]"
    return code(usage), meaning


def commands(_):
    every = typer.main.get_command(app).commands
    takers, shared = defaultdict(list), defaultdict(list)
    for name, command in every.items():
        for option in command.params:
            takers[_flag(option)].append(name)
    for flag, names in takers.items():
        if len(names) >= SHARED_BY:
            shared[tuple(names)].append(flag)

    parts, rows = ["## Shared flags"], []
    for names, (first, *rest) in sorted(shared.items(), key=lambda group: -len(group[0])):
        others = [name for name in every if name not in names]
        but = f"All but {', '.join(others)}" if others else "All"
        rows += [(but if len(others) < len(names) else ", ".join(names), *first)]
        rows += [("", *flag) for flag in rest]
    parts.append(table(("Commands", "Flag", "Meaning"), rows))
    for name, command in every.items():
        parts += [f"## {name}", " ".join(command.help.split())]
        if own := [flag for flag in map(_flag, command.params) if len(takers[flag]) < SHARED_BY]:
            parts.append(table(("Flag", "Meaning"), own))
    return "\n\n".join(parts)


def routes(_):
    with TemporaryDirectory() as folder, Store(Path(folder)) as store:
        paths = create_app(store, Settings()).openapi()["paths"]
    rows = defaultdict(list)
    for path, methods in paths.items():
        for method, route in methods.items():
            need = need_of(method.upper(), path)
            who = "the owner"
            if need is not None and Need.OWNER not in need:
                who = "the invited" if Need.INVITATION in need else "anyone"
            gives = " ".join(route["description"].split("\n\n")[0].split())
            rows[who].append((code(f"{method.upper()} {path}"), gives))
    return "\n\n".join(f"### For {who}\n\n{table(('Route', 'Gives'), rows[who])}" for who in rows)


def messages(_):
    def row(message):
        fields = dict(message.model_fields)
        types = get_args(fields.pop("type").annotation)
        fields = (name + "?" * (not field.is_required()) for name, field in fields.items())
        return code(*types), code(*fields)

    return table(("`type`", "Fields, with `?` where optional"), map(row, get_args(Message)))


def functions(_):
    def row(name):
        arguments = inspect.signature(getattr(upcard, name)).parameters.values()
        named = [it.name for it in arguments if it.kind != it.VAR_KEYWORD]
        if ways := set(Choices.__annotations__) <= set(named):
            named = [it for it in named if it not in Choices.__annotations__]
        does = re.split(r"(?<=\.)\s", inspect.getdoc(getattr(upcard, name)))[0]
        return code(name), does, code(*named) + ", and the ways to play" * ways

    rows = (row(name) for name in upcard.__all__ if name != "Rules")
    listed = table(("In `upcard`", "Gives", "Arguments"), rows)
    return f"{listed}\n\nThe ways to play are {code(*Choices.__annotations__)}."


PARTS = (keys, needs, presets, side_bets, counts, commands, routes, messages, functions)


def _in_units(amount, *units):
    """An amount in the largest of these units that measures it exactly."""
    for name, size in units:
        if amount >= size and amount % size == 0:
            return f"{amount // size:,.0f} {name}"
    raise ValueError(f"No unit fits {amount}.")


def limit(name):
    """A constant of the source, with the unit that its name implies."""
    value = resolve_name(f"upcard.{name}")
    if isinstance(value, Rate):
        pace = round(value.per_second * 3600)
        per = _in_units(pace, ("a second", 3600), ("a minute", 60), ("an hour", 1))
        return f"{value.burst:,} at once, then {per}"
    if name.lower().endswith("seconds"):
        units = ("days", 86_400), ("minutes", 60), ("seconds", 1)
        return _in_units(value, *(unit for unit in units if unit[1] != value))
    if name.lower().endswith(("bytes", "_file", "_unpacked")):
        return _in_units(value, ("MB", 10**6), ("MB", 2**20), ("KB", 2**10))
    return f"{value:,}"


def pages():
    """Each page of the reference, with the text that it should have."""
    for page in sorted({*REFERENCE.glob("*.md"), REFERENCE / LIMITS.name}):
        text = (LIMITS if page.name == LIMITS.name else page).read_text(encoding="utf-8")
        if page.name == LIMITS.name:
            text = "<!-- Generated from scripts/limits.md. Edit that. -->\n" + text
            text = re.sub(r"\{([\w.:]+)\}", lambda found: limit(found[1]), text)
        part = r"(<!-- generated: (\w+) -->\n)(.*?)(<!-- end -->)"
        yield page, re.sub(part, _filled, text, flags=re.S)


def _filled(found):
    opening, name, old, end = found.groups()
    (part,) = (part for part in PARTS if part.__name__ == name)
    return f"{opening}\n{part(old)}\n\n{end}"


if __name__ == "__main__":
    for page, text in pages():
        page.write_text(text, encoding="utf-8")
