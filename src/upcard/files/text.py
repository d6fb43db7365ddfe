"""Text from a user's file, whatever its encoding and line ends."""

import codecs
from itertools import pairwise
from pathlib import Path

from upcard.files.paths import expanded
from upcard.game.errors import BadInput

LARGEST_FILE = 1_000_000  # bytes

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark begins the same way
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Å, å and the dash of a range as Excel saves them on a Mac. On Windows they are Œ, Ð or nothing.
_MAC_BYTES = b"\x81\x8c\xd0"


def read_bytes(path: Path | str) -> bytes:
    """A file's bytes. No more than the limit is ever read, so an endless stream is refused too."""
    try:
        with expanded(path).open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise BadInput(f"{path} is larger than the limit of 1 MB.")
    return data


def _encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Without a mark, UTF-16 shows itself by the zero half of each Latin character.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 8:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    # Older Windows: Chinese text is mostly runs of high bytes; Western accents stand alone.
    high = [byte > 127 for byte in data]
    in_runs = sum(this and after for this, after in pairwise(high))
    western = "mac_roman" if any(byte in data for byte in _MAC_BYTES) else "cp1252"
    return ("utf-8", "gb18030", western) if in_runs * 3 > sum(high) else ("utf-8", western)


def decode(data: bytes, name: str) -> str:
    """The text of a file called `name`, with plain line ends and no byte-order mark."""
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    raise BadInput(f"{name} is not a text file. Save it as UTF-8.")


def read_text(path: Path | str) -> str:
    """The text of a file of at most 1 MB."""
    return decode(read_bytes(path), str(path))
