"""What each field of the rules' form takes: for the page's controls, and in words."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict, get_args

from upcard.game.rules.options import LONGEST_NAME, Flag, Kind, OneOf, Payout, Share, Whole
from upcard.game.rules.paytables import MOST_SIDE_BETS
from upcard.game.rules.side_bets import USUAL_PAYTABLES
from upcard.game.rules.written_lines import (
    BONUS_FIELDS,
    MOST_LINES,
    SIDE_BET_FIELDS,
    BonusLines,
    LinePay,
    Ranks,
    SideCards,
    Span,
)
from upcard.language.catalogue import Language


class FlagKind(TypedDict):
    kind: Literal["flag"]


class WholeKind(TypedDict):
    kind: Literal["whole"]
    low: int
    high: int
    can_be_off: bool


class ShareKind(TypedDict):
    kind: Literal["share"]
    low: float
    high: float


class OddsKind(TypedDict):
    kind: Literal["odds"]
    can_be_off: bool


class ChoiceKind(TypedDict):
    kind: Literal["choice"]
    choices: tuple[str, ...]


class NameKind(TypedDict):
    kind: Literal["name"]
    longest: int


class RanksKind(TypedDict):
    kind: Literal["ranks"]


class SpanKind(TypedDict):
    kind: Literal["span"]
    low: int
    high: int


class PayKind(TypedDict):
    kind: Literal["pay"]
    high: int


FieldJson = FlagKind | ChoiceKind | NameKind | RanksKind | SpanKind | PayKind


class BonusesKind(TypedDict):
    kind: Literal["bonuses"]
    fields: dict[str, FieldJson]
    most_lines: int


class SideBetsKind(TypedDict):
    kind: Literal["side-bets"]
    usual: Mapping[str, Mapping[str, float]]
    cards: tuple[str, ...]
    fields: dict[str, FieldJson]
    most_lines: int
    most_bets: int


KindJson = FlagKind | WholeKind | ShareKind | OddsKind | ChoiceKind | BonusesKind | SideBetsKind


def field_json(kind: Kind) -> FieldJson:
    """A field of a line."""
    match kind:
        case Flag():
            return {"kind": "flag"}
        case OneOf():
            return {"kind": "choice", "choices": kind.choices}
        case Ranks():
            return {"kind": "ranks"}
        case Span(low, high):
            return {"kind": "span", "low": low, "high": high}
        case LinePay(high):
            return {"kind": "pay", "high": high}
    return {"kind": "name", "longest": LONGEST_NAME}


def _fields(kinds: Mapping[str, Kind]) -> dict[str, FieldJson]:
    return {field: field_json(kind) for field, kind in kinds.items()}


def kind_json(kind: Kind) -> KindJson:
    """A key of the rules."""
    match kind:
        case Flag():
            return {"kind": "flag"}
        case Whole(low, high, can_be_off):
            return {"kind": "whole", "low": low, "high": high, "can_be_off": can_be_off}
        case Share(low, high):
            return {"kind": "share", "low": low, "high": high}
        case Payout(can_be_off):
            return {"kind": "odds", "can_be_off": can_be_off}
        case OneOf():
            return {"kind": "choice", "choices": kind.choices}
        case BonusLines():
            return {"kind": "bonuses", "fields": _fields(BONUS_FIELDS), "most_lines": MOST_LINES}
    return {
        "kind": "side-bets",
        "usual": USUAL_PAYTABLES,
        "cards": get_args(SideCards),
        "fields": _fields(SIDE_BET_FIELDS),
        "most_lines": MOST_LINES,
        "most_bets": MOST_SIDE_BETS,
    }


def takes(kind: KindJson | FieldJson, language: Language) -> str:
    facts: dict[str, Any] = dict(kind)
    for limit in facts.keys() & {"low", "high"}:
        facts[limit] = language.number(f"{facts[limit]:,}")
    if "choices" in facts:
        facts["choices"] = language.either(facts["choices"])
    return language.say(f"takes.{facts['kind']}{'-or-off' * facts.get('can_be_off', 0)}", **facts)
