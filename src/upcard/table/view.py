"""A table as one viewer may see it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from upcard.game import law
from upcard.game.cards import Card, Cards
from upcard.game.chips import Chips
from upcard.game.round.boxes import SideBet
from upcard.game.round.events import Event
from upcard.game.round.view import RoundView, may_hear, view_round
from upcard.game.rules import Rules
from upcard.game.shoe import stop_card
from upcard.game.shuffles import cut_range
from upcard.table import ledger
from upcard.table.dealing import may_cut
from upcard.table.limits import BetLimit, bet_limit
from upcard.table.state import HOUSE, Evening, News, Table
from upcard.table.timer import may_call_clock, turn_length


class PlayerView(NamedTuple):
    id: str
    name: str  # a computer's is its number; see `narration.name_of`
    seat: int | None
    computer: bool
    present: bool
    ready: bool
    chips: Chips  # free, so without those at stake
    cover: Chips  # held beyond their stakes, for the most that the open bets could cost them
    score: Chips


class BetView(NamedTuple):
    owner: str
    seat: int
    stake: Chips
    sides: tuple[SideBet, ...]


class Revealed(NamedTuple):
    number: int
    commitment: str
    secret: str


class ShoeView(NamedTuple):
    number: int
    size: int
    left: int
    discards: int
    stop: int | None  # how many cards lie behind the stop card
    cut: tuple[int, int] | None  # the least and the most that may be cut, while a cut is open
    seen: Cards  # in its finished rounds
    commitment: str
    randomness: tuple[str, ...]
    practice: bool  # it comes from a seed
    last: Revealed | None


@dataclass(frozen=True, slots=True)
class TableView:
    sequence: int
    step: int
    rules: Rules
    you: str | None
    host: str | None
    banker: str | None
    bank_rounds_left: int | None
    players: tuple[PlayerView, ...]
    bets: tuple[BetView, ...]
    rounds: int
    round: RoundView | None  # the one in play, or else the last one
    story: tuple[Event | News, ...]  # since that round was dealt
    shoe: ShoeView
    turn_seconds: int
    deadline: float | None
    paused: bool
    may_take_stack: bool
    limit: BetLimit | None  # for a viewer who may bet
    turn_length: int  # in seconds, of a turn just now; 0 while no timer runs
    may_call_clock: bool
    offline: tuple[str, ...]
    excused: tuple[str, ...]  # offline for so long that play goes on without them
    locked: bool
    link_changes: int
    evening: Evening

    @property
    def in_play(self) -> bool:
        return self.round is not None and not self.round.is_over

    @property
    def seen(self) -> Cards:
        """Every card of this shoe that the viewer has seen: all that a count may use."""
        return self.shoe.seen + (self.round.seen if self.round and self.in_play else ())

    @property
    def unseen(self) -> Counter[Card]:
        return Counter(law.full_shoe(self.rules)) - Counter(self.seen)

    def player(self, player_id: str | None) -> PlayerView:
        return next(player for player in self.players if player.id == player_id)


@lru_cache(maxsize=256)
def _shoe_marks(rules: Rules) -> tuple[int, int | None, tuple[int, int]]:
    """A shoe's size, and where its stop card and a cut may go."""
    size = len(law.full_shoe(rules))
    stop = size - stop_card(rules) if rules.reshuffle == "cut-card" else None
    return size, stop, (cut_range(size)[0], cut_range(size)[-1])


def _shoe_view(table: Table) -> ShoeView:
    size, stop, cut = _shoe_marks(table.rules)
    shoe, last = table.shoe, table.last_shoe
    return ShoeView(
        number=table.sealed.number,
        size=size,
        left=shoe.left if shoe else size,
        discards=len(shoe.discards) if shoe else 0,
        stop=stop,
        cut=cut if may_cut(table) else None,
        seen=table.seen,
        commitment=table.sealed.commitment,
        randomness=table.sealed.randomness,
        practice=table.seed is not None,
        last=Revealed(last.number, last.commitment, last.secret) if last else None,
    )


def view_table(table: Table, viewer: str | None, balances: Mapping[str, Chips]) -> TableView:
    """What a player or `HOUSE` sees, or with None a watcher."""
    round = table.round
    heard = (
        told
        for told in table.story
        if isinstance(told, News) or (round and may_hear(round, told, viewer))
    )
    return view_around(table, viewer, balances, view_felt(table, viewer, balances), tuple(heard))


def view_felt(
    table: Table,
    viewer: str | None,
    balances: Mapping[str, Chips],
    watched: RoundView | None = None,
) -> RoundView | None:
    if table.round is None:
        return None
    is_house = viewer == HOUSE and table.round.banker is None
    funds = ledger.round_funds(table, balances) if viewer == table.asked else None
    return view_round(table.round, viewer, funds, as_house=is_house, watched=watched)


def view_around(
    table: Table,
    viewer: str | None,
    balances: Mapping[str, Chips],
    round: RoundView | None = None,
    story: tuple[Event | News, ...] = (),
) -> TableView:
    """The rest of a view, for one who keeps track of its round and its story."""
    rules, covers = table.rules, ledger.covers(table)
    passes = table.banker and rules.bank_rounds
    return TableView(
        sequence=table.sequence,
        step=table.step,
        rules=rules,
        you=viewer,
        host=table.host,
        banker=table.banker,
        bank_rounds_left=max(1, rules.bank_rounds - table.rounds_banked) if passes else None,
        players=tuple(
            PlayerView(
                p.id,
                p.name,
                p.seat,
                p.computer,
                p.present,
                p.id in table.ready,
                balances.get(p.id, 0),
                covers.get(p.id, 0),
                p.score,
            )
            for p in table.players
        ),
        bets=tuple(BetView(box.owner, box.seat, box.stake, box.sides) for box in table.bets),
        rounds=table.rounds,
        round=round,
        story=story,
        shoe=_shoe_view(table),
        turn_seconds=table.turn_seconds,
        deadline=table.deadline,
        paused=table.paused,
        may_take_stack=viewer is not None and ledger.may_take_stack(table, balances, viewer),
        limit=bet_limit(table, balances, viewer),
        turn_length=turn_length(table),
        may_call_clock=may_call_clock(table),
        offline=table.offline,
        excused=table.excused,
        locked=table.door.locked,
        link_changes=table.door.changes,
        evening=table.evening,
    )
