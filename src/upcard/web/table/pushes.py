"""A table's state as the text that each viewer is sent, with no piece of it made twice.

A view is the fields of a few parts, most of which many viewers share. Each part is written whole,
or as its differences from the one that a connection was last sent.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from upcard.game.chips import Chips
from upcard.game.errors import Refusal
from upcard.game.round.croupier import Progress
from upcard.language.catalogue import Language
from upcard.table.state import Table
from upcard.web.table import sent
from upcard.web.table.patches import differences
from upcard.web.table.scene import Around, Felt, Scene
from upcard.web.table.telling import Telling
from upcard.web.table.writing import written


class Shown(NamedTuple):
    """The view that a connection has."""

    own: sent.Own
    around: Around
    felt: Felt
    telling: Telling
    told: int  # how long the table's story was
    heard: int  # and how many of its lines were for this viewer


class Pushes:
    def __init__(self, table: Table, balances: Mapping[str, Chips]) -> None:
        self._scene, self._telling = Scene(table, balances), Telling(table, balances)
        # A part is known by its identity, and so is kept beside its text: an id may be used again.
        self._texts: dict[object, tuple[bytes, Any]] = {}

    @property
    def balances(self) -> Mapping[str, Chips]:
        return self._scene.balances

    def move_on(
        self, table: Table, balances: Mapping[str, Chips], steps: Sequence[Progress] = ()
    ) -> None:
        if not self._telling.goes_on_in(table):
            self._telling = Telling(table, balances)
        self._telling.move_on(table, balances, steps)
        self._scene, self._texts = Scene(table, balances, self._scene), {}

    def push(
        self,
        viewer: str,
        language: Language,
        trouble: Refusal | None = None,
        last: Shown | None = None,
        as_patch: bool = False,
    ) -> tuple[bytes, Shown]:
        """A `sent.View` for one whose `last` was this, or a `sent.Patch` of that."""
        scene, telling = self._scene, self._telling
        table, wording = scene.table, telling.wording(language)
        own = sent.own_part(table, scene.balances, viewer, language)
        around, felt = scene.around(wording.names, language, trouble), scene.felt(viewer, language)
        base = last if as_patch else None
        if base:
            members = [self._changes(base.around, around), self._changes(base.felt, felt)]
            if own != base.own:
                members.append(differences(base.own, own))
        else:
            members = [_members(own), *map(self._whole, around + felt)]

        hearer, told = viewer if viewer in scene.may_have_secrets else None, len(table.story)
        since = last.told if last and last.telling.round_number == table.rounds else 0
        if base and base.telling is telling:
            heard = base.heard
            if since < told:
                for line in telling.lines(scene.watched, hearer, wording, since, since):
                    members += b',"story.%d":' % heard, line
                    heard += 1
        else:
            lines = telling.lines(scene.watched, hearer, wording, 0, since)
            opening, heard = b"null" if since else telling.opening(), len(lines)
            members += b',"story":[', b",".join(lines), b'],"opening":', opening
        text = (b'{"type":"patch","set":{%b}}' if base else b"{%b}") % b"".join(members)[1:]
        return text, Shown(own, around, felt, telling, told, heard)

    def _whole(self, part: object) -> bytes:
        if id(part) not in self._texts:
            self._texts[id(part)] = _members(part), part
        return self._texts[id(part)][0]

    def _changes(self, old: Any, new: Any) -> bytes:
        """Of a part, or of a plain tuple of them."""
        if old is new:
            return b""
        if (found := self._texts.get(key := (id(old), id(new)))) is None:
            is_group = type(new) is tuple
            text = b"".join(map(self._changes, old, new)) if is_group else differences(old, new)
            found = self._texts[key] = text, (old, new)
        return found[0]


def _members(part: object) -> bytes:
    return b"," + written(part)[1:-1]
