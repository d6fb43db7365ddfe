"""The most that a player may bet just now: both they and the bank must cover their worst."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from upcard.game import law
from upcard.game.chips import CHIP, Chips
from upcard.game.rules import Rules
from upcard.language.catalogue import Language
from upcard.table import bank, ledger
from upcard.table.state import Table


class BetLimit(NamedTuple):
    """For main stakes alone. Side bets leave less."""

    largest_bet: Chips  # on one box
    largest_total: Chips
    why: str = ""  # "own", "bank" or "none-left", where cover binds; its line is under `limit.`
    odds: Fraction = Fraction(1)  # the longest that they must cover

    def words(self, language: Language) -> str | None:
        if not self.why:
            return None
        if self.why == "none-left":
            return language.say("limit.none-left")
        odds = language.odds(f"{self.odds.numerator}:{self.odds.denominator}")
        return language.say(f"limit.{self.why}", odds=odds, most=language.chips(self.largest_bet))


def _covered(chips: Chips, odds: Fraction) -> Chips:
    """The whole chips of stake that so many can cover at these odds."""
    return chips * odds.denominator // (odds.numerator * CHIP) * CHIP


@lru_cache(maxsize=256)
def _longest_odds(rules: Rules) -> tuple[Fraction, Fraction]:
    """Those at which an opening stake can lose, and can win."""
    return law.worst_odds(rules, law.Facts()), law.best_odds(rules, law.Facts())


def bet_limit(table: Table, balances: Mapping[str, Chips], viewer: str | None) -> BetLimit | None:
    """None for one who cannot bet now. Their bets that are down count as handed back."""
    player, rules = None if table.in_play else table.find(viewer), table.rules
    if player is None or player.seat is None:
        return None
    own = balances.get(player.id, 0) + ledger.at_stake(table, player.id)
    banker = table.find(table.banker)
    if banker and not banker.computer:  # a computer fetches more
        return _limit(rules, own, bank.chips_for(table, balances, player.id))
    return _limit(rules, own, None)


@lru_cache(maxsize=4096)  # everyone at a table is shown theirs again at each bet
def _limit(rules: Rules, own: Chips, banks: Chips | None) -> BetLimit:
    odds, banks_odds = _longest_odds(rules)
    total, why = _covered(own, odds), "own" if odds > 1 else ""
    if banks is not None and (most := _covered(banks, banks_odds)) < total:
        why = "bank" if banks >= ledger.least_risk(rules, banks=True) else "none-left"
        total, odds = most, banks_odds
    each = total // CHIP // law.boxes_together(rules)
    return BetLimit(min(each, rules.max_bet) * CHIP, total, why * (each < rules.max_bet), odds)
