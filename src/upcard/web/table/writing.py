"""The JSON that `wire` gives for a type, from a function that is compiled for that type.

Pydantic calls back into Python for each record and each sum of chips, which takes five times as
long. The source here is made of names from our own types alone, as a dataclass's `__init__` is.
"""

from collections.abc import Callable
from enum import Enum
from functools import cache, lru_cache
from json.encoder import encode_basestring
from operator import attrgetter
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from upcard.game.cards import Card
from upcard.game.chips import Chips
from upcard.game.moves import Move
from upcard.game.round.view import BoxView, CardsView
from upcard.web.plumbing import wire
from upcard.web.plumbing.wire import Kind

_origin: Callable[[Kind], Kind] = get_origin
_NAMES: dict[str, Any] = {}  # all that the compiled functions call


def named(function: Callable[..., object]) -> str:
    name = f"call_{len(_NAMES)}"
    _NAMES[name] = function
    return name


def compiled(arguments: str, lines: list[str]) -> Callable[..., Any]:
    made: dict[str, Callable[..., Any]] = {}
    exec("\n    ".join([f"def function({arguments}):", *lines]), _NAMES, made)
    return made["function"]


def optional(kind: Kind) -> Kind | None:
    """What a type is when it is not None, if it may be."""
    inner = get_args(kind)
    return inner[0] if inner[1:] == (NoneType,) else None


def item_of(kind: Kind) -> Kind | None:
    """The type of a list's items, if it is a list."""
    inner = get_args(kind)
    return inner[0] if _origin(kind) is list or inner[1:] == (...,) else None


def fields_of(kind: type, record: str) -> list[tuple[str, Kind, str]]:
    """Each key that a record sends, with its type and the source that gets its value."""
    return [
        (key, hint, f"{record}.{key}" if type(read) is attrgetter else f"{named(read)}({record})")
        for key, (read, hint) in wire.sent_fields(kind).items()
    ]


def _recurs(kind: Kind) -> bool:
    """Whether the same few values come again and again."""
    is_enum = isinstance(kind, type) and issubclass(kind, Enum)
    is_few = _origin(kind) is tuple and item_of(kind) in (int, Move)
    return is_enum or is_few or kind in (int, bool, Chips, Card) or _origin(kind) is Literal


def json_of(kind: Kind, value: str) -> str:
    """The source, to stand in an f-string, for the JSON of a value."""
    if kind is int:
        return value
    if kind is bool:
        return f'"true" if {value} else "false"'
    if present := optional(kind):
        return f'"null" if {value} is None else {json_of(present, value)}'
    if (item := item_of(kind)) and not _recurs(kind):
        items = f'",".join(map({named(writer(item))}, {value}))'
        return f'"[" + {items} + "]" if {value} else "[]"'
    return f"{named(writer(kind))}({value})"


@cache
def writer(kind: Kind) -> Callable[[Any], str]:
    if kind is str:
        return encode_basestring
    if _recurs(optional(kind) or kind):
        return lru_cache(maxsize=4096)(wire.writer(kind))
    if _origin(kind) is dict and get_args(kind)[0] is str:
        member = f"{{{json_of(str, 'key')}}}:{{{json_of(get_args(kind)[1], 'it')}}}"
        members = f"[f'''{member}''' for key, it in value.items()]"
        return compiled("value", [f"return '{{' + ','.join({members}) + '}}'"])
    if not wire.is_record(kind):
        return wire.writer(kind)
    fields = (f'"{key}":{{{json_of(hint, it)}}}' for key, hint, it in fields_of(kind, "value"))
    write = compiled("value", ["return f'''{{" + ",".join(fields) + "}}'''"])
    return _remembering(write) if kind in (BoxView, CardsView) else write


def _remembering(write: Callable[[Any], str]) -> Callable[[Any], str]:
    """For what is written twice in a row: in a line's change, and then on the felt."""
    latest: dict[int, tuple[str, object]] = {}  # each value is kept, as an id may be used again

    def remembering(value: object) -> str:
        if (found := latest.get(id(value))) is None:
            if len(latest) > 64:
                latest.clear()
            found = latest[id(value)] = write(value), value
        return found[0]

    return remembering


def written(value: object) -> bytes:
    kind: Kind = type(value)
    return writer(kind)(value).encode()
