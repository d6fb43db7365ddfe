"""Retired shoes, each kept as the record that `upcard verify` reads."""

from sqlite3 import Connection
from typing import TYPE_CHECKING, NamedTuple

from upcard.game.errors import Refusal
from upcard.storage.round_json import cards_from, compact
from upcard.table.fair import SealedShoe
from upcard.table.verify import ShoeRecord, read_record, record_json

if TYPE_CHECKING:
    from upcard.storage.store import Store


class RetiredShoe(NamedTuple):
    table: str
    retired: float
    record: ShoeRecord


def save_shoe(sql: Connection, table_id: str, sealed: SealedShoe, now: float) -> None:
    """Its cards are taken from the rounds' own records, so that it is those that get checked."""
    query = "SELECT number, cards FROM rounds WHERE table_id = ? AND shoe = ? ORDER BY number"
    rounds = {n: cards_from(cards) for n, cards in sql.execute(query, (table_id, sealed.number))}
    record = compact(record_json(ShoeRecord(sealed, sealed.commitment, rounds)))
    sql.execute("INSERT INTO shoes VALUES (?, ?, ?, ?)", (table_id, sealed.number, now, record))


def _shoes(store: "Store", clauses: str, *values: object) -> list[RetiredShoe]:
    rows = store.database.rows(f"SELECT table_id, retired, record FROM shoes {clauses}", *values)
    with store.database.decoding("a shoe"):
        return [RetiredShoe(table, retired, read_record(text)) for table, retired, text in rows]


def latest_shoes(store: "Store", table_id: str | None, limit: int) -> list[RetiredShoe]:
    """A table's, or with None any table's. The newest come first."""
    if table_id is None:
        return _shoes(store, "ORDER BY rowid DESC LIMIT ?", limit)
    return _shoes(store, "WHERE table_id = ? ORDER BY number DESC LIMIT ?", table_id, limit)


def retired_shoe(store: "Store", table_id: str, number: int) -> RetiredShoe:
    for shoe in _shoes(store, "WHERE table_id = ? AND number = ?", table_id, number):
        return shoe
    raise Refusal("shoe-not-retired")
