"""Index plays: the counts at which a player leaves the chart, and the move that results."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from upcard.game.errors import BadInput
from upcard.game.law import Facts
from upcard.game.moves import Move
from upcard.game.rules import Rules
from upcard.language.caution import Caution
from upcard.strategy.chart import Chart, Row, Up, check_column, columns, staked, up_name

IndexedMove = tuple[Row | None, Up, Move]
"""Whether to make one move with one row in one column. Insurance has no row."""

INSURANCE: IndexedMove = (None, 1, Move.INSURE)

INDEXED_MOVES = (Move.SPLIT, Move.SURRENDER, Move.DOUBLE, Move.STAND)
"""What a hand can have an index for. Hitting is what is left when all four say no."""


@dataclass(frozen=True)
class IndexPlay:
    """Make `move` at or above `index` and never under it; with `below`, the other way round."""

    row: Row | None
    up: Up
    move: Move
    index: int
    below: bool = False

    @property
    def choice(self) -> IndexedMove:
        return self.row, self.up, self.move

    @property
    def when(self) -> str:
        return "below" if self.below else "at or above"

    def applies(self, count: int) -> bool:
        return (count < self.index) == self.below

    def __str__(self) -> str:
        hand = f"{self.row} vs {up_name(self.up)}: " if self.row else ""
        return f"{hand}{self.move} {self.when} {self.index}"


@dataclass(frozen=True)
class Indices:
    """Index plays, at most one for each choice."""

    plays: tuple[IndexPlay, ...] = ()
    cautions: tuple[Caution, ...] = field(default=(), compare=False)
    """About the file that they were read from."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "plays", tuple(dict.fromkeys(self.plays)))
        for play in self.plays:
            if (other := self._by_choice[play.choice]) != play:
                raise BadInput(f'Two indices for one play: "{play}" and "{other}".')

    def __iter__(self) -> Iterator[IndexPlay]:
        return iter(self.plays)

    def __len__(self) -> int:
        return len(self.plays)

    def __add__(self, other: "Indices") -> "Indices":
        return Indices(self.plays + other.plays)

    @cached_property
    def _by_choice(self) -> dict[IndexedMove, IndexPlay]:
        return {play.choice: play for play in self.plays}

    @property
    def thresholds(self) -> tuple[int, ...]:
        """The only counts at which play can differ from that at the count before."""
        return tuple(sorted({play.index for play in self.plays}))

    def insures(self, count: int) -> bool:
        play = self._by_choice.get(INSURANCE)
        return play is not None and play.applies(count)

    def check_fit(self, rules: Rules) -> None:
        """Refuse a play against something that this table's dealer never shows."""
        for play in self.plays:
            if play.row:
                check_column(play.up, columns(rules), f'The index play "{play}"')

    def move(self, chart: Chart, hand: Facts, up: Up, legal: Collection[Move], count: int) -> Move:
        """The legal move with this hand at this count; the chart's, where no index says.

        A total's index serves any number of cards that has none of its own. A doubled or a free
        hand risks something else, and goes only by the indices that name it.
        """
        if Move.INSURE in legal:
            return Move.INSURE if self.insures(count) else Move.DECLINE
        if Move.RUN in legal or Move.SWITCH in legal:
            return chart.move(hand, up, legal)
        row = Row.narrowest(hand)
        answers = self._answers(row._replace(cards=0), up, count) | self._answers(row, up, count)
        if hand.pair:
            pair = Row("pair", hand.pair, 0, staked(hand))
            own = self._answers(pair, up, count)
            wanted = dict.fromkeys(chart.play(pair, up).moves, True) | own
            # A pair that is split ignores its total. Before the peek, the split is still to come.
            if wanted.get(Move.SPLIT) and (Move.SPLIT in legal or Move.DECLINE in legal):
                if wanted.get(Move.SURRENDER) and Move.SURRENDER in legal:
                    return Move.SURRENDER
                return Move.SPLIT if Move.SPLIT in legal else Move.DECLINE
            answers |= own
        allowed = [move for move in legal if answers.get(move, True)]
        by_chart = chart.move(hand, up, allowed)
        for move in (Move.SURRENDER, Move.DOUBLE, Move.STAND):
            if move in allowed and (move in answers or move is by_chart):
                return move
        return next(move for move in (Move.HIT, Move.DECLINE, Move.STAND) if move in legal)

    def _answers(self, row: Row, up: Up, count: int) -> dict[Move, bool]:
        """Yes or no, for each move that has an index in this cell."""
        plays = (self._by_choice.get((row, up, move)) for move in INDEXED_MOVES)
        return {play.move: play.applies(count) for play in plays if play}


def _hard(total: int, up: int, move: Move, index: int) -> IndexPlay:
    return IndexPlay(Row("hard", total), up, move, index)


# Don Schlesinger's Hi-Lo indices, for shoes where the dealer stands on soft 17.
ILLUSTRIOUS_18 = Indices(
    (
        IndexPlay(*INSURANCE, 3),
        _hard(16, 10, Move.STAND, 0),
        _hard(15, 10, Move.STAND, 4),
        IndexPlay(Row("pair", 10), 5, Move.SPLIT, 5),
        IndexPlay(Row("pair", 10), 6, Move.SPLIT, 4),
        _hard(10, 10, Move.DOUBLE, 4),
        _hard(12, 3, Move.STAND, 2),
        _hard(12, 2, Move.STAND, 3),
        _hard(11, 1, Move.DOUBLE, 1),
        _hard(9, 2, Move.DOUBLE, 1),
        _hard(10, 1, Move.DOUBLE, 4),
        _hard(9, 7, Move.DOUBLE, 3),
        _hard(16, 9, Move.STAND, 5),
        _hard(13, 2, Move.STAND, -1),
        _hard(12, 4, Move.STAND, 0),
        _hard(12, 5, Move.STAND, -2),
        _hard(12, 6, Move.STAND, -1),
        _hard(13, 3, Move.STAND, -2),
    )
)
FAB_4 = Indices(
    (
        _hard(14, 10, Move.SURRENDER, 3),
        _hard(15, 10, Move.SURRENDER, 0),
        _hard(15, 9, Move.SURRENDER, 2),
        _hard(15, 1, Move.SURRENDER, 1),
    )
)

NAMED_INDICES = {"illustrious-18": ILLUSTRIOUS_18, "fab-4": FAB_4, "none": Indices()}
