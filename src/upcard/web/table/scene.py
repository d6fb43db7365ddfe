"""A table at one moment, as the parts of its views. Each is built once, for all who share it."""

from collections.abc import Mapping

from upcard.game.chips import Chips
from upcard.game.errors import Refusal
from upcard.game.round.view import RoundView, watch_round
from upcard.language.catalogue import Language
from upcard.storage import clock
from upcard.table.state import Table
from upcard.table.view import TableView, view_around, view_felt
from upcard.web.table import sent

Around = tuple[TableView, sent.Players, sent.Notice]
Felt = tuple[sent.OnFelt, sent.Asked]


class Scene:
    def __init__(
        self, table: Table, balances: Mapping[str, Chips], before: "Scene | None" = None
    ) -> None:
        self.table, self.balances = table, balances
        self._view: TableView | None = None
        self._arounds: dict[object, Around] = {}
        self._felts: dict[object, Felt] = {}
        self._watched: RoundView | None = None
        round = table.round
        # A finished round looks the same for as long as people bet on the next.
        if before and round is before.table.round and not table.in_play:
            self._felts, self._watched = before._felts, before._watched
        # All but these and the one who is asked share a watcher's view, which cannot show too much.
        self.may_have_secrets: list[str] = []
        if round and round.rules.deal != "face-up":
            self.may_have_secrets = [player.id for player in table.players]
        self._asked = round and round.asked

    @property
    def watched(self) -> RoundView | None:
        """What a watcher sees of the round."""
        if self._watched is None and self.table.round:
            self._watched = watch_round(self.table.round)
        return self._watched

    def felt(self, viewer: str, language: Language) -> Felt:
        seer = viewer if viewer == self._asked or viewer in self.may_have_secrets else None
        key = seer and (seer, language.code)  # a watcher is asked nothing, so theirs has no words
        if felt := self._felts.get(key):
            return felt
        round = self.watched
        if seer:
            round = view_felt(self.table, seer, self.balances, round)
        felt = self._felts[key] = (
            sent.OnFelt(round),
            sent.asked_in(self.table.rules, round, language),
        )
        return felt

    def around(self, names: tuple[str, ...], language: Language, trouble: Refusal | None) -> Around:
        """All but the felt and the story, for those who know the players by these names."""
        table = self.table
        tenths = table.deadline and int(10 * clock.now())  # the seconds left change with the clock
        key = names, trouble and (trouble, language), tenths
        if around := self._arounds.get(key):
            return around
        view = self._view = self._view or view_around(table, None, self.balances)
        players, notice = sent.named_players(view, names), sent.notice(table, trouble, language)
        around = self._arounds[key] = view, players, notice
        return around
