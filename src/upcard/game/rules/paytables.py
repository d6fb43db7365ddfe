"""The `side_bets` rule: reading the paytables of built-in bets, and anyone's own bets."""

from collections.abc import Iterable, Mapping
from typing import cast, get_args

from upcard.game import loose
from upcard.game.chips import parse_odds
from upcard.game.errors import BadInput, each_once, quoted, unknown, within
from upcard.game.rules.frozen import FrozenMap
from upcard.game.rules.options import Name, OneOf
from upcard.game.rules.side_bets import USUAL_PAYTABLES, Paytable, WrittenBet
from upcard.game.rules.written_lines import HIGHEST_PAY, SideCards, read_lines

MOST_SIDE_BETS = 16
_OTHER_SPELLINGS = {"colored": "coloured", "perfect": "suited", "7_7_7": "777", "8": "8+"}
_CARDS = OneOf(*get_args(SideCards))


def _squeezed(name: object) -> str:
    return loose.slug(name).replace("-", "")


def _among(word: object, names: Iterable[str]) -> str | None:
    return next((name for name in names if _squeezed(name) == _squeezed(word)), None)


def side_bet_name(word: object, own: Iterable[str] = ()) -> str:
    """The side bet meant by "Perfect Pairs", "hot3" or "21 + 3": a built-in one, or an `own`."""
    names = dict.fromkeys([*USUAL_PAYTABLES, *own])
    if name := _among(word, names):
        return name
    raise unknown("side bet", word, names)


def own_bet_name(word: object, own: Iterable[str] = ()) -> str:
    """The name for a bet with lines of its own: one that is in use, or else as it was typed."""
    name = _among(word, [*USUAL_PAYTABLES, *own]) or Name().read(word)
    # A stake is given as NAME=CHIPS, and insurance lies among the side bets.
    if not name or "=" in name or _squeezed(name) in ("", "insurance"):
        raise BadInput(
            f"A side bet takes {Name.takes}, without = and other than insurance, "
            f"not {quoted(word)}."
        )
    return name


def line_name(bet: str, word: object) -> str:
    """The line of a bet's paytable that a word means."""
    line = loose.key(word).removeprefix("bust_")
    line = _OTHER_SPELLINGS.get(line, line)
    if line not in USUAL_PAYTABLES[bet]:
        raise unknown(f"line of side_bets.{bet}", word, USUAL_PAYTABLES[bet])
    return line


def _read_pay(bet: str, line: str, value: object) -> float:
    pay = loose.number(value)
    if pay is None and (odds := parse_odds(value)):
        pay = odds.ratio
    if pay is None or not 0 <= pay <= HIGHEST_PAY or (pay * 100).denominator != 1:
        raise BadInput(
            f"side_bets.{bet}.{line} takes what one chip wins, from 0 to {HIGHEST_PAY:,} "
            f"with at most two decimals, not {quoted(value)}."
        )
    return int(pay) if pay.denominator == 1 else float(pay)


def _read_paytable(bet: str, table: object) -> Paytable:
    """A paytable as written: a line that is left out, or pays 0, is not on it."""
    if loose.yes_or_no(table) or (isinstance(table, Mapping) and not table):
        return FrozenMap(USUAL_PAYTABLES[bet])
    if not isinstance(table, Mapping):
        raise BadInput(f"side_bets.{bet} takes a table of line = pay, not {quoted(table)}.")
    pays: dict[str, float] = {}
    for word, value in table.items():
        line = line_name(bet, word)
        pay = _read_pay(bet, line, value)
        if pays.setdefault(line, pay) != pay:
            raise BadInput(f"side_bets.{bet}.{line} is given twice, with different pays.")
    if not any(pays.values()):
        raise BadInput(f"side_bets.{bet} has no line that pays.")
    return FrozenMap({line: pays[line] for line in USUAL_PAYTABLES[bet] if pays.get(line)})


def _has_own_lines(table: object) -> bool:
    return isinstance(table, Mapping) and any(loose.key(key) in ("cards", "lines") for key in table)


def _read_own_bet(bet: str, table: Mapping[str, object]) -> WrittenBet:
    owner = f"side_bets.{bet}"
    with within(owner):
        given = each_once((loose.key(word), value) for word, value in table.items())
        for key in given.keys() - {"cards", "lines"}:
            raise unknown("key", key, ("cards", "lines"))
    if not (cards := _CARDS.read(given.get("cards", ""))):
        written = f"not {quoted(given['cards'])}" if "cards" in given else "and is missing"
        raise BadInput(f"{owner}.cards takes {_CARDS.takes}, {written}.")
    if not (lines := read_lines(owner, given.get("lines"), cast(SideCards, cards))):
        raise BadInput(f'{owner}.lines takes a list such as [{{ ranks = "77", pays = 20 }}].')
    return FrozenMap({"cards": cards, "lines": lines})


class Paytables:
    """The kind of the `side_bets` rule. A bare name stands for the bet's usual paytable."""

    takes = "a table of side bet to paytable, a list of side bets, or none"

    def read(self, value: object) -> Mapping[str, WrittenBet] | None:
        if not isinstance(value, Mapping | list | tuple) and loose.means_none(value):
            return FrozenMap({})
        if isinstance(value, str):
            value = [name for name in value.split(",") if name.strip()]
        if isinstance(value, list | tuple):
            value = dict.fromkeys(map(str, value), True)
        if not isinstance(value, Mapping):
            return None
        bets: dict[str, WrittenBet] = {}
        for word, written in value.items():
            if _has_own_lines(written):
                name = own_bet_name(word, bets)
                bet = _read_own_bet(name, written)
            else:
                name = side_bet_name(word)
                if loose.means_none(written):
                    continue
                bet = _read_paytable(name, written)
            if bets.setdefault(name, bet) != bet:
                raise BadInput(f"side_bets.{name} is given twice, with different paytables.")
            if len(bets) > MOST_SIDE_BETS:
                raise BadInput(f"side_bets has too many bets: the most is {MOST_SIDE_BETS}.")
        # In one order however they were written, since that does not make another table.
        return FrozenMap(
            {name: bets[name] for name in (*USUAL_PAYTABLES, *sorted(bets)) if name in bets}
        )


USUAL_SIDE_BETS: Mapping[str, WrittenBet] = FrozenMap(
    {bet: FrozenMap(USUAL_PAYTABLES[bet]) for bet in ("perfect-pairs", "21+3", "hot-3", "bust-it")}
)
"""Those of `classic`."""
