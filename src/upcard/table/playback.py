"""What each line of a table's story changed on the felt, for a screen that acts the story out.

It follows the steps that a command took. Any that it has missed, as after a restart, are dealt
again from the table's script, so nothing more is stored, and no rule is here.
"""

from collections.abc import Iterator, Mapping, Sequence
from operator import countOf
from typing import NamedTuple

from upcard.game.chips import Chips
from upcard.game.moves import Move
from upcard.game.round.boxes import Box
from upcard.game.round.croupier import Progress, give_card, give_move, start_round, void_round
from upcard.game.round.events import Event
from upcard.game.round.legal import boxes_to_open, formality
from upcard.game.round.stakes import position
from upcard.game.round.state import Round, Step
from upcard.game.round.view import BoxView, CardsView, view_box, view_dealer
from upcard.table.state import News, Table


class FeltChange(NamedTuple):
    """The parts of the felt that changed, each as it then lay for one viewer."""

    boxes: tuple[BoxView, ...]
    dealer: CardsView | None
    chips: dict[str, Chips]  # the free chips of those boxes' owners
    in_deal: bool  # it is part of the opening deal


class Act(NamedTuple):
    """What one event changed. It holds secrets: only its `FeltChange`s may be shown."""

    after: Round
    boxes: list[Box]
    dealer_down: tuple[int, ...] | None  # None if the dealer's hand has not changed
    chips: dict[str, Chips]
    in_deal: bool

    def has_secret_of(self, viewer: str) -> bool:
        """Whether any of these cards are theirs and lie face down. If not, they see what all do."""
        if self.dealer_down and viewer == self.after.banker:
            return True
        return viewer in self.chips and any(box.face_down for box in self.boxes)

    def seen_by(self, viewer: str | None) -> FeltChange:
        after, down = self.after, self.dealer_down
        boxes = tuple([view_box(after.rules, box, viewer) for box in self.boxes])
        dealer = None if down is None else view_dealer(after, viewer, down)
        return FeltChange(boxes, dealer, self.chips, self.in_deal)


def _shows_dealer(event: Event) -> bool:
    return event.box is None and event.code == "shown"


def _untold(round: Round, event: Event) -> Round:
    """A round less the result that an event pays, or the card that it turns over."""
    if event.box is None:
        return round._replace(step=Step.PLAY) if event.code == "shown" else round
    box = round.boxes[event.box]
    if event.code == "shown":
        box = box._replace(face_down=True)
    elif event.side:
        sides = (s._replace(result=None) if s.name == event.side else s for s in box.sides)
        box = box._replace(sides=tuple(sides))
    elif event.result:
        box = box.with_hand(event.hand, box.hands[event.hand]._replace(result=None))
    else:
        return round
    return round._replace(boxes=(*round.boxes[: event.box], box, *round.boxes[event.box + 1 :]))


def _frames(after: Round, events: Sequence[Event]) -> list[Round]:
    """The round after each event of one card or move, which the first of them tells of."""
    frames = [after]
    for event in reversed(events[1:]):
        frames.append(_untold(frames[-1], event))
    return frames[::-1]


def _gain(then: Round, now: Round, owner: str) -> Chips:
    """The free chips that a player has gained between two moments of a round."""
    gain = 0
    for place, old in enumerate(then.boxes):
        if old.owner == owner and old is not (new := now.boxes[place]):
            was, has = position(now.rules, old), position(now.rules, new)
            gain += has.net - was.net + was.player_risk - has.player_risk
    return gain


def _count_events(story: Sequence[Event | News]) -> int:
    return countOf(map(type, story), Event)


class Playback:
    """One of a table's rounds, as it lay before its first event and after each."""

    def __init__(self, table: Table) -> None:
        round = table.round
        assert round is not None
        chooses = round.banker_chooses
        self._frames = [start_round(round.rules, table.opening, round.banker, person_banks=chooses)]
        self._events: list[Event] = []
        self._cards = self._moves = 0

    def _next(self, table: Table, told: Event) -> Progress | None:
        """The step that begins with this event."""
        round = self._frames[-1]
        if round.needs_card and self._cards < len(table.drawn):
            self._cards += 1
            return give_card(round, table.drawn[self._cards - 1])
        if only_answer := formality(round):
            return give_move(round, only_answer)
        if round.question and self._moves < len(table.moves):
            move = table.moves[self._moves]
            if move is Move.OPEN and told.box not in boxes_to_open(round):
                return None
            self._moves += 1
            return give_move(round, move, box=told.box)
        return void_round(round) if round.needs_card else None

    def _take(self, progress: Progress) -> None:
        after, events = progress
        self._frames += _frames(after, events) if len(events) > 1 else (after,)
        self._events += events

    def follow(self, table: Table, steps: Sequence[Progress]) -> None:
        """Take the steps that led to this table, if they are all that is missing."""
        taken = sum([len(events) for _, events in steps])
        if len(self._events) + taken == _count_events(table.story):
            for progress in steps:
                self._take(progress)
            self._cards, self._moves = len(table.drawn), len(table.moves)

    def _catch_up(self, table: Table) -> None:
        story = [told for told in table.story if isinstance(told, Event)]
        while len(self._events) < len(story):
            if not (progress := self._next(table, story[len(self._events)])):
                return
            self._take(progress)

    def opening(self, table: Table, chips: Mapping[str, Chips]) -> Act:
        """The whole felt, before the first card."""
        first = self._frames[0]
        return _act(table, first, list(first.boxes), (), chips, in_deal=True)

    def acts(self, table: Table, since: int, chips: Mapping[str, Chips]) -> Iterator[Act | None]:
        """One for each thing in the story from a place on."""
        if len(self._events) < _count_events(table.story):
            self._catch_up(table)
        place = _count_events(table.story[:since])
        for told in table.story[since:]:
            if isinstance(told, News):
                yield None
                continue
            place += 1
            # What the script does not give is not acted out: a line about a lack of chips, or a
            # story that another release began.
            if self._events[place - 1 : place] != [told]:
                yield None
                continue
            before, after = self._frames[place - 1 : place + 1]
            down = None if told.box is not None else after.dealer_down_places
            if down and told.code == "shown":  # they are turned one after another
                down = down[sum(map(_shows_dealer, self._events[:place])) :]
            boxes = [box for box in after.boxes if box not in before.boxes]
            in_deal = before.step is Step.DEAL
            shows = after is not before and (boxes or down is not None)
            yield _act(table, after, boxes, down, chips, in_deal) if shows else None


def _act(
    table: Table,
    after: Round,
    boxes: list[Box],
    dealer_down: tuple[int, ...] | None,
    chips: Mapping[str, Chips],
    in_deal: bool,
) -> Act:
    now = table.round
    assert now is not None
    free = {box.owner: chips.get(box.owner, 0) - _gain(after, now, box.owner) for box in boxes}
    return Act(after, boxes, dealer_down, free, in_deal)
