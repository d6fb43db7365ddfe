"""The index plays that a counter will not make: a row, a cell or a kind, as people name them."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from upcard.game import loose
from upcard.game.errors import BadInput, quoted
from upcard.game.moves import MOVE_WORDS, Move
from upcard.strategy.chart import NO_UPCARD, Row, Up
from upcard.strategy.indices import IndexedMove, Indices
from upcard.strategy.readers.chart_labels import Label, read_label, totals_of
from upcard.strategy.readers.index_text import AGAINST, LONGEST_PLAY
from upcard.strategy.upcards import upcards_in

MOST_NAMES = 100

_EXAMPLES = 'Name a row, a cell or a kind, such as "pair T", "16 vs T" or "soft doubles".'
_MOVES = MOVE_WORDS | {
    **dict.fromkeys(["doubles", "doubling", "double downs", "doubling down"], Move.DOUBLE),
    **dict.fromkeys(["surrenders", "surrendering"], Move.SURRENDER),
    "splitting": Move.SPLIT,
    "standing": Move.STAND,
    "hitting": Move.HIT,
    "insuring": Move.INSURE,
}
_MOVE = re.compile(rf"(?<![a-zæøå])({'|'.join(sorted(_MOVES, key=len, reverse=True))})(?![a-zæøå])")
_INDEX = re.compile(r" (at or above|below) -?\d+$")  # of a play that was pasted whole
_FILLER = re.compile(r"\b(all|on|with|the|plays?|ind(ex|ices)|deviations?)\b|[:\"]")


class _Named(NamedTuple):
    """What is not said does not narrow it."""

    moves: set[Move]
    hands: Label
    ups: tuple[Up, ...]

    def covers(self, choice: IndexedMove) -> bool:
        row, up, move = choice
        if (self.moves and move not in self.moves) or (self.ups and up not in self.ups):
            return False
        return self.hands == Label() or (row is not None and self._covers_row(row))

    def _covers_row(self, row: Row) -> bool:
        hands = self.hands
        if hands.staked not in (None, row.staked) or (hands.cards and row.cards not in hands.cards):
            return False
        return row.plain in _rows_of(hands) if hands.spans else hands.kind in (None, row.kind)


@lru_cache(maxsize=1)
def _rows_of(hands: Label) -> frozenset[Row]:
    return frozenset(row.plain for span in hands.spans for row in hands.rows(span))


def left_out(names: Iterable[str], choices: Collection[IndexedMove]) -> set[IndexedMove]:
    """Those of a table's choices that are named. A name that covers none is refused."""
    found: set[IndexedMove] = set()
    for name in names:
        if not (covered := _covered(name, choices)):
            raise BadInput(f"without: {quoted(name)} names no play at this table. {_EXAMPLES}")
        found |= covered
    return found


def plays_without(indices: Indices, names: Collection[str]) -> Indices:
    """Here a name may cover nothing, since the plays may have been found without it."""
    if len(names) > MOST_NAMES:
        raise BadInput(f"without has more names than the limit of {MOST_NAMES}.")
    choices = [play.choice for play in indices]
    named = {choice for name in names for choice in _covered(name, choices)}
    return replace(indices, plays=tuple(play for play in indices if play.choice not in named))


def _covered(name: str, choices: Collection[IndexedMove]) -> set[IndexedMove]:
    if not (named := _read(name)):
        raise BadInput(f"without: {quoted(name)} names no index play. {_EXAMPLES}")
    return set(filter(named.covers, choices))


def _read(name: str) -> _Named | None:
    if len(name) > LONGEST_PLAY:
        return None
    text = _FILLER.sub(" ", _INDEX.sub("", loose.plain(name)))
    # An index for standing is the one for hitting.
    moves = {Move.STAND if _MOVES[it] is Move.HIT else _MOVES[it] for it in _MOVE.findall(text)}
    hand, *against = (part.strip(" ,") for part in AGAINST.split(_MOVE.sub(" ", text)))
    hands = Label() if hand in ("", "and", "or") else read_label(hand)
    ups = _columns(against[0]) if len(against) == 1 else ()
    if hands is None or hands.question or (against and not ups):
        return None
    if hands != Label() and len(moves) > 1:  # which of them is for this hand?
        return None
    if moves == {Move.SPLIT}:
        hands = hands.under(Label(kind="pair"))
    return _Named(moves, hands, ups) if moves or ups or hands != Label() else None


def _columns(text: str) -> tuple[Up, ...]:
    """Where both the dealer's cards show, a number is a total."""
    cards = re.sub(r" ?\b(and|or)\b ?", ",", re.sub(r"^(an?|dealer'?s?) ", "", text))
    return (NO_UPCARD,) if text == "any" else (*upcards_in(cards), *totals_of(text))
