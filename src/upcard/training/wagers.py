"""What a counter's profile bets at a count, for the drills and the coach to hold them to."""

from typing import Literal, NamedTuple

from upcard.game import law
from upcard.game.cards import Cards
from upcard.game.rules import Rules
from upcard.strategy.counting import Count
from upcard.strategy.profile import Profile
from upcard.strategy.side_stakes import SideStake
from upcard.training.words import Text, figure, say


class PlannedWager(NamedTuple):
    """The main bet of a round, or the way in which the counter stays out of it."""

    units: float = 0
    boxes: int | None = None  # where the ramp names them
    out: Literal["watch", "move"] | None = None

    @property
    def answer(self) -> str:
        return self.out or f"{self.boxes}x" * bool(self.boxes) + f"{self.units:.10g}"

    @property
    def name(self) -> Text:
        if not self.units:
            return say(f"wager.{self.out}" if self.out else "drill.bet.sit-out")
        return figure(self.answer.replace("x", " × "))


def goes_by_the_count(profile: Profile) -> bool:
    """Whether the count has any say in what the counter bets."""
    return bool(not profile.ramp.is_flat or profile.wonging.thresholds or triggered(profile))


def triggered(profile: Profile) -> list[SideStake]:
    return [side for side in profile.sides if side.from_count is not None]


def wager_at(profile: Profile, count: int, *, was_playing: bool, is_new_shoe: bool) -> PlannedWager:
    wonging, ramp = profile.comings_and_goings, profile.ramp
    if wonging.moves(count, is_new_shoe=is_new_shoe):
        return PlannedWager(out="move")
    if not wonging.plays(count, was_playing=was_playing, is_new_shoe=is_new_shoe):
        return PlannedWager(out="watch")
    return PlannedWager(ramp.units(count), ramp.boxes(count))


def running_count(count: Count, rules: Rules, seen: Cards) -> float:
    return count.system.start(rules.decks) + sum(map(count.system.tag, seen))


def aces_in(cards: Cards) -> int:
    return sum(card.value == 1 for card in cards)


def betting_count(count: Count, rules: Rules, seen: Cards) -> int:
    shoe, count = law.full_shoe(rules), count.at(rules)
    running = running_count(count, rules, seen)
    return count.for_betting(running, len(shoe) - len(seen), aces_in(shoe) - aces_in(seen))
