"""A story's lines as JSON, each cut off before its change. All who share a language share them."""

from collections.abc import Sequence
from functools import lru_cache

from upcard.game.moves import Move
from upcard.game.round.events import Event
from upcard.game.round.view import RoundView
from upcard.game.rules import Rules
from upcard.language.catalogue import Language
from upcard.table import narration
from upcard.table.narration import Deed, Line, Place
from upcard.table.state import News, Table
from upcard.web.table.writing import written

NO_CHANGE = b"null}"  # how a line ends, as its change is its last field

Deeds = list[tuple[Place, Deed] | None]  # None for a line that is rare enough to be worded afresh


def _cut_off(line: Line) -> bytes:
    return written(line).removesuffix(NO_CHANGE)


@lru_cache(maxsize=8192)  # all of a server's tables tell of the same few things
def _around_who(deed: Deed, code: str, rules: Rules) -> list[bytes]:
    """A line's JSON before the name in it, and after. No name holds a NUL."""
    return _cut_off(narration.deed_line("\0", deed, Language(code), rules)).split(rb"\u0000", 1)


def deeds_of(story: Sequence[Event | News], felt: RoundView | None) -> Deeds:
    """What every language needs to know of each line."""
    return [
        narration.who_and_what(told, felt)
        if felt and isinstance(told, Event) and told.code != Move.OPEN
        else None
        for told in story
    ]


class Wording:
    """One round's lines in one language."""

    def __init__(self, table: Table, language: Language) -> None:
        self._names = {player.id: narration.name_of(player, language) for player in table.players}
        self.names = tuple(self._names.values())
        self.lines: list[bytes] = []
        self._language, self._rules = language, table.rules
        self._labels: dict[Place, bytes] = {}

    def catch_up(self, table: Table, felt: RoundView | None, deeds: Deeds) -> None:
        lines, labels, code = self.lines, self._labels, self._language.code
        for found in deeds[len(lines) :]:
            if found and felt:
                place, deed = found
                who = labels.get(place) or self._label(felt, place)
                lines.append(who.join(_around_who(deed, code, self._rules)))
            else:
                lines.append(_cut_off(self._afresh(table.story[len(lines)], felt)))

    def _label(self, felt: RoundView, place: Place) -> bytes:
        label = narration.hand_label(felt, *place, self._names, self._language)
        self._labels[place] = written(label)[1:-1]
        return self._labels[place]

    def _afresh(self, told: Event | News, felt: RoundView | None) -> Line:
        if isinstance(told, News):
            return narration.news_line(told, self._names, self._language)
        assert felt is not None
        return narration.event_line(told, felt, self._names, self._language, self._rules)
