"""Lines as people write them: tables of conditions, with what they pay."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from upcard.game import loose
from upcard.game.cards import RANKS
from upcard.game.chips import LONGEST_ODDS, Odds, parse_odds
from upcard.game.errors import BadInput, each_once, quoted, unknown
from upcard.game.rules.frozen import FrozenList, FrozenMap
from upcard.game.rules.lines import ANY, Line, Lines, Shape, Suits, at_least
from upcard.game.rules.options import Flag, Kind, Name, OneOf

MOST_LINES = 16
HIGHEST_PAY = 100_000

WrittenLine = Mapping[str, Any]
WrittenLines = FrozenList[WrittenLine]
SideCards = Literal["first-two", "with-upcard", "dealer"]


class BadLine(BadInput):
    """A line that cannot be used. `place` counts from 1, `field` may be empty, `why` is a code."""

    def __init__(self, owner: str, place: int, field: str, why: str, fault: str) -> None:
        super().__init__(f"{owner}, line {place}: {fault}")
        self.owner, self.place, self.field, self.why = owner, place, field, why

    def __reduce__(self) -> tuple[type[BadInput], tuple[str]]:
        return BadInput, (str(self),)


class Ranks:
    takes = "2 to 8 ranks, such as 678 or AX, where X is any ten-value"

    def read(self, value: object) -> str | None:
        words = value if isinstance(value, list | tuple) else [value]
        text = loose.plain(" ".join(map(str, words))).upper().replace("10", "T")
        ranks = re.sub("[ ,、-]", "", text)
        return ranks if re.fullmatch(f"[{RANKS}X]{{2,8}}", ranks) else None


@dataclass(frozen=True)
class Span:
    low: int
    high: int

    @property
    def takes(self) -> str:
        low, high = self.low, self.high
        return (
            f'a number from {low} to {high}, a span such as "{high - 1}-{high}", or "{high - 1}+"'
        )

    def read(self, value: object) -> int | str | None:
        whole = loose.whole_number(value, small=True)
        text = loose.plain(value if whole is None else whole).replace(" ", "")
        if not (span := re.fullmatch(r"(\d\d?)(?:(\+)|(?:-|to)(\d\d?))?", text)):
            return None
        first, last = int(span[1]), int(span[3] or span[1])
        if not self.low <= first <= last <= self.high:
            return None
        return f"{first}+" if span[2] else f"{first}-{last}" if last > first else first


@dataclass(frozen=True)
class LinePay:
    highest: int

    @property
    def takes(self) -> str:
        return f"odds such as 3:2, or what one chip wins, up to {self.highest:,}"

    def read(self, value: object) -> Odds | None:
        if isinstance(value, bool):
            return None
        # A pay can be in the thousands, so "1.000" must not be read as 1.
        odds = parse_odds(loose.number(value) or value, longest=self.highest * 100)
        return odds if odds and odds.ratio <= self.highest else None


class _Suits(OneOf):
    def read(self, value: object) -> str | int | None:
        spellings = {"color": "colour", "suited": "same"}
        return super().read(spellings.get(loose.plain(value), value))


_CONDITIONS: Mapping[str, Kind] = {
    "ranks": Ranks(),
    "shape": OneOf(*get_args(Shape)[1:]),
    "suits": _Suits(*get_args(Suits)[1:]),
    "total": Span(2, 31),
    "low_total": Span(2, 31),
    "count": Span(2, 21),
}
BONUS_FIELDS: Mapping[str, Kind] = {
    "name": Name(),
    **_CONDITIONS,
    "pays": LinePay(LONGEST_ODDS),
    "after_split": Flag(),
    "after_double": Flag(),
    "lower_wins": Flag(),
}
SIDE_BET_FIELDS: Mapping[str, Kind] = {
    "name": Name(),
    **_CONDITIONS,
    "matches": Span(0, 2),
    "suited_matches": Span(0, 2),
    "dealer": OneOf("blackjack"),
    "pays": LinePay(HIGHEST_PAY),
}
_ASKING = (*_CONDITIONS, "matches", "suited_matches", "dealer")
_SPANS = ("total", "low_total", "count", "matches", "suited_matches")
NEVER = {
    "opening": "the opening two cards meet only a line whose ranks names two cards",
    "count": "it asks for a number of cards that the line cannot have",
    "bust": "a hand that is bust makes no bonus",
    "first-two": "it needs cards to be first-two",
}


def _span(written: int | str) -> range:
    first, _, last = str(written).partition("-")
    return at_least(int(first[:-1])) if "+" in first else range(int(first), int(last or first) + 1)


def _line(place: int, written: WrittenLine) -> Line:
    fields: dict[str, Any] = {"name": f"#{place}", "is_written": True}
    for field, value in written.items():
        fields["cards" if field == "count" else field] = _span(value) if field in _SPANS else value
    if re.fullmatch(r"#\d+", fields["name"]):  # or it could be taken for another, unnamed line
        fields["name"] = f"#{place}"
    return Line(**fields)


def as_lines(written: WrittenLines) -> Lines:
    return tuple(_line(place, line) for place, line in enumerate(written, 1))


def _why_never(line: Line, cards: SideCards | None) -> tuple[str, str] | None:
    """The field that keeps a line from ever holding, and why. A bonus hand has no `cards`."""
    counts = {"first-two": range(2, 3), "with-upcard": range(3, 4)}.get(cards or "", ANY[2:])
    if cards is None and not line.is_natural:
        counts = ANY[2 if line.after_split else 3 :]
    asked = {
        "ranks": [len(line.ranks)] if line.ranks else ANY,
        "shape": {"straight": [3], "trips": ANY[3:]}.get(line.shape, ANY),
        "count": line.cards,
    }
    possible = set(counts)
    for field, allowed in asked.items():
        if not (possible := possible.intersection(allowed)):
            if cards is None and list(allowed) == [2]:
                return field, "opening"
            return field, "count"
    for field, span in (("total", line.total), ("low_total", line.low_total)):
        if cards is None and span.start > 21:
            return field, "bust"
    for field, span in (("matches", line.matches), ("suited_matches", line.suited_matches)):
        if cards != "first-two" and span != ANY:
            return field, "first-two"
    return None


def _read_line(owner: str, place: int, table: object, cards: SideCards | None) -> WrittenLine:
    if not isinstance(table, Mapping):
        fault = f'a line is a table such as {{ ranks = "777", pays = 3 }}, not {quoted(table)}.'
        raise BadLine(owner, place, "", "no-table", fault)
    kinds, field = SIDE_BET_FIELDS if cards else BONUS_FIELDS, ""
    try:
        given, read = each_once((loose.key(word), value) for word, value in table.items()), {}
        for field, value in given.items():
            if field in kinds:
                read[field] = kinds[field].read(value)
            elif field in (*BONUS_FIELDS, *SIDE_BET_FIELDS):
                raise BadInput(f"{field} is for {'bonus hands' if cards else 'side bets'} only.")
            else:
                raise unknown("field", field, kinds)
            if read[field] is None:
                raise BadInput(f"{field} takes {kinds[field].takes}, not {quoted(value)}.")
    except BadInput as error:
        why = "takes" if field in kinds else "unknown"
        raise BadLine(owner, place, field, why, str(error)) from None
    written = {field: read[field] for field in kinds if read.get(field, False) is not False}
    if "pays" not in written:
        fault = f"pays is missing. It takes {kinds['pays'].takes}."
        raise BadLine(owner, place, "pays", "takes", fault)
    if written.keys().isdisjoint(_ASKING):
        fault = "it needs a condition, such as ranks, total or count."
        raise BadLine(owner, place, "", "no-condition", fault)
    if never := _why_never(_line(place, written), cards):
        field, why = never
        raise BadLine(owner, place, field, why, f"{field} can never hold: {NEVER[why]}.")
    return FrozenMap(written)


def read_lines(owner: str, lines: object, cards: SideCards | None = None) -> WrittenLines | None:
    """The lines of a side bet on these `cards` or, with none, of bonus hands."""
    if not isinstance(lines, list | tuple):
        return None
    if len(lines) > MOST_LINES:
        raise BadInput(f"{owner} has {len(lines):,} lines, and the most is {MOST_LINES}.")
    return FrozenList(_read_line(owner, place, line, cards) for place, line in enumerate(lines, 1))


class BonusLines:
    """The kind of the `bonuses` rule."""

    takes = 'a list of lines such as [{ ranks = "777", pays = 3 }], or none'

    def read(self, value: object) -> WrittenLines | None:
        is_off = not isinstance(value, list | tuple) and loose.means_none(value)
        return FrozenList() if is_off else read_lines("bonuses", value)
