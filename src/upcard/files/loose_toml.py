"""TOML as people type it: with quotes left out or curled, or with a colon for the equals sign."""

import json
import re
import tomllib
from typing import Any

from upcard.game.errors import BadInput, quoted

MOST_MENDED = 2_000  # lines; nobody types more, and mending them is slow

_STRAIGHTENED = str.maketrans("“”„‘’\u00a0\u3000＝", '"""\'\'  =', "\u200b\x1a")
_SETTING = re.compile(r"([^=:#\[\]{}]+)[=:](.*)")
_HEADER = re.compile(r"\[([^\[\]#]+)\]\s*(#.*)?")


def _load(text: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return None


def _text(words: str) -> str:
    return json.dumps(words.strip().strip("\"'"), ensure_ascii=False)


def _mend_key(key: str) -> str:
    return ".".join(map(_text, key.split(".")))


def _mend_value(value: str) -> str:
    if _load(f"value = {value}") is not None:
        return value
    value = value.partition("#")[0].strip().rstrip(",;")
    if value.startswith("{") and value.endswith("}"):
        return "{" + ", ".join(_mend_line(part) for part in value[1:-1].split(",")) + "}"
    if value.startswith("[") and value.endswith("]"):
        return "[" + ", ".join(map(_text, value[1:-1].split(","))) + "]"
    return value if value.startswith(("[", "{")) or not value else _text(value)


def _mend_line(line: str) -> str:
    line = line.strip()
    if line.startswith((";", "//", "```")):
        return ""
    if _load(f"items = [{line}\n]") is not None and line.startswith(("'", '"')):
        return line  # the items of a list that runs over several lines
    if header := _HEADER.fullmatch(line):
        return f"[{_mend_key(header[1])}]"
    if setting := _SETTING.fullmatch(line):
        return f"{_mend_key(setting[1])} = {_mend_value(setting[2])}"
    return line


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """The keys and values in the text of a file called `name`. Unquoted values stay text."""
    if (strict := _load(text)) is not None:
        return strict
    lines = text.translate(_STRAIGHTENED).split("\n")
    if len(lines) > MOST_MENDED:
        raise BadInput(f"{name} is not valid TOML, and has over {MOST_MENDED:,} lines.")
    try:
        return tomllib.loads("\n".join(map(_mend_line, lines)))
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else len(lines)
        twice = "overwrite" in str(error) or "twice" in str(error)
        cause = "sets a key a second time" if twice else "is not of the form key = value"
        raise BadInput(f"{name}, line {number}: {quoted(lines[number - 1])} {cause}.") from None
