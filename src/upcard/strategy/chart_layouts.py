"""Finding the cells of a chart, however its file is laid out."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, zip_longest

from upcard.files.grid import Line
from upcard.game import loose
from upcard.game.errors import BadInput, quoted
from upcard.strategy.chart import UPCARDS, value_name
from upcard.strategy.chart_labels import Label, read_heading, read_label, upcards_of
from upcard.strategy.chart_tables import (
    MOST_OF_A_ROW,
    Cell,
    headless,
    is_headless_row,
    named_hand,
    needs_no_decision,
    read_header,
    table_cells,
    unknown_hand,
)
from upcard.strategy.chart_words import Codes

WIDEST_LINE = 200  # cells; a chart on its side needs about 70

_UPCARD_COLUMN = re.compile(r"dealer|^up\b|up.?card|^vs|giver|åpent|bank|庄|明牌")
_PLAY_COLUMN = re.compile(
    r"action|play$|move|decision|strateg|code|advice|best|handling|valg|trekk|操作|动作|决策|策略"
)
_AGAINST = re.compile(r"\b(?:vs?|versus|against|mot|dealer)\b\.?|(?<=[\da])(?:vs?|对)|[:=]|-?>|→")


class _Column(Line):
    """A column of the file, read as if it were a line."""

    @property
    def place(self) -> str:
        return f"column {self.number}"


class _Entry(Line):
    """A row of a JSON document, which has no line of its own."""

    @property
    def place(self) -> str:
        return quoted(self.cells[0])


def _one_below_another(lines: Sequence[Line]) -> Sequence[Line]:
    """Tables that stand side by side, cut apart after each run of upcards."""
    for line in lines:
        ends, end = [], 0
        for _, run in groupby(map(upcards_of, line.cells), key=bool):
            columns = list(run)
            end += len(columns)
            if len(set(columns)) >= MOST_OF_A_ROW:
                ends.append(end)
        if len(ends) > 1 and not line.spaced:
            return [
                line._replace(cells=line.cells[start:stop])
                for start, stop in pairwise([0, *ends])
                for line in lines
                if any(line.cells[start:stop])
            ]
    return lines


def _turned(lines: Sequence[Line]) -> list[Line]:
    """The columns of a table that has a line for each upcard."""
    width = max(len(line.cells) for line in lines)
    rows = [line.cells for line in lines if 2 * len(line.cells) > width]
    return [_Column(n, cells) for n, cells in enumerate(zip_longest(*rows, fillvalue=""), 1)]


def _gathered(lines: Sequence[Line], codes: Codes) -> list[Line]:
    """The rows of a table that was pasted with each of its cells on a line of its own."""
    rows: list[Line] = []
    cells: tuple[str, ...] = ()
    for line in lines:
        text = " ".join(line.cells)
        is_whole_header = len(set(filter(None, map(upcards_of, cells)))) == len(UPCARDS)
        is_whole_row = len(cells) > len(UPCARDS) and all(map(codes.is_play, cells[1:]))
        is_title = len(cells) == 1 and not (upcards_of(cells[0]) or codes.is_play(text))
        if not cells or is_title or is_whole_header or is_whole_row:
            rows.append(line._replace(spaced=False))
            cells = ()
        cells += (text,)
        rows[-1] = rows[-1]._replace(cells=cells)
        if len(cells) > 2 * len(UPCARDS):
            return []
    return rows


def _listed_under(header: Line, up: int, play: int, lines: Sequence[Line]) -> Iterator[Cell]:
    """The cells of a list whose header names the columns of the upcard and the play."""
    for line in lines:
        cells = list(line.cells)
        if len(cells) <= up or cells == list(header.cells):
            continue
        if len(cells) > len(header.cells):  # an unquoted A,7
            places = (at for at, cell in enumerate(cells) if not read_heading(cell))
            at = next((at for at in places if at not in (up, play)), 0)
            cells[at : at + 2] = [",".join(cells[at : at + 2])]
        fields = list(zip_longest(header.cells, cells, fillvalue=""))
        others = [field for at, field in enumerate(fields) if at not in (up, play)]
        label, ups = named_hand(others), upcards_of(cells[up])
        if label and not ups:
            raise BadInput(f"{line.place}: {quoted(cells[up])} is not an upcard.")
        if label:
            yield from (Cell(label, value, fields[play][1], line.place) for value in ups)
        elif ups and not any(needs_no_decision(cell) for _, cell in others):
            raise unknown_hand(line.place, " ".join(cell for _, cell in others))


def _listed_bare(lines: Sequence[Line], codes: Codes) -> Iterator[Cell]:
    """The cells of lines such as "hard 16 vs 10: hit": a hand, then an upcard, then a play."""
    heading = Label()
    for line in lines:
        text = loose.plain(" ".join(line.cells))
        heading = (len(text) > 2 and read_heading(text)) or heading
        words = _AGAINST.sub(" ", text).replace(" - ", " ").split()
        at = max((at for at, word in enumerate(words[:-1]) if at and upcards_of(word)), default=0)
        hand, play = " ".join(words[:at]), " ".join(words[at + 1 :])
        label = read_label(hand)
        if label and label.spans and (codes.is_play(play) or at == len(words) - 2):
            for up in upcards_of(words[at]):
                yield Cell(label.under(heading), up, play, line.place)
        elif len(words) == 3 and upcards_of(words[0]) and codes.is_play(words[2]):
            raise BadInput(
                f"{line.place}: {quoted(words[1])} is not an upcard. Put the hand first, "
                'or add a first line that names the columns, such as "upcard,hand,play".'
            )
        elif at and codes.is_play(play) and not needs_no_decision(hand) and len(hand) < 10:
            raise unknown_hand(line.place, hand)


def _listed(lines: Sequence[Line], codes: Codes) -> Iterator[Cell]:
    """The cells of a list with one hand, upcard and play on each line."""
    for number, line in enumerate(lines):
        names = [loose.plain(cell).replace("_", " ") for cell in line.cells]
        ups = [at for at, name in enumerate(names) if _UPCARD_COLUMN.search(name)]
        plays = [at for at, name in enumerate(names) if _PLAY_COLUMN.search(name)]
        if len(ups) == 1 and plays and len(names) > 2 and (len(names) == 3 or not line.spaced):
            return _listed_under(line, ups[0], plays[0], lines[number + 1 :])
    return _listed_bare(lines, codes)


def find_cells(lines: Sequence[Line], codes: Codes) -> list[Cell]:
    """Every cell of the chart in some lines."""
    for line in lines:
        if len(line.cells) > WIDEST_LINE:
            raise BadInput(f"{line.place}: there are more cells than the limit of {WIDEST_LINE}.")
    for table in (_one_below_another(lines), _turned(lines)):
        if any(map(read_header, table)):
            return list(table_cells(table, codes))
    for line in lines:
        if is_headless_row(line, codes):
            raise headless(line, codes)
    return list(_listed(lines, codes)) or list(table_cells(_gathered(lines, codes), codes))


def _json_rows(table: dict[str, object], section: str = "") -> Iterator[Line]:
    for key, row in table.items():
        label = f"{section} {key}".strip()
        if isinstance(row, dict) and not section and (key == "more_rows" or read_heading(key)):
            yield from _json_rows(row, "" if key == "more_rows" else key)
        elif section or ((hand := read_label(key)) and hand.spans):
            if isinstance(row, dict):
                by_upcard = {up: play for name, play in row.items() for up in upcards_of(name)}
                row = [by_upcard.get(up, "") for up in UPCARDS]
            plays = row if isinstance(row, list) else re.split(r"[ ,;]+", str(row).strip())
            yield _Entry(0, (label, *(str(play)[:100] for play in plays)))


def json_lines(text: str) -> list[Line]:
    """The rows of what `upcard chart --json` prints, as the lines of a table."""
    try:
        rows = list(_json_rows(json.loads(text)))
    except (ValueError, RecursionError) as error:
        raise BadInput(f"this is not valid JSON: {error}.") from None
    return [_Entry(0, ("hand", *map(value_name, UPCARDS))), *rows]
