"""Rules as a form: what is wrong with the fields that were filled in, in the reader's language.

A fault is named by its key. One in a line is named `bonuses.2.ranks` or `side_bets.NAME.2.ranks`.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, get_args

from upcard.files.rules_file import rules_options
from upcard.game.errors import LONGEST_QUOTE, BadInput
from upcard.game.rules.contradictions import contradictions, needs_of
from upcard.game.rules.keys import KINDS, Rules, read_options, rule_key
from upcard.game.rules.options import LONGEST_NAME, OneOf
from upcard.game.rules.paytables import MOST_SIDE_BETS, own_bet_name
from upcard.game.rules.presets import PRESETS
from upcard.game.rules.written_lines import (
    BONUS_FIELDS,
    MOST_LINES,
    SIDE_BET_FIELDS,
    BadLine,
    SideCards,
)
from upcard.language.catalogue import Language, catalogue
from upcard.web.forms.kinds import field_json, kind_json, takes
from upcard.web.plumbing.problems import Problem

Fault = Callable[[Language], str]


class BadValues(Problem):
    def __init__(self, faults: Mapping[str, Fault]) -> None:
        super().__init__(422, "bad-rules")
        self._faults = faults

    def fields(self, language: Language) -> Mapping[str, str]:
        return {name: fault(language) for name, fault in self._faults.items()}


class Conflict(BadValues):
    """Values that are each good, but do not go together."""

    def __init__(self, key: str, value: object, other: str) -> None:
        super().__init__({key: partial(_needs, key, value, other)})
        self.keys = key, other


def _saying(message: str, **facts: object) -> Fault:
    return lambda language: language.say(message, **facts)


def _setting_words(key: str, value: object, language: Language) -> str:
    words = catalogue(language.code)
    if isinstance(value, bool):
        return words["page.picker.yes" if value else "page.picker.no"]
    plain = words["page.picker.off"] if value in (0, "none", []) else str(value)
    return words.get(f"page.choice.{key}.{value}", plain)


def _needs(key: str, value: object, other: str, language: Language) -> str:
    if not (needed := needs_of(key, value).get(other)):
        return language.say(f"conflict.{other}")
    settings = (_setting_words(other, it, language) for it in needed)
    values = language.either(language.say("conflict.value", value=it) for it in settings)
    return language.say("conflict.needs", rule=language.say(f"page.rule.{other}"), values=values)


def _line_words(error: BadLine, language: Language) -> str:
    kinds = BONUS_FIELDS if error.owner == "bonuses" else SIDE_BET_FIELDS
    if error.why == "takes":
        fault = takes(field_json(kinds[error.field]), language)
    else:
        fault = language.say(f"bad-line.{error.why}")
    field = error.field[:LONGEST_QUOTE]
    label = catalogue(language.code).get(f"page.line.field.{field}", field)
    message = "bad-line.at-field" if field else "bad-line.at"
    return language.say(message, place=error.place, field=label, fault=fault)


def _line_fault(owner: str, error: BadLine) -> tuple[str, Fault]:
    return f"{owner}.{error.place}.{error.field[:LONGEST_QUOTE]}", partial(_line_words, error)


def _error_in(word: str, value: object) -> BadInput | None:
    try:
        rules_options({word: value})
    except BadInput as error:
        return error
    return None


def _own_bet_fault(word: str, bet: Mapping[str, object], error: BadInput) -> tuple[str, Fault]:
    owner = f"side_bets.{word[: 2 * LONGEST_NAME]}"
    if isinstance(error, BadLine):
        return _line_fault(owner, error)
    try:
        own_bet_name(word)
    except BadInput:
        return f"{owner}.name", _saying("bad-line.name", longest=LONGEST_NAME)
    if bet.get("cards") not in (cards := get_args(SideCards)):
        return owner, lambda reader: reader.say("bad-line.cards", choices=reader.either(cards))
    return owner, _saying("bad-line.lines", most=MOST_LINES)


def _side_bet_faults(bets: Mapping[str, object]) -> Iterator[tuple[str, Fault]]:
    if len(bets) > MOST_SIDE_BETS:
        yield "side_bets", _saying("bad-line.bets", most=MOST_SIDE_BETS)
        return
    for word, bet in bets.items():
        is_own = isinstance(bet, dict) and bet.keys() & {"cards", "lines"}
        if isinstance(bet, dict) and is_own and (error := _error_in("side_bets", {word: bet})):
            yield _own_bet_fault(word, bet, error)


def _faults(word: str, value: object) -> dict[str, Fault]:
    if not (error := _error_in(word, value)):
        return {}
    if word == "preset":
        return {word: partial(takes, kind_json(OneOf(*PRESETS)))}
    try:
        key = rule_key(word)
    except BadInput:
        return {word[:LONGEST_QUOTE]: _saying("takes.unknown")}
    if key == "side_bets" and isinstance(value, dict) and (found := dict(_side_bet_faults(value))):
        return found
    if isinstance(error, BadLine):
        return dict([_line_fault(error.owner, error)])
    return {key: partial(takes, kind_json(KINDS[key]))}


def clean_keys(written: Mapping[str, object]) -> dict[str, Any]:
    """Every key, as `Rules` would hold it. They may still contradict each other."""
    return read_options(rules_options(written))


def read_rules(written: Mapping[str, object]) -> Rules:
    """Rules from an object like a rules file. A fault is reported beside its key."""
    try:
        options = clean_keys(written)
    except BadInput:
        faults: dict[str, Fault] = {}
        for word, value in islice(written.items(), len(KINDS) + 1):
            faults |= _faults(word, value)
        # Where each is good alone, a key has been given twice, in two spellings.
        raise BadValues(faults or {"rules": _saying("takes.twice")}) from None
    for key, other, _ in contradictions(options):
        raise Conflict(key, options[key], other)
    return Rules(**options)
