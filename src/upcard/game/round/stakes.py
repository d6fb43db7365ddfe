"""Bets: which ones the table takes, and the most that they can cost either side."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from upcard.game import law
from upcard.game.chips import CHIP, Chips, winnings
from upcard.game.errors import BadInput, Refusal, listed, quoted
from upcard.game.round.boxes import Box, Hand, SideBet
from upcard.game.rules import Rules
from upcard.game.rules.paytables import side_bet_name
from upcard.game.rules.side_bets import SIDE_BETS

Stake = TypeVar("Stake")


def read_side_stakes(
    rules: Rules, sides: object, read_stake: Callable[[object, str], Stake]
) -> dict[str, Stake]:
    """A caller's side bets by their proper names. `read_stake` gets each stake, and its title."""
    if not isinstance(sides, Mapping):
        raise BadInput(f"sides takes a dict such as {{'hot-3': 5}}, not {quoted(sides)}.")
    stakes: dict[str, Stake] = {}
    for word, written in sides.items():
        name = side_bet_name(word, rules.side_bets)
        if name not in rules.side_bets:
            offered = listed(rules.side_bets, "and") if rules.side_bets else "none"
            how = f" The rule side_bets.{name}=true offers it instead." * (name in SIDE_BETS)
            raise BadInput(f"This table has no {name} side bet. It has {offered}.{how}")
        stake = read_stake(written, f"The {name} side bet")
        if stakes.setdefault(name, stake) != stake:
            raise BadInput(f"The {name} side bet is given twice, with different stakes.")
    return stakes


def open_box(
    rules: Rules, owner: str, seat: int, stake: Chips, sides: Mapping[str, Chips] | None = None
) -> Box:
    """A box with its bets placed, if the table's limits allow them."""
    if sides and not stake:
        raise Refusal("no-main-bet", min_bet=rules.min_bet)
    if stake % CHIP or not rules.min_bet * CHIP <= stake <= rules.max_bet * CHIP:
        raise Refusal("bet-limits", min_bet=rules.min_bet, max_bet=rules.max_bet)
    placed = []
    for name, side_stake in (sides or {}).items():
        if name not in rules.side_bets:
            raise Refusal("no-such-side-bet", name=name)
        if side_stake % CHIP or not 0 < side_stake <= rules.max_bet * CHIP:
            raise Refusal("side-bet-limits", name=name, max_bet=rules.max_bet)
        placed.append(SideBet(name, side_stake))
    hand = Hand(stake)
    return Box(owner, seat, stake, (hand,), tuple(placed), law.lies_face_down(rules, hand.facts))


def is_paired(rules: Rules, boxes: Sequence[Box]) -> bool:
    """Whether boxes that must be taken together have one owner and equal stakes."""
    size, bets = law.boxes_together(rules), [(box.owner, box.stake) for box in boxes]
    return bets == [bet for bet in bets[::size] for _ in range(size)]


class Position(NamedTuple):
    """What a box has won so far, and the most that its open stakes can cost either side."""

    net: Chips
    staked: Chips  # on the hands and side bets that have no result yet
    player_risk: Chips  # a player may lose more than they staked
    bank_risk: Chips


_worst_odds = lru_cache(maxsize=4096)(law.worst_odds)
_best_odds = lru_cache(maxsize=4096)(law.best_odds)


@lru_cache(maxsize=8192)
def _hand_risks(rules: Rules, hand: law.Facts, own: Chips, opening: Chips) -> tuple[Chips, Chips]:
    """The player's and the bank's, for a hand with the player's `own` stake on it."""
    won = winnings(opening * hand.stake.whole, _best_odds(rules, hand))
    return -winnings(-own, _worst_odds(rules, hand)), won


@lru_cache(maxsize=4096)  # a move changes one box, and the others are booked again as they were
def position(rules: Rules, box: Box) -> Position:
    lost = won = sides_won = 0
    for stake, _, facts, result in box.hands:
        if not result:
            loses, wins = _hand_risks(rules, facts, stake, box.stake)
            lost, won = lost + loses, won + wins
    for name, stake, result in box.sides:
        if result:
            continue
        lost += stake
        if name == law.INSURANCE:
            wins = winnings(stake, law.insurance_pay(rules, dealer_has_blackjack=True).net)
            won = won + wins if law.wins_beside_insurance(rules) else max(won, wins)
        else:
            lines = law.side_bet(rules, name).lines
            sides_won += winnings(stake, max(line.pays.ratio for line in lines))
    return Position(box.net, box.held, lost, won + sides_won)


def player_risk(rules: Rules, box: Box) -> Chips:
    return position(rules, box).player_risk


def bank_risk(rules: Rules, box: Box) -> Chips:
    return position(rules, box).bank_risk
