"""The shoe and its discard tray, as an immutable value. Randomness is passed in."""

import math
from functools import lru_cache
from typing import NamedTuple

from upcard.game import law
from upcard.game.cards import Card, Cards
from upcard.game.rules import Rules
from upcard.game.shuffles import Below, cut, hand_shuffle, machine_shuffle, random_cut


class Shoe(NamedTuple):
    cards: Cards  # in dealing order, those that have left included
    dealt: int = 0
    discards: Cards = ()  # burnt cards first
    ran_dry: bool = False

    @property
    def left(self) -> int:
        return len(self.cards) - self.dealt

    def draw(self) -> tuple[Card, "Shoe"]:
        return self.cards[self.dealt], Shoe(self.cards, self.dealt + 1, *self[2:])

    def discard(self, cards: Cards) -> "Shoe":
        return self._replace(discards=self.discards + cards)

    def refilled(self, below: Below) -> "Shoe":
        """An empty shoe, filled with its shuffled discards to finish the round."""
        # From a fixed order, so that the house has no say in the result.
        return Shoe(tuple(machine_shuffle(sorted(self.discards), below)), ran_dry=True)

    def gathered(self) -> Cards:
        """Between rounds, every card in the order from which a hand shuffle starts."""
        return self.discards + self.cards[self.dealt :]


@lru_cache(maxsize=256)
def stop_card(rules: Rules) -> int:
    """A new round starts only while fewer cards than this have left the shoe."""
    # Rounded first, because as a float 5/6 of 312 is a hair over 260.
    return math.ceil(round(rules.penetration * len(law.full_shoe(rules)), 3))


def needs_shuffle(rules: Rules, shoe: Shoe) -> bool:
    """Whether the round that has just ended was this shoe's last."""
    return rules.reshuffle == "every-round" or shoe.ran_dry or shoe.dealt >= stop_card(rules)


def new_shoe(
    rules: Rules, below: Below, gathered: Cards | None = None, cut_at: int | None = None
) -> Shoe:
    """Shuffle, cut and burn. The dealer cuts unless a player did.

    A hand shuffle starts from the `gathered` cards of the shoe before. New packs have no such
    order to leave traces of: a casino washes them, and here they get the machine's shuffle.
    """
    if rules.shuffler == "hand" and gathered:
        order = hand_shuffle(gathered, below)
    else:
        order = machine_shuffle(law.full_shoe(rules), below)
    dealers_cut = random_cut(len(order), below)
    cards = tuple(cut(order, dealers_cut if cut_at is None else cut_at))
    return Shoe(cards, rules.burn, cards[: rules.burn])
