"""The rows that keep a finished round and a retired shoe. Once written, they never change."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from upcard.game.cards import Cards
from upcard.game.chips import Chips
from upcard.game.moves import Move
from upcard.game.round.events import Event
from upcard.game.round.state import Round
from upcard.storage.checksums import checked, with_checksum
from upcard.storage.round_json import (
    cards_from,
    compact,
    event_from,
    event_json,
    round_from,
    round_json,
    rules_from,
    rules_text,
)
from upcard.table.change import FinishedRound
from upcard.table.fair import SealedShoe
from upcard.table.state import Player, Table
from upcard.table.verify import ShoeRecord, record_json


def _stake(round: Round, player_id: str) -> Chips:
    return sum(part.stake for box in round.boxes if box.owner == player_id for part in box.stakes)


def _net(round: Round, player_id: str) -> Chips:
    if player_id == round.banker:
        return -sum(box.net for box in round.boxes)
    return sum(box.net for box in round.boxes if box.owner == player_id)


@dataclass(frozen=True)
class RoundRecord:
    id: int  # among all tables
    time: float
    table: str
    shoe: int
    number: int  # at its table
    practice: bool  # its shoe came from a seed
    round: Round  # as it ended
    cards: Cards  # in dealing order
    moves: tuple[Move, ...]
    story: tuple[Event, ...]
    players: tuple[Player, ...]

    def stake(self, player_id: str) -> Chips:
        """All that a player staked, with doubles, splits, insurance and side bets."""
        return _stake(self.round, player_id)

    def net(self, player_id: str) -> Chips:
        return _net(self.round, player_id)


def save_round(sql: Connection, table: Table, finished: FinishedRound, now: float) -> None:
    round, rules = finished.round, rules_text(finished.round.rules)
    record = {
        "round": round_json(round),
        "moves": list(map(str, finished.moves)),
        "story": [event_json(told) for told in table.story if isinstance(told, Event)],
        "players": [{"id": p.id, "name": p.name, "computer": p.computer} for p in finished.players],
        "practice": table.seed is not None,
    }
    sql.execute("INSERT OR IGNORE INTO rules (rules) VALUES (?)", (rules,))
    beside = float(now), table.id, finished.shoe, finished.number, rules, " ".join(finished.cards)
    round_id = sql.execute(
        """INSERT INTO rounds
        VALUES (NULL, ?, ?, ?, ?, (SELECT id FROM rules WHERE rules = ?), ?, ?)""",
        (*beside, with_checksum(compact(record), *beside)),
    ).lastrowid
    sql.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?)",
        [(p.id, round_id, _stake(round, p.id), _net(round, p.id)) for p in finished.players],
    )


def record_from(row: tuple[Any, ...]) -> RoundRecord:
    round_id, time, table, shoe, number, rules, cards, text = row
    saved = checked(text, *row[1:-1])
    record = RoundRecord(
        id=round_id,
        time=time,
        table=table,
        shoe=shoe,
        number=number,
        practice=saved["practice"],
        round=round_from(saved["round"], rules_from(rules)),
        cards=cards_from(cards),
        moves=tuple(map(Move, saved["moves"])),
        story=tuple(map(event_from, saved["story"])),
        players=tuple(Player(p["id"], p["name"], computer=p["computer"]) for p in saved["players"]),
    )
    named = {box.owner for box in record.round.boxes} | {record.round.banker}
    if not named <= {None, *(player.id for player in record.players)}:
        raise ValueError("a box is nobody's")  # damage to an older round, which has no checksum
    return record


def save_shoe(sql: Connection, table_id: str, sealed: SealedShoe, now: float) -> None:
    """Its cards are taken from the rounds' own records, so that it is those that get checked."""
    query = "SELECT number, cards FROM rounds WHERE table_id = ? AND shoe = ? ORDER BY number"
    rounds = {n: cards_from(cards) for n, cards in sql.execute(query, (table_id, sealed.number))}
    record = compact(record_json(ShoeRecord(sealed, sealed.commitment, rounds)))
    sql.execute("INSERT INTO shoes VALUES (?, ?, ?, ?)", (table_id, sealed.number, now, record))
