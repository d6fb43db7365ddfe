"""One round's story as JSON, with what each line changed on the felt for whoever hears it."""

from collections.abc import Mapping, Sequence

from upcard.game.chips import Chips
from upcard.game.round.croupier import Progress
from upcard.game.round.view import RoundView, may_hear
from upcard.language.catalogue import Language
from upcard.table.playback import Act, Playback
from upcard.table.state import News, Table
from upcard.web.table.wording import NO_CHANGE, Outline, Wording, outline_of
from upcard.web.table.writing import written


class Telling:
    """It lasts for as long as its lines stand: until the next deal, or a change of name."""

    def __init__(self, table: Table, balances: Mapping[str, Chips]) -> None:
        self._table, self._balances = table, balances
        self.round_number = table.rounds
        self._playback = Playback(table) if table.round else None
        self._outlines: list[Outline] = []
        self._wordings: dict[str, Wording] = {}  # by language
        self._forget()

    def _forget(self) -> None:
        """These hold players' chips, which are worked back from what they have now."""
        self._acts: dict[int, list[tuple[Act | None, bytes]]] = {}
        self._heard: dict[tuple[str | None, int, int], list[tuple[int, bytes]]] = {}
        self._opening = b""

    def goes_on_in(self, table: Table) -> bool:
        old = self._table
        return (
            table.rounds == old.rounds
            and (table.round is None) == (old.round is None)
            and (table.story is old.story or table.story[: len(old.story)] == old.story)
            and (table.players is old.players or _names(table) == _names(old))
        )

    def move_on(
        self, table: Table, balances: Mapping[str, Chips], steps: Sequence[Progress]
    ) -> None:
        self._table, self._balances = table, balances
        self._forget()
        if steps and self._playback:
            self._playback.follow(table, steps)

    def opening(self) -> bytes:
        """It has no cards, and so is the same for all."""
        if self._playback and not self._opening:
            opening = self._playback.opening(self._table, self._balances)
            self._opening = written(opening.seen_by(None))
        return self._opening or b"null"

    def wording(self, language: Language) -> Wording:
        if (wording := self._wordings.get(language.code)) is None:
            wording = self._wordings[language.code] = Wording(self._table, language)
        return wording

    def lines(
        self, felt: RoundView | None, hearer: str | None, wording: Wording, start: int, since: int
    ) -> list[bytes]:
        """Those that someone may hear, from `start` on. From `since` on they have their changes.

        `felt` is what a watcher sees of the round.
        """
        story = self._table.story
        for told in story[len(self._outlines) :]:
            self._outlines.append(outline_of(told, felt, self._table.rules))
        if len(worded := wording.lines) < len(story):
            wording.catch_up(self._table, felt, self._outlines)
        if (key := (hearer, start, since)) not in self._heard:
            self._heard[key] = self._endings(*key)
        return [worded[place] + ending for place, ending in self._heard[key]]

    def _endings(self, hearer: str | None, start: int, since: int) -> list[tuple[int, bytes]]:
        """The place of each line that they may hear, and how it ends for them."""
        table, endings = self._table, []
        if since not in self._acts:
            acts = self._playback.acts(table, since, self._balances) if self._playback else ()
            self._acts[since] = [(act, _ending(act, None)) for act in acts]
        acted = self._acts[since]
        for place, told in enumerate(table.story[start:], start):
            if isinstance(told, News):
                endings.append((place, NO_CHANGE))
            elif table.round and may_hear(table.round, told, hearer):
                act, ending = acted[place - since] if place >= since else (None, NO_CHANGE)
                if act and hearer and act.has_secret_of(hearer):
                    ending = _ending(act, hearer)
                endings.append((place, ending))
        return endings


def _ending(act: Act | None, viewer: str | None) -> bytes:
    return written(act.seen_by(viewer)) + b"}" if act else NO_CHANGE


def _names(table: Table) -> list[tuple[str, str]]:
    return [(player.id, player.name) for player in table.players]
