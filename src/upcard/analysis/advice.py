"""The exact value of each legal move, in any situation of a round."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from upcard.analysis import hidden
from upcard.game import law
from upcard.game.cards import Card, value_counts
from upcard.game.errors import BadInput
from upcard.game.moves import Move, Question
from upcard.game.round.view import RoundView
from upcard.game.rules import Rules
from upcard.lookups.hands import SPLIT
from upcard.solver.arrays import Floats, Ints
from upcard.solver.matchup import MOVES, BestPlay
from upcard.solver.shoe import ShoeTooSmall, check_enough
from upcard.solver.terms import terms_for, up_for
from upcard.solver.walks import TIE
from upcard.strategy import asked

Unseen = Sequence[int] | Mapping[Card, int]
"""The cards that could come, the hole card among them: ten counts, or a count for each card."""

Showing = int | list[int] | tuple[int, ...] | None
"""The values of the dealer's face-up cards: the upcard's, both, or None."""


@dataclass(frozen=True)
class Advice:
    """Each legal move's mean result, per opening stake."""

    values: dict[Move, float]
    boxes: tuple[int, ...] = ()
    """For a banker: the places of the boxes that are best opened now."""

    @property
    def best(self) -> Move:
        return next(move for move in self.values if self.cost(move) <= TIE)

    @property
    def margin(self) -> float:
        """How much better the best move is than the next; 0 if there is no other."""
        return min((self.cost(move) for move in self.values if move != self.best), default=0.0)

    def cost(self, move: Move) -> float:
        """How much a move gives away, beside the best one."""
        return max(self.values.values()) - self.values[move]


def _counts(unseen: Unseen) -> Sequence[int]:
    return value_counts(Counter(unseen).elements()) if isinstance(unseen, Mapping) else unseen


class Situation:
    """A hand in play, solved.

    Each of `cards` is a card or a bare value, and suits that are not known are evenly spread.
    `hands` is how many hands the box has, and `waiting` how many of them have yet to get their
    second card. A split hand's first card is the one that was split. It has made so many `doubles`,
    and so many of its stakes are `free`.
    """

    def __init__(
        self,
        rules: Rules,
        cards: Sequence[Card | int],
        up: Showing,
        unseen: Unseen,
        *,
        hands: int = 1,
        waiting: int = 0,
        doubles: int = 0,
        free: int = 0,
        switched: bool = False,
    ) -> None:
        shown = tuple(up) if isinstance(up, list | tuple) else (up,) if up else ()
        terms, shares = terms_for(rules)[up_for(rules, shown)], None
        first, self._chances = _find(rules, tuple(cards), hands > 1, doubles, free, switched)
        if isinstance(unseen, Mapping):
            known = Counter(unseen) + Counter(card for card in cards if isinstance(card, Card))
            shares = terms.hands.shares(known)
        unseen = _counts(unseen)
        values = [card.value if isinstance(card, Card) else card for card in cards]
        pair = int(terms.pair[first[0]])
        if splits := terms.splits_allowed(pair, hands):
            in_play = 1 + waiting + min(splits, 1 + unseen[pair - 1])
            check_enough(rules, unseen, in_play, sum(shown) + pair * (2 + waiting))
        else:
            check_enough(rules, unseen, 1, sum(shown) + sum(values))

        shoe = [count + values.count(value) for value, count in enumerate(unseen, 1)]
        self._matchup = matchup = BestPlay(terms, shoe, first, shares)
        kinds = None
        if pair in terms.hands.split_by_kind:
            kinds = np.array([[terms.hands.kinds.known(card) for card in cards]] * len(first))
        options = self._chances @ matchup.best_options(hands, waiting, kinds)
        self._dealer_blackjack = float(matchup.dealers[0])
        if hands > 1:
            options[:SPLIT] += terms.forfeits[values[0]] * self._dealer_blackjack
        self._options = {m: float(v) for m, v in zip(MOVES, options, strict=True) if v > -np.inf}

    @property
    def asks_early_surrender(self) -> bool:
        return self._mean(self._matchup.early_surrender()) > -np.inf

    @property
    def asks_insurance(self) -> bool:
        return self._mean(self._matchup.insurance_gain()) > -np.inf

    def play(self) -> Advice:
        """The moves of play, after the peek where there is one."""
        ruled_out = self._dealer_blackjack if self._matchup.terms.peeks else 0.0
        if not self._matchup.terms.is_played:
            raise BadInput("The dealer shows a blackjack, which ends the round before any move.")
        if ruled_out == 1:
            raise ShoeTooSmall(
                "No hand is played from this shoe: every card left gives the dealer blackjack."
            )
        return Advice({move: value / (1 - ruled_out) for move, value in self._options.items()})

    def insurance(self) -> Advice:
        """The value of the whole round, without insurance and with it."""
        plain, gain = self._played_on(), self._mean(self._matchup.insurance_gain())
        return Advice({Move.DECLINE: plain, Move.INSURE: plain + gain})

    def early_surrender(self, insuring: bool = True) -> Advice:
        """The value of the whole round, for a hand that stays in and for one that gives up."""
        insured = max(self._mean(self._matchup.insurance_gain()), 0) if insuring else 0
        given_up = self._mean(self._matchup.early_surrender())
        return Advice({Move.DECLINE: self._played_on() + insured, Move.SURRENDER: given_up})

    def _played_on(self) -> float:
        return max(self._options.values()) + self._mean(self._matchup.peeked)

    def _mean(self, by_hand: Floats) -> float:
        return float(self._chances @ by_hand)


@lru_cache(maxsize=1024)
def _find(
    rules: Rules,
    cards: tuple[Card | int, ...],
    split: bool,
    doubles: int,
    free: int,
    switched: bool,
) -> tuple[Ints, Floats]:
    """The hands that these cards can be, with their chances.

    Bare values could be hands with other moves, as K-K and K-Q are. They mean those with the most.
    """
    hands, found = terms_for(rules).hands, None
    if cards:
        found = hands.find(cards, split=split, doubles=doubles, free=free, switched=switched)
    if found is None:
        raise BadInput(
            "No round at this table asks about this hand. It needs two cards or more, "
            "and must not have bust or ended before its last card."
            + " Each double must have been allowed, and have drawn a card."
            * bool(doubles)
        )
    first, chances = found
    moves = hands.table.hands.legal[hands.state[first], 1].max(axis=1).tolist()
    meant = np.equal(moves, max(moves, key=int.bit_count))
    return first[meant], chances[meant] / chances[meant].sum()


def advise(
    rules: Rules,
    cards: Sequence[Card | int],
    up: Showing,
    unseen: Unseen,
    moves: Collection[Move] | None = None,
    *,
    hands: int = 1,
    waiting: int = 0,
    doubles: int = 0,
    free: int = 0,
    switched: bool = False,
) -> Advice:
    """The values of the legal `moves`: by default, of those that the rules allow in play.

    See also `Situation`.
    """
    if law.is_hidden(rules):
        stand_ins = law.cards_of_values(it.value if isinstance(it, Card) else it for it in cards)
        held = [
            it if isinstance(it, Card) else bare for it, bare in zip(cards, stand_ins, strict=True)
        ]
        valued = hidden.run_values if moves and Move.DECLINE in moves else hidden.hand_values
        values = valued(rules, held, _counts(unseen))
        return Advice({move: it for move, it in values.items() if moves is None or move in moves})
    situation = Situation(
        *(rules, cards, up, unseen),
        hands=hands,
        waiting=waiting,
        doubles=doubles,
        free=free,
        switched=switched,
    )
    if moves is None:
        return situation.play()
    if Move.DECLINE in moves:
        return situation.insurance() if Move.INSURE in moves else situation.early_surrender()
    return Advice({move: value for move, value in situation.play().values.items() if move in moves})


def advise_view(rules: Rules, view: RoundView, unseen: Unseen) -> Advice:
    """The values of the moves that a view offers to a box or, in the hidden game, to the banker."""
    if law.is_hidden(rules):
        return Advice(*hidden.hidden_advice(rules, view, _counts(unseen)))
    if not view.moves or view.turn is None or view.turn.box is None:
        raise BadInput("There is no advice to give: this player has no box to play now.")
    box = view.boxes[view.turn.box]
    hand = box.hands[view.turn.hand]
    cards = asked.own_cards(rules, view)
    up = [card.value for card in asked.face_up(rules, view)]
    if view.turn.question is Question.SWITCH:
        return whether_to_switch(rules, cards, up, unseen)
    if hand.total >= law.BUST:  # asked only to keep that a secret
        return Advice({Move.STAND: -hand.stake / box.stake})
    return advise(
        rules,
        cards,
        up,
        unseen,
        view.moves,
        hands=len(box.hands),
        waiting=sum(len(hand.cards) == 1 for hand in box.hands),
        doubles=hand.doubles,
        free=hand.free_stake // box.stake,
        switched=box.switched,
    )


def whether_to_switch(rules: Rules, cards: Sequence[Card], up: Showing, unseen: Unseen) -> Advice:
    """For one box's two `cards` and then the other's: the value of both, in stakes of one."""
    a1, a2, b1, b2 = cards

    def worth(*hands: tuple[Card, Card], switched: bool) -> float:
        played = (advise(rules, cards, up, unseen, switched=switched) for cards in hands)
        return sum(max(advice.values.values()) for advice in played)

    return Advice(
        {
            Move.DECLINE: worth((a1, a2), (b1, b2), switched=False),
            Move.SWITCH: worth((a1, b2), (b1, a2), switched=True),
        }
    )
