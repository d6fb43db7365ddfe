"""Which line of its paytable a side bet wins. Paytables are data; see `paytables`."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from upcard.game.cards import RANKS, Card, total_of

Paytable = Mapping[str, float]  # line to what it pays for each chip staked

BUST_IT = "bust-it"

# Every line that there is, best first, with what it usually pays.
USUAL_PAYTABLES: Mapping[str, Paytable] = {
    "perfect-pairs": {"suited": 25, "coloured": 12, "mixed": 6},
    "21+3": {"suited_trips": 100, "straight_flush": 40, "trips": 30, "straight": 10, "flush": 5},
    "hot-3": {"777": 100, "suited_21": 20, "21": 4, "20": 2, "19": 1},
    BUST_IT: {"8+": 250, "7": 100, "6": 50, "5": 9, "4": 2, "3": 1},
}

_STRAIGHTS = [set((RANKS + "A")[low : low + 3]) for low in range(12)]


def _perfect_pairs(first: Card, second: Card, _upcard: Card) -> Iterator[str]:
    if first.rank == second.rank:
        if first.suit == second.suit:
            yield "suited"
        if first.is_red == second.is_red:
            yield "coloured"
        yield "mixed"


def _poker_hand(*cards: Card) -> Iterator[str]:
    ranks = {card.rank for card in cards}
    flush = len({card.suit for card in cards}) == 1
    if len(ranks) == 1:
        yield from ("suited_trips", "trips") if flush else ("trips",)
    if ranks in _STRAIGHTS:
        yield from ("straight_flush", "straight") if flush else ("straight",)
    if flush:
        yield "flush"


def _hot_3(*cards: Card) -> Iterator[str]:
    total, _ = total_of(cards)
    if all(card.value == 7 for card in cards):
        yield "777"
    if total == 21 and len({card.suit for card in cards}) == 1:
        yield "suited_21"
    yield str(total)


_LINES_MADE: Mapping[str, Callable[[Card, Card, Card], Iterator[str]]] = {
    "perfect-pairs": _perfect_pairs,
    "21+3": _poker_hand,
    "hot-3": _hot_3,
}


def first_cards_line(
    name: str, paytable: Paytable, first: Card, second: Card, upcard: Card
) -> str | None:
    """The best line on the paytable that a box's first cards make, for any bet but Bust It."""
    return next(
        (line for line in _LINES_MADE[name](first, second, upcard) if line in paytable), None
    )


def bust_it_line(paytable: Paytable, cards: int) -> str | None:
    """The line for a dealer who bust with this many cards."""
    line = "8+" if cards >= 8 else str(cards)
    return line if line in paytable else None


def line_ratio(paytable: Paytable, line: str) -> Fraction:
    """A line's net odds, exactly."""
    return Fraction(str(paytable[line]))
