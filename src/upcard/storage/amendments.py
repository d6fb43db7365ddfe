"""What one command changed in a table's snapshot, which is far less to write than a new one.

Each key is a path, such as "round.boxes.2". It holds the result and not the command, so reading it
back does not depend on how a later release would apply that.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import compress, count
from operator import getitem, is_not, itemgetter
from typing import Any, TypeVar

from upcard.storage.checksums import checked, with_checksum
from upcard.storage.round_json import ROUND_VALUES, Json, box_json, compact
from upcard.storage.snapshot import LISTS, field_json, table_of
from upcard.table.state import Table

Name = TypeVar("Name")


def _changed(names: Iterable[Name], old: Iterable[object], new: Iterable[object]) -> Iterable[Name]:
    """The names of the places at which `old` and `new` hold different objects."""
    return compress(names, map(is_not, old, new))


def _add_items(
    amendment: Json, path: str, old: Any, new: Any, write: Callable[[Any], Json]
) -> None:
    for place in (*_changed(count(), old, new), *range(len(old), len(new))):
        amendment[f"{path}.{place}"] = write(new[place])


def amendment_of(before: Table, table: Table) -> str:
    """Most commands change little of a list, the shoe or the round, so those go part by part."""
    olds, news, amendment = vars(before), vars(table), Json()
    for name in _changed(news, olds.values(), news.values()):
        old, new = olds[name], news[name]
        if name in LISTS and len(new) >= len(old):
            _add_items(amendment, name, old, new, LISTS[name])
        elif name == "shoe" and old and new and {*_changed(new._fields, old, new)} == {"dealt"}:
            amendment["shoe.dealt"] = new.dealt
        elif name == "round" and old and new and len(new.boxes) == len(old.boxes):
            _add_items(amendment, "round.boxes", old.boxes, new.boxes, box_json)
            for key in _changed(new._fields, old, new):
                if key in ROUND_VALUES:
                    amendment[f"round.{key}"] = ROUND_VALUES[key](getattr(new, key))
        else:
            amendment[name] = field_json(name, new)
    return with_checksum(compact(amendment))


def _amend(saved: Json, amendment: Json) -> None:
    if amendment["sequence"] != saved["sequence"] + 1:
        raise ValueError("an amendment is missing")
    for path, value in amendment.items():
        *outer, key = path.split(".")
        within: Any = reduce(getitem, outer, saved)
        if key.isdigit():
            within[int(key) : int(key) + 1] = [value]
        else:
            within[key] = value


def amended_table(snapshot: str, amendments: Iterable[str]) -> Table:
    saved = checked(snapshot)
    for amendment in sorted(map(checked, amendments), key=itemgetter("sequence")):
        _amend(saved, amendment)
    return table_of(saved)
