"""Lines of cells from a table that somebody saved: CSV and its kin, Markdown or a workbook."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from upcard.files.text import LARGEST_FILE, decode, read_bytes
from upcard.game.errors import BadInput

MOST_LINES = 5_000
MOST_CELLS = 50_000
LONGEST_CELL = 500  # characters

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEPARATORS = "\t;|,"  # of two that part a line equally, the first is the likelier
_SEPARATOR_NOTE = re.compile(r'\A\s*"?sep=([^"\n])"?[ \t]*$', re.IGNORECASE | re.MULTILINE)
# Any other sign shows itself as the separator by standing between the upcards of a header.
_RARE_SEPARATOR = re.compile(
    r'\b2[" ]*([^\w" ])' + r'[" ]*\1'.join(rf'[" ]*{n}' for n in "3456789")
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\x1a"
_PLAIN = str.maketrans("‐‑‒–—−“”„‘’│┃║", '------"""\'\'|||', _INVISIBLE)
_MARKUP = re.compile(r"\*\*|__|`|</?[a-z]+(?: [^<>]*)?/?>|&nbsp;", re.IGNORECASE)
_RULED_LINE = re.compile(r"[-=+:_~\s\u2500-\u257f]*")
_MARKDOWN_RULE = re.compile(r"(?=[ :|]*-)(?=[^|]*\|)[-:| ]+")
_TWO_CARDS = re.compile(r"\b(?:a,\w\w?|\w\w?,a|(\w\w?),\1)\b", re.IGNORECASE)


class Line(NamedTuple):
    """One line of a table. Blank cells keep their places, except at the end."""

    number: int
    cells: tuple[str, ...]
    sheet: str = ""
    spaced: bool = False
    """Parted by spaces: a blank cell has left no trace, and "Soft 18" is two cells."""

    @property
    def place(self) -> str:
        """Where a person finds this line."""
        return f"sheet {self.sheet!r}, row {self.number}" if self.sheet else f"line {self.number}"


def _plain(text: str) -> str:
    """Text without colour codes, and with full-width, curled and invisible characters undone."""
    return unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", text)).translate(_PLAIN)


def _separator(lines: Iterable[str]) -> str:
    """What parts the cells of most lines: a header's own sign, one of `_SEPARATORS`, or a space."""
    votes: Counter[str] = Counter()
    for line in lines:
        if _MARKDOWN_RULE.fullmatch(line):  # however much prose stands around the table
            return "|"
        if not any(map(line.count, _SEPARATORS)) and (rare := _RARE_SEPARATOR.search(line)):
            return rare[1]
        line = re.sub(r'"[^"]*"', "text", line)
        best = max(_SEPARATORS, key=line.count)
        count = line.count(best)
        spaces = sum(len(cell.split()[1:]) for cell in line.split(best))
        # The commas in "A,7 S D D D D S S H H H" and in a sentence part no cells.
        if spaces > 2 * count or (count == 1 and best == "," and _TWO_CARDS.search(line)):
            best, count = " ", sum(len(word) <= 2 for word in line.split()) + 1
        votes[best] += min(count, 10) ** 2  # so that rows outweigh titles and notes
    return max(_SEPARATORS + " ", key=votes.__getitem__)


def _split(lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
    if separator == " ":
        return [(number, line.split()) for number, line in enumerate(lines, 1)]
    if separator == "|":
        lines = [line.strip().removeprefix("|") for line in lines]

    def parse(lines: Iterable[str], strict: bool) -> Iterator[tuple[int, list[str]]]:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        return ((reader.line_num, cells) for cells in reader)

    try:
        return list(parse((line + "\n" for line in lines), strict=True))
    except csv.Error:  # a stray quote mark, which must not swallow the lines after it
        return [(n, cells) for n, line in enumerate(lines, 1) for _, cells in parse([line], False)]


def _lines(rows: Iterable[tuple[int, list[str]]], sheet: str, name: str) -> Iterator[Line]:
    for number, raw in rows:
        while raw and not raw[-1].strip():
            raw.pop()
        line = Line(number, (), sheet)
        if any(len(cell.strip()) > LONGEST_CELL for cell in raw):
            raise BadInput(f"{name}, {line.place}: a cell has over {LONGEST_CELL} characters.")
        cells = tuple(" ".join(_MARKUP.sub(" ", _plain(cell)).split()).strip('"') for cell in raw)
        if not _RULED_LINE.fullmatch("".join(cells)):
            yield line._replace(cells=cells)


def _text_lines(text: str, sheet: str, name: str) -> Iterator[Line]:
    note = _SEPARATOR_NOTE.search(text)  # Excel's own way to name the separator
    lines = _plain(_SEPARATOR_NOTE.sub("", text)).rstrip().splitlines()
    if len(lines) > MOST_LINES:
        raise BadInput(f"{name} has more lines than the limit of {MOST_LINES:,}.")
    separator = note[1] if note else _separator(lines)
    try:
        rows = _split(lines, separator)
    except csv.Error:
        raise BadInput(f"{name} has a cell of over {LONGEST_CELL} characters.") from None
    return (line._replace(spaced=separator == " ") for line in _lines(rows, sheet, name))


def _workbook_lines(data: bytes, name: str) -> Iterator[Line]:
    from upcard.files.workbook import read_sheets  # openpyxl takes long to import

    for sheet, rows in read_sheets(data, name, MOST_CELLS):
        if any(any(row[1:]) for row in rows):
            yield from _lines(enumerate(rows, 1), sheet, name)
        else:  # text that was pasted into the first column
            yield from _text_lines("\n".join(row[0] for row in rows), sheet, name)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def file_bytes(source: Path | bytes, name: str) -> tuple[bytes, str]:
    """The bytes of a file or of an upload called `name`, and what messages should call it."""
    if isinstance(source, Path):
        return read_bytes(source), str(source)
    if len(source) > LARGEST_FILE:
        raise BadInput(f"{name} is larger than the limit of 1 MB.")
    return source, name


def read_grid(source: Path | bytes, name: str = "The file") -> list[Line]:
    """The lines that hold anything, from a file or from the bytes of one called `name`."""
    data, name = file_bytes(source, name)
    if data.startswith(_OLD_EXCEL):
        raise BadInput(f"{name} is an old or locked workbook. Save it as plain .xlsx or as CSV.")
    if is_workbook(data):
        lines = _workbook_lines(data, name)
    else:
        lines = _text_lines(decode(data, name), "", name)
    grid, cells = [], 0
    for line in lines:
        cells += len(line.cells)
        if cells > MOST_CELLS:
            raise BadInput(f"{name} has more cells than the limit of {MOST_CELLS:,}.")
        grid.append(line)
    return grid
