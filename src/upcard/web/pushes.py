"""A table's state as the text that each viewer is sent, with no piece of it made twice."""

import time
from collections.abc import Mapping
from dataclasses import replace

from upcard.game.chips import Chips
from upcard.game.errors import Refusal
from upcard.game.events import Event
from upcard.language.catalogue import Language
from upcard.table.ledger import may_take_stack
from upcard.table.narration import explain, narrate
from upcard.table.state import News, Table
from upcard.table.view import TableView, view_table
from upcard.web.view_json import as_text, story_json, view_json


class Pushes:
    def __init__(self, table: Table, balances: Mapping[str, Chips]) -> None:
        self._table, self.balances = table, balances
        self._views: dict[str | None, TableView] = {}
        self._bodies: dict[tuple[str | None, str], str] = {}
        self._lines: dict[str, dict[Event | News, str]] = {}  # by language

    def move_on(self, table: Table, balances: Mapping[str, Chips]) -> None:
        if table.rounds != self._table.rounds or _names(table) != _names(self._table):
            self._lines = {}
        self._table, self.balances, self._views, self._bodies = table, balances, {}, {}

    def view(self, viewer: str | None) -> TableView:
        if viewer not in self._views:
            self._views[viewer] = view_table(self._table, viewer, self.balances)
        return self._views[viewer]

    def text(self, viewer: str, language: Language, trouble: Refusal | None) -> str:
        table = self._table
        own = {
            "type": "view",
            "you": viewer,
            "may_take_stack": may_take_stack(table, self.balances, viewer),
            # Not the deadline itself, as a phone's clock may be wrong.
            "seconds_left": table.deadline and round(max(0, table.deadline - time.time()), 1),
            "trouble": trouble and explain(trouble, language),
        }
        return _merged(as_text(own), self._body(self._sees_as(viewer), language))

    def _sees_as(self, viewer: str) -> str | None:
        """Most see just what a watcher does. A mistake here could only ever show too little."""
        round = self._table.round
        if round is None or self._table.find(viewer) is None:
            return None
        return viewer if viewer == round.asked or round.rules.deal != "face-up" else None

    def _body(self, viewer: str | None, language: Language) -> str:
        key = viewer, language.code
        if key not in self._bodies:
            view = self.view(viewer)
            story = f'{{"story":[{",".join(self._story(view, language))}]}}'
            self._bodies[key] = _merged(as_text(view_json(view, language)), story)
        return self._bodies[key]

    def _story(self, view: TableView, language: Language) -> list[str]:
        lines = self._lines.setdefault(language.code, {})
        if new := tuple(told for told in view.story if told not in lines):
            worded = story_json(narrate(replace(view, story=new), language))
            lines.update(zip(new, map(as_text, worded), strict=True))
        return [lines[told] for told in view.story]


def _names(table: Table) -> list[tuple[str, str]]:
    return [(player.id, player.name) for player in table.players]


def _merged(first: str, second: str) -> str:
    """One JSON object with the keys of two."""
    return f"{first[:-1]},{second[1:]}"
