"""The kinds of value that a rule takes. Each reads loose input, and says what it accepts.

`read` gives None for a value that it cannot use.
"""

import re
from dataclasses import dataclass
from typing import Protocol

from upcard.game import loose
from upcard.game.chips import LONGEST_ODDS, NO_ODDS, Odds, parse_odds
from upcard.game.errors import listed

LONGEST_NAME = 40


class Kind(Protocol):
    @property
    def takes(self) -> str: ...

    def read(self, value: object) -> object | None: ...


class Flag:
    takes = "true or false"

    def read(self, value: object) -> bool | None:
        return loose.yes_or_no(value)


class Name:
    """A name of the user's own. It is shown as typed, so it must be fit to show."""

    takes = f"a name of up to {LONGEST_NAME} letters, on one line"

    def read(self, value: object) -> str | None:
        if isinstance(value, bool) or not isinstance(value, str | int):
            return None
        name = " ".join(str(value).split())
        return name if 0 < len(name) <= LONGEST_NAME and name.isprintable() else None


@dataclass(frozen=True)
class Whole:
    low: int
    high: int
    can_be_off: bool = False

    @property
    def takes(self) -> str:
        return f"a whole number from {self.low} to {self.high:,}" + ", or 0" * self.can_be_off

    def read(self, value: object) -> int | None:
        count = 0 if loose.means_none(value) else loose.whole_number(value, small=self.high < 1000)
        if count is None or self.low <= count <= self.high or (self.can_be_off and count == 0):
            return count
        return None


@dataclass(frozen=True)
class Share:
    low: float
    high: float

    @property
    def takes(self) -> str:
        return f"a share from {self.low} to {self.high}, written as 0.75 or 75%"

    def read(self, value: object) -> float | None:
        share = loose.share(value)
        return float(share) if share is not None and self.low <= float(share) <= self.high else None


@dataclass(frozen=True)
class Payout:
    can_be_off: bool = False

    @property
    def takes(self) -> str:
        return f"odds such as 3:2, with terms up to {LONGEST_ODDS}" + ", or none" * self.can_be_off

    def read(self, value: object) -> Odds | None:
        return NO_ODDS if self.can_be_off and loose.means_none(value) else parse_odds(value)


def _as_range(totals: re.Match[str]) -> str:
    return f"{totals[1] or totals[2]}-11"


class OneOf:
    def __init__(self, *choices: str) -> None:
        self.choices = choices

    @property
    def takes(self) -> str:
        return listed(self.choices)

    def read(self, value: object) -> str | int | None:
        name = "none" if loose.means_none(value) else loose.slug(value)
        run = re.sub(r"^(?:(9)\W+)?(10)\W+(?:or-|and-)?11$", _as_range, name)  # "9, 10 or 11"
        readings = (name.replace("-to-", "-"), run, parse_odds(value))  # "9 to 11", "2 to 1"
        return next((choice for choice in self.choices if choice in readings), None)


class OneOfNumbers(OneOf):
    """A choice among a few whole numbers, which it gives as numbers, and some words."""

    def read(self, value: object) -> str | int | None:
        number = loose.whole_number(value)
        return number if str(number) in self.choices else super().read(value)
