"""A story's lines as JSON, each cut off before its change. All who share a language share them."""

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

# The blanks in the JSON of a `deed_line`: a NUL for the name, which comes first, and no box.
_WHO, _WHERE = rb"\u0000", b'"box":null,"hand":0'


def _cut_off(line: Line) -> bytes:
    return written(line).removesuffix(NO_CHANGE)


class Forms(dict[str, bytes]):
    """A deed's line in each language, with blanks for who and where."""

    def __init__(self, deed: Deed, rules: Rules) -> None:
        self._deed, self._rules = deed, rules

    def __missing__(self, code: str) -> bytes:
        line = _cut_off(narration.deed_line("\0", self._deed, Language(code), self._rules))
        self[code] = line.replace(b"%", b"%%").replace(_WHO, b"%b", 1).replace(_WHERE, b"%b")
        return self[code]


_forms = lru_cache(maxsize=4096)(Forms)  # all of a server's tables tell of the same few things

# A line's forms, whose it is, and its box and hand as JSON. None for a rare line, worded afresh.
Outline = tuple[Forms, Place, bytes] | None


def outline_of(told: Event | News, felt: RoundView | None, rules: Rules) -> Outline:
    """What every language needs to know of a line."""
    if not felt or isinstance(told, News) or told.code == Move.OPEN:
        return None
    who, deed = narration.who_and_what(told, felt)
    where = _WHERE if told.box is None else b'"box":%d,"hand":%d' % (told.box, told.hand)
    return _forms(deed, rules), who, where


class Wording:
    """One round's lines in one language."""

    def __init__(self, table: Table, language: Language) -> None:
        self._names = {player.id: narration.name_of(player, language) for player in table.players}
        self.names = tuple(self._names.values())
        self.lines: list[bytes] = []
        self._language, self._rules = language, table.rules
        self._labels: dict[Place, bytes] = {}

    def catch_up(self, table: Table, felt: RoundView | None, outlines: list[Outline]) -> None:
        lines, labels, code = self.lines, self._labels, self._language.code
        for outline in outlines[len(lines) :]:
            if outline and felt:
                forms, who, where = outline
                lines.append(forms[code] % (labels.get(who) or self._label(felt, who), where))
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
