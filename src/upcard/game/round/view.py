"""A round as one viewer may see it. Only views reach a screen, a computer player or an agent.

A view is built up from what is visible, never copied from the round and then censored.
"""

from dataclasses import dataclass
from functools import lru_cache

from upcard.game import law
from upcard.game.cards import Card, Cards
from upcard.game.chips import Chips
from upcard.game.moves import Move, Question
from upcard.game.round.boxes import Box, Result, SideBet
from upcard.game.round.events import Event
from upcard.game.round.legal import Funds, boxes_to_open, legal_moves
from upcard.game.round.state import Round
from upcard.game.rules import Rules


@dataclass(frozen=True, slots=True)
class CardsView:
    cards: tuple[Card | None, ...]  # None for a card that this viewer cannot see
    total: int  # of the cards that they can
    soft: bool
    face_down: int | None  # the first of `down_places`
    down_places: tuple[int, ...]  # of the cards that are not yet shown to everyone
    totals: tuple[int, ...]  # as each card landed
    special: str | None  # the name of its line. A dealer's Charlie is not named
    is_natural: bool


@dataclass(frozen=True, slots=True)
class HandView(CardsView):
    stake: Chips  # the player's own
    free_stake: Chips  # the house's
    from_split: bool
    doubled: bool
    doubles: int
    surrendered: bool
    result: Result | None


@dataclass(frozen=True, slots=True)
class BoxView:
    owner: str
    seat: int
    stake: Chips
    hands: tuple[HandView, ...]
    sides: tuple[SideBet, ...]
    net: Chips
    switched: bool


@dataclass(frozen=True, slots=True)
class Turn:
    question: Question
    player: str | None
    box: int | None  # None when the banker is asked
    hand: int


@dataclass(frozen=True, slots=True)
class RoundView:
    boxes: tuple[BoxView, ...]
    dealer: CardsView
    upcard: Card | None
    banker: str | None
    turn: Turn | None
    moves: tuple[Move, ...]  # only for the player who is asked
    is_over: bool
    free_moves: tuple[Move, ...] = ()  # those of them that the house stakes
    to_open: tuple[int, ...] = ()  # the places of the boxes that a banker who is asked may open

    @property
    def seen(self) -> Cards:
        """Every card on the table that this viewer can see."""
        rows = [hand for box in self.boxes for hand in box.hands] + [self.dealer]
        return tuple(card for row in rows for card in row.cards if card)


@lru_cache(maxsize=8192)  # room for every opening hand
def _totals(rules: Rules, shown: tuple[Card | None, ...]) -> tuple[tuple[int, ...], int, bool]:
    """The total as each card landed, the last of those, and whether it is soft."""
    total, soft = law.total_of(rules, filter(None, shown))
    return (*_totals(rules, shown[:-1])[0], total) if shown else (), total, soft


def _visible(
    rules: Rules, cards: Cards, down: tuple[int, ...], is_own: bool
) -> tuple[tuple[Card | None, ...], int, bool, int | None, tuple[int, ...], tuple[int, ...]]:
    shown: tuple[Card | None, ...] = cards
    if down and not is_own:
        shown = tuple([None if place in down else card for place, card in enumerate(cards)])
    totals, total, soft = _totals(rules, shown)
    return shown, total, soft, down[0] if down else None, down, totals


def _hand_view(rules: Rules, box: Box, place: int, is_own: bool) -> HandView:
    stake, cards, facts, result = hand = box.hands[place]
    down = tuple(range(box.down_cards(rules, place)))
    special = hand.special if is_own or not down else None
    return HandView(
        *_visible(rules, cards, down, is_own),
        special=special,
        is_natural=special is not None and facts.score.is_natural,
        stake=stake,
        free_stake=box.stake * facts.stake.free,
        from_split=facts.split,
        doubled=facts.doubles > 0,
        doubles=facts.doubles,
        surrendered=facts.surrendered,
        result=result,
    )


@lru_cache(maxsize=4096)  # a move changes one box, and the others are viewed again as they were
def _box_view(rules: Rules, box: Box, is_own: bool) -> BoxView:
    hands = tuple([_hand_view(rules, box, place, is_own) for place in range(len(box.hands))])
    return BoxView(box.owner, box.seat, box.stake, hands, box.sides, box.net, bool(box.switched))


def view_box(rules: Rules, box: Box, viewer: str | None) -> BoxView:
    return _box_view(rules, box, box.face_down and box.owner == viewer)


@lru_cache(maxsize=4096)
def _dealer_view(rules: Rules, dealer: Cards, down: tuple[int, ...], is_own: bool) -> CardsView:
    visible = _visible(rules, dealer, down, is_own)
    seen = law.dealer_hand(rules, filter(None, visible[0])).score
    is_named = seen.bonus and (seen.is_natural or seen.bonus.is_written)
    return CardsView(
        *visible, seen.bonus.name if seen.bonus and is_named else None, seen.is_natural
    )


def view_dealer(
    round: Round, viewer: str | None, down: tuple[int, ...], as_house: bool = False
) -> CardsView:
    """The dealer's cards, with those at these places face down. A banker may look at them."""
    banks = as_house or (viewer is not None and viewer == round.banker)
    has_hole_card = law.face_up_places(round.rules) == (0,)  # which even a banker may not see
    return _dealer_view(round.rules, round.dealer, down, banks and not has_hole_card)


def watch_round(round: Round) -> RoundView:
    """What everyone sees."""
    rules, question, turn = round.rules, round.question, None
    if question:
        turn = Turn(
            question, round.asked, None if question.is_for_banker else round.box, round.hand
        )
    boxes = tuple([_box_view(rules, box, False) for box in round.boxes])
    dealer = _dealer_view(rules, round.dealer, round.dealer_down_places, False)
    return RoundView(boxes, dealer, round.upcard, round.banker, turn, (), round.is_over)


def view_round(
    round: Round,
    viewer: str | None,
    funds: Funds | None = None,
    *,
    as_house: bool = False,
    watched: RoundView | None = None,
) -> RoundView:
    """What a player sees, or with None a watcher. `funds` are those of whoever is asked.

    `as_house` is for whatever banks for the house by best play. It sees the dealer's cards.
    `watched` is the round's `watch_round`, from a caller who has many viewers.
    """
    view, rules = watched or watch_round(round), round.rules
    boxes, dealer, turn = view.boxes, view.dealer, view.turn
    for place, box in enumerate(round.boxes):
        if box.face_down and box.owner == viewer:
            boxes = (*boxes[:place], _box_view(rules, box, True), *boxes[place + 1 :])
    if banks := as_house or (viewer is not None and viewer == round.banker):
        dealer = view_dealer(round, viewer, dealer.down_places, as_house)
    if not turn or not (banks if turn.box is None else turn.player == viewer):
        return RoundView(boxes, dealer, view.upcard, view.banker, turn, (), view.is_over)
    moves = legal_moves(round, funds)
    hand = round.asked_hand if turn.question is Question.PLAY else None
    free = tuple([move for move in moves if hand and law.is_free(rules, hand, move)])
    to_open = boxes_to_open(round)
    return RoundView(boxes, dealer, view.upcard, view.banker, turn, moves, False, free, to_open)


def may_hear(round: Round, event: Event, viewer: str | None) -> bool:
    """Whether a viewer may be told of an event."""
    if not event.private:
        return True
    owner = round.banker if event.box is None else round.boxes[event.box].owner
    return viewer is not None and viewer == owner
