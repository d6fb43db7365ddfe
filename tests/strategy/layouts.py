"""The same published chart, written out in each of the ways that people save one."""

import io
import json

import openpyxl

from tests.strategy.charts import TEXTBOOK
from upcard.strategy.chart import KINDS, ROWS, UNSPLIT_ROWS, Row
from upcard.strategy.chart_output import chart_csv, chart_json

UPS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"]
HEADER = "Hand," + ",".join(UPS) + "\n"
USUAL = [row for row in ROWS if row not in UNSPLIT_ROWS]


def cards(row, between=""):
    if row.kind == "soft":
        return f"A{between}{row.number - 11}"
    card = row.key.replace("T", "10")
    return f"{card}{between}{card}" if row.kind == "pair" else row.key


def table(label=cards, codes=None, ups=UPS, rows=USUAL, corner="Hand"):
    codes = (
        dict(zip(["H", "S", "P", "Dh", "Ds", "Rh"], codes.split("|"), strict=True)) if codes else {}
    )
    body = [[label(row), *(codes.get(play, str(play)) for play in TEXTBOOK[row])] for row in rows]
    return [[corner, *ups], *body]


def section(kind, **options):
    return table(rows=[row for row in USUAL if row.kind == kind], **{"label": key, **options})


def key(row):
    return row.key


def text(rows, separator=","):
    return "\n".join(separator.join(row) for row in rows) + "\n"


def stacked(*titles, **options):
    return [
        row
        for kind, title in zip(KINDS, titles, strict=True)
        for row in ([title], *section(kind, **options), [])
    ]


def by_total(row):
    return str(2 * row.number) if row.kind == "pair" else row.key


def typed(line):
    """A row with its kind in a column of its own."""
    return [line(row, list(TEXTBOOK[row])) for row in USUAL]


def each_cell(line):
    cells = ((row, up, play) for row in USUAL for up, play in zip(UPS, TEXTBOOK[row], strict=True))
    return "\n".join(line(*cell) for cell in cells)


def side_by_side():
    tables = [section(kind, corner=kind) for kind in KINDS]
    blank = [""] * 11
    return [
        [cell for rows in tables for cell in [*(rows[n] if n < len(rows) else blank), ""]]
        for n in range(len(tables[0]))
    ]


def overlays(yes="Y", no="N", pairs="split", surrender="surrender", headings=False):
    def answers(row, letter):
        return [yes if play[0] == letter else no for play in TEXTBOOK[row]]

    totals = table(str, "H|S|P|Dh|Ds|H", rows=[row for row in USUAL if row.kind != "pair"])
    splits = [[row.key, *answers(row, "P")] for row in USUAL if row.kind == "pair"]
    gives_up = [[str(total), *answers(Row("hard", total), "R")] for total in (15, 16)]
    if headings:
        return [*totals, [pairs], *splits, [surrender, *UPS], *gives_up]
    named = [(pairs, splits), (surrender, gives_up)]
    return totals + [[name + hand, *rest] for name, rows in named for hand, *rest in rows]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([int(cell) if cell.isdigit() else cell for cell in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


FIRSTS = (Row("hard", 5), Row("soft", 13), Row("pair", 2))
NUMBERS = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace"
ENGLISH = "Hit|Stand|Split|Double else hit|Double if allowed, otherwise stand|Surrender/Hit"
NORWEGIAN = "Trekk|Stå|Splitt|Doble ellers trekk|Doble, ellers stå|Gi opp, ellers trekk"
CHINESE = "要牌|停牌|分牌|加倍/要牌|加倍否则停牌|投降/要"

LAYOUTS = {
    "cards run together": text(table()),
    "no corner": text([UPS, *table()[1:]], " "),
    "blank corner": text(table(corner=""), "\t"),
    "unquoted commas": text(table(lambda row: cards(row, ","))),
    "unquoted tens": text(table(lambda row: cards(row, ",").replace("10,10", "T,T"))),
    "quoted commas": text(table(lambda row: f'"{cards(row, ", ")}"')),
    "colons": text(table(lambda row: cards(row, ":"), "H|S|SP|Dh|Ds|Uh")),
    "dashes": text(table(lambda row: cards(row, "–")), ";"),
    "words for hands": text(table(lambda row: str(row).title()), " "),
    "no space": text(table(lambda row: str(row).replace(" ", ""))),
    "initials": text(table(lambda row: row.kind[0] + row.key, corner="#"), "  ").lower(),
    "letter after": text(table(lambda row: row.key + "HSs"[KINDS.index(row.kind)])).replace(
        "Ts", "TT"
    ),
    "pairs by total": text(table(lambda row: f"{row.kind} {by_total(row)}")),
    "ace as 11": text(table(ups=[*UPS[:9], "11"])).replace("AA", "1111"),
    "ace first": text([[row[0], row[10], *row[1:10]] for row in table()]),
    "hand last": text([row[::-1] for row in table()]),
    "picture cards": text(
        [["", *NUMBERS.split()], *([*row[:9], *row[9:10] * 4, row[10]] for row in table()[1:])]
    ),
    "one letter codes": text(table(codes="H|S|P|Dh|B|X")),
    "own legend": text(table(codes="C|E|S|Dh|Q|Z"))
    + "Key: C = hit, E = stand, S = split\nQ,Double or stand\nZ: surrender, else hit",
    "English": text(table(codes=ENGLISH), ";"),
    "Norwegian": text(stacked("Harde hender", "Myke hender", "Par", codes=NORWEGIAN), ";").encode(
        "cp1252"
    ),
    "Norwegian codes": text(table(codes="T|S|SP|D/T|D/S|GO/T", corner="Hånd"), ";"),
    "Chinese": text(stacked("硬牌", "软牌", "对子", codes=CHINESE, corner="玩家")).encode(
        "gb18030"
    ),
    "Chinese hands": text(table(lambda row: "硬软对"[KINDS.index(row.kind)] + row.key)),
    "stacked": text(stacked("HARD TOTALS", "Soft totals (A,2 to A,10)", "Pair splitting")),
    "kind in the corner": text([row for kind in KINDS for row in section(kind, corner=kind)]),
    "side by side": text(side_by_side()),
    "on its side": text(zip(*table(), strict=True)),
    "titles and notes": "Late surrender\n6 decks, dealer stands on soft 17\n,Dealer's upcard\n"
    + text([*table(), ["BJ", *"S" * 10], ["3 to 2 is paid"], ["H = hit", "S = stand"]]),
    "notes among spaces": text(table(), " ") + "6 decks, double after split, stand on soft 17",
    "Markdown": "# Chart\n"
    + "It is as it is, if it is to be of use to us, or to me.\n" * 60
    + "".join(f"| {' | '.join(row)} |\n" for row in [table()[0], ["---"] * 11, *table()[1:]]),
    "type first": text([["Type", "Total", *UPS], *typed(lambda r, p: [r.kind, r.key, *p])]),
    "type initial": text([["Type", "Hand", *UPS], *typed(lambda r, p: [r.kind[0], r.key, *p])]),
    "type last": text([["Hand", *UPS, "Type"], *typed(lambda r, p: [cards(r, ","), *p, r.kind])]),
    "type once": text([["", "", *UPS], *typed(lambda r, p: [r.kind * (r in FIRSTS), r.key, *p])]),
    "index and notes": text(
        [["", *table()[0], "Note"]] + [[str(n), *row, "stand"] for n, row in enumerate(table()[1:])]
    ),
    "overlays": text(overlays()),
    "overlays under headings": text(overlays("Yes", "-", "Pairs", "Late surrender", True)),
    "overlays with blanks": text(overlays("Y", "", "Pairs", "Surrender", True)),
    "surrender against some upcards": text(overlays()[:-2])
    + "Surrender,9,10,A\n16,Y,Y,Y\n15,,Surrender",
    "legend in one line": "H,Hit,S,Stand,Dh,Double,P,Split,Rh,Surrender\n" + text(table()),
    "legend above": "H,Hit\nS,Stand\nP,Split\n" + text(table()),
    "rules below": text(table()) + "Soft 17,Stand\nS17,DAS,LS\n8,decks\nInsurance" + ",N" * 10,
    "corner like a card": text(table(corner="A")),
    "wordy headings": text(stacked("1. Hard hands", "Table 2: Soft totals - an ace", "Pairs,DAS")),
    "names from code": text(table(codes="hit|stand|split|double_hit|DoubleOrStand|surrenderHit")),
    "numbers with a legend": text(table(codes="1|0|3|2|4|5"))
    + "0 = stand\n1 = hit\n2 = double or hit\n3 = split\n4 = double/stand\n5 = surrender/hit",
    "doubles by total": text(
        table(lambda row: by_total(row) + {"hard": "", "soft": "S", "pair": "D"}[row.kind])
    ).replace("\n2D", "\n12DS"),
    "letter before cards": text(table(lambda row: "P" * (row.kind == "pair") + cards(row, ","))),
    "list with gaps": "HandType,PlayerTotal,pair_rank,DealerCard,EV_Stand,OptimalMove\n"
    + each_cell(
        lambda row, up, play: (
            f"{row.kind},{'NA,{}' if row.kind == 'pair' else '{},NA'},{up},-1,{play}"
        ).format(row.key)
    ),
    "corner like a hand": text(table(corner="Blackjack")),
    "corner of initials": text(table(corner="P\\D")),
    "plus signs": text(table(lambda row: cards(row, "+"))),
    "column for each card": text(
        [["Card 1", "Card 2", *UPS], *typed(lambda r, p: [*f"{cards(r, ',')},".split(",")[:2], *p])]
    ),
    "JSON with extras": f"```json\n// mine\n{json.dumps(chart_json(TEXTBOOK))[:-1]},}}\n```",
    "list of cards": each_cell(
        lambda row, up, play: f"{cards(row, ',')} vs {up.replace('10', 'T')}: {play}"
    ),
    "list": each_cell(lambda row, up, play: f"{row.kind},{row.key},{up},{play}"),
    "list in words": each_cell(lambda row, up, play: f"{row} against {up}: {play}"),
    "list with header": "Dealer,Player,Action\n"
    + each_cell(lambda row, up, play: f"{up},{cards(row, ',')},{play}"),
    "list with flags": "total;is_soft;is_pair;dealer_card;move\n"
    + each_cell(lambda r, up, p: f"{r.key};{r.kind == 'soft'};{r.kind == 'pair'};{up};{p}"),
    "list with flags by total": "total,is_soft,is_pair,dealer_card,move\n"
    + each_cell(
        lambda r, up, p: (
            f"12,True,True,{up},{p}"
            if r == Row("pair", 1)
            else f"{by_total(r)},{r.kind == 'soft'},{r.kind == 'pair'},{up},{p}"
        )
    ),
    "titles in words": text(
        stacked("Playing hard hands", "If you have a soft hand", "When to split")
    ),
    **{f"parted by {sign}": text(table(), sign) for sign in (":", "~", "/", " & ")},
    "Unicode line ends": text(table()).replace("\n", "\u2028"),
    "Excel on a Mac": text(table(codes="Trekk|Stå|Splitt|Dh|Ds|Rh"), ";").encode("mac_roman"),
    "pasted": text([[cell] for row in stacked("Hard", "Soft", "Pairs") for cell in row]),
    "workbook": workbook(Notes=[["My chart"]], Chart=table()),
    "sheet for each kind": workbook(**{kind: section(kind) for kind in KINDS}),
    "our CSV": chart_csv(TEXTBOOK),
    "our JSON": json.dumps({"ev": -0.003, **chart_json(TEXTBOOK), "exceptions": []}),
    "JSON of text": json.dumps({str(row): " ".join(TEXTBOOK[row]) for row in USUAL}),
}
