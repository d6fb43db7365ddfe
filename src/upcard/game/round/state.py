"""One round, as an immutable value with no shoe, random source or clock.

A round waits for a card, for the answer to a question, or for nothing. `croupier` moves it on.
"""

from enum import IntEnum
from typing import NamedTuple

from upcard.game import law
from upcard.game.cards import Card, Cards
from upcard.game.moves import Question
from upcard.game.round.boxes import Box
from upcard.game.rules import Rules


class Step(IntEnum):
    DEAL = 0
    OFFERS = 1  # runs, early surrender, then insurance
    PLAY = 2
    DEALER = 3
    OVER = 4


_OVER = Step.OVER  # a member is slow to look up, and a table asks for this one very often


class Round(NamedTuple):
    rules: Rules
    boxes: tuple[Box, ...]
    banker: str | None = None  # None for the house
    banker_chooses: bool = False  # the banker is asked, and does not keep to the fixed rule
    dealer: Cards = ()
    step: Step = Step.DEAL
    box: int = 0  # whose turn it is; during the deal, the dealer is the one after the last box
    hand: int = 0
    question: Question | None = None
    dealer_down: bool = False  # the banker draws, and has yet to show their hand

    @property
    def is_over(self) -> bool:
        return self.step is _OVER

    @property
    def needs_card(self) -> bool:
        return self.question is None and self.step is not _OVER

    @property
    def asked(self) -> str | None:
        """The player who must answer the open question. None may also be the house, as banker."""
        if self.question is None:
            return None
        return self.banker if self.question.is_for_banker else self.boxes[self.box].owner

    @property
    def asked_hand(self) -> law.Facts:
        """The hand whose turn it is."""
        return self.boxes[self.box].hands[self.hand].facts

    @property
    def upcard(self) -> Card | None:
        place = law.upcard_place(self.rules)
        return self.dealer[place] if place is not None and place < len(self.dealer) else None

    @property
    def dealer_down_places(self) -> tuple[int, ...]:
        """Which of the dealer's cards lie face down."""
        if self.step >= Step.DEALER and not self.dealer_down:
            return ()
        face_up = law.face_up_places(self.rules)
        return tuple([place for place in range(len(self.dealer)) if place not in face_up])

    @property
    def shown(self) -> law.Facts:
        """What the players see of the dealer's hand while they act."""
        return law.shown_by(self.rules, self.dealer)

    @property
    def cards(self) -> Cards:
        """Every card on the table, in the order in which they go to the discards."""
        players = (card for box in self.boxes for hand in box.hands for card in hand.cards)
        return (*players, *self.dealer)
