"""The text of each cell in an .xlsx workbook, which is measured before it is unpacked."""

import datetime
import io
import re
import warnings
import zipfile

import openpyxl
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.worksheet import Worksheet

from upcard.game.errors import BadInput

LARGEST_UNPACKED = 5_000_000  # bytes

# openpyxl makes an object for every cell under one of these, however few bytes name them.
_SPAN = re.compile(
    rb"""<(?:\w+:)?(?:mergeCell|hyperlink|comment)\s[^<]*?\bref\s*=\s*["']([^"']*)"""
)


def _check_size(data: bytes, name: str, most_cells: int) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        room, spanned = LARGEST_UNPACKED, 0
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # other methods unpack all at once, whatever is asked
            with archive.open(member) as file:
                part = file.read(room + 1)  # the size that the archive claims may be a lie
            room -= len(part)
            if room < 0:
                raise BadInput(f"{name} unpacks to more than the limit of 5 MB.")
            part = part.replace(b"\0", b"")  # so that UTF-16 hides nothing
            if b"<!ENTITY" in part or len(part) > member.file_size:
                raise zipfile.BadZipFile
            for span in _SPAN.findall(part):
                size = CellRange(span.decode()).size
                spanned += size["rows"] * size["columns"]
            if spanned > most_cells:
                raise BadInput(f"{name} has more cells than the limit of {most_cells:,}.")


def _text(value: object) -> str:
    """What was typed, even where the spreadsheet took 5-8 for a date or 8:8 for a time."""
    match value:
        case None:
            return ""
        case datetime.date():
            return f"{value.month}-{value.day}"
        case datetime.time():
            return f"{value.hour}:{value.minute}"
        case float() if value.is_integer():
            return str(int(value))
    return str(value)


def _rows(sheet: Worksheet) -> list[list[str]]:
    rows = [[_text(value) for value in row] for row in sheet.iter_rows(values_only=True)]
    for merged in sheet.merged_cells.ranges:
        for row, column in merged.cells:
            rows[row - 1][column - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    return rows


def read_sheets(data: bytes, name: str, most_cells: int) -> list[tuple[str, list[list[str]]]]:
    """The title and rows of each visible sheet. A merged cell's text stands in all its places."""
    try:
        _check_size(data, name, most_cells)
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if sum(sheet.max_row * sheet.max_column for sheet in sheets) > most_cells:
            raise BadInput(f"{name} has more cells than the limit of {most_cells:,}.")
        return [(sheet.title, _rows(sheet)) for sheet in sheets]
    except BadInput:
        raise
    except Exception as error:  # a damaged workbook raises errors of a dozen unrelated kinds
        raise BadInput(f"{name} is not a sound workbook. Save it as .xlsx or as CSV.") from error
