"""Double-entry booking of a table's chips.

Nothing adds or subtracts a stake. After each step the accounts' positions are read off the felt,
and whatever has not been booked yet is posted. So no stake can be taken twice, or forgotten.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from upcard.game import law
from upcard.game.chips import CHIP, Chips
from upcard.game.round.boxes import Box
from upcard.game.round.legal import Funds
from upcard.game.round.stakes import bank_risk, open_box, player_risk, position
from upcard.game.rules import Rules
from upcard.table.change import Change, Posting
from upcard.table.state import HOUSE, Table

FELT = "felt"  # the most that open stakes can cost their players and a banker
CASHIER = "cashier"  # where stacks come from
ACCOUNTS = (HOUSE, FELT, CASHIER)


def stack(rules: Rules) -> Chips:
    """A thousand chips, or twenty bets at a dearer table."""
    return max(1000, 20 * rules.min_bet) * CHIP


@lru_cache(maxsize=256)
def least_risk(rules: Rules, banks: bool) -> Chips:
    least, risk = open_box(rules, "", 0, rules.min_bet * CHIP), bank_risk if banks else player_risk
    return law.boxes_together(rules) * risk(rules, least)


def chips_needed(table: Table, player_id: str) -> Chips:
    """The fewest chips with which a player can take part in a round."""
    return least_risk(table.rules, player_id == table.banker)


def may_take_stack(table: Table, balances: Mapping[str, Chips], player_id: str) -> bool:
    is_out = player_id in balances and player_id not in table.booked
    return is_out and balances[player_id] < chips_needed(table, player_id)


def open_boxes(table: Table) -> tuple[Box, ...]:
    """Those of the round in play, or else the bets for the next."""
    return table.round.boxes if table.round and table.in_play else table.bets


def at_stake(table: Table, player_id: str) -> Chips:
    """A player's chips that lie on the felt, as stakes or as cover."""
    boxes = open_boxes(table)
    if player_id == table.banker:
        return sum([bank_risk(table.rules, box) for box in boxes])
    return sum([player_risk(table.rules, box) for box in boxes if box.owner == player_id])


def held_against(table: Table, player_id: str) -> Chips:
    """The bank's chips that cover one player's bets for the coming round."""
    return sum(bank_risk(table.rules, box) for box in table.bets if box.owner == player_id)


def covers(table: Table) -> dict[str, Chips]:
    """Those of them that are no stake: a banker's, and a player's who can lose more than that."""
    held: dict[str, Chips] = defaultdict(int)
    for box in open_boxes(table):
        _, staked, risk, banks_risk = position(table.rules, box)
        held[box.owner] += risk - staked
        if table.banker:
            held[table.banker] += banks_risk
    return held


def round_funds(table: Table, balances: Mapping[str, Chips]) -> Funds:
    """The chips behind the open question."""
    asked = table.round.asked if table.round else None
    bank = balances.get(table.banker, 0) if table.banker else None
    return Funds(balances.get(asked or "", 0), bank)


def _post(change: Change, account: str, chips: Chips, why: str) -> None:
    change.postings.append(Posting(account, chips, why))
    if account not in ACCOUNTS:
        change.balances[account] = change.balance(account) + chips


def give_chips(change: Change, player_id: str, chips: Chips, why: str) -> None:
    _post(change, CASHIER, -chips, why)
    _post(change, player_id, chips, why)


def give_fresh_stack(change: Change, player_id: str) -> None:
    table = change.table
    chips = max(stack(table.rules), chips_needed(table, player_id))
    give_chips(change, player_id, chips, "fresh-stack")
    table.tell("fresh-stack", player_id)


def book(change: Change, *, round_ended: bool = False) -> None:
    """Post what has moved since the last booking."""
    table = change.table
    boxes = table.round.boxes if table.round and round_ended else open_boxes(table)
    positions: dict[str, Chips] = defaultdict(int)
    for box in boxes:
        net, _, held, banks_risk = position(table.rules, box)
        covered = banks_risk if table.banker else 0
        positions[box.owner] += net - held
        positions[table.banker or HOUSE] -= net + covered
        positions[FELT] += held + covered
    for account in {**table.booked, **positions}:
        if moved := positions.get(account, 0) - table.booked.get(account, 0):
            _post(change, account, moved, "play")
        # A void round takes back early winnings, which may have gone to another table since.
        if round_ended and change.balance(account) < 0:
            give_chips(change, account, -change.balance(account), "shortfall")
    if round_ended or positions != table.booked:
        table.booked = {} if round_ended else dict(positions)
