"""The decisions that a chart and its indices can tell apart, and the indices that bear on each."""

from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.game.law import Facts
from upcard.game.moves import Move
from upcard.game.rules import Rules
from upcard.kernels.encoding import encode_rules
from upcard.kernels.layout import GAME, RUNNING, SWITCHING, sparse_record
from upcard.lookups.hands import moves_in
from upcard.lookups.states import Numbering
from upcard.lookups.table import Lookups, lookups
from upcard.simulation.scenario import Scenario
from upcard.strategy.chart import Chart, Row, Up, staked, up_of
from upcard.strategy.indices import INSURANCE, IndexedMove, IndexPlay, Indices

Kin = tuple[Row, Up, Move]
"""One move with one total against one column, whatever the cards and whatever else is legal."""


Answers = tuple[bool | None, ...]
"""For each of a situation's choices: whether its index says yes, or None if it has none."""


@dataclass(frozen=True, eq=False)
class Situation:
    chart: Chart
    hand: Facts
    """One of those that are in it."""
    row: Row
    """Its total's: by its number of cards too, where that changes the chart's play."""
    up: Up
    legal: tuple[Move, ...]
    _moves: dict[Answers, Move] = field(default_factory=dict)

    @cached_property
    def charted(self) -> Move:
        return self.chart.move(self.hand, self.up, self.legal)

    @cached_property
    def choices(self) -> tuple[IndexedMove, ...]:
        hand, up, legal = self.hand, self.up, self.legal
        if Move.INSURE in legal:
            return (INSURANCE,)
        by_total = (Move.SURRENDER, Move.DOUBLE, Move.STAND)
        choices = [(self.row, up, move) for move in by_total if move in legal]
        # Before the peek nobody can split yet, but a pair that will be split does not give up.
        if hand.pair and (Move.SPLIT in legal or Move.DECLINE in legal):
            pair = Row("pair", hand.pair, 0, staked(hand))
            if Move.SURRENDER in legal and Move.SPLIT in self.chart.play(pair, up).moves:
                choices.append((pair, up, Move.SURRENDER))
            choices.append((pair, up, Move.SPLIT))
        return tuple(choices)

    def kin(self, move: Move) -> Kin:
        return Row(self.row.kind, self.row.number, 0, self.row.staked), self.up, move

    def move(self, answers: Answers) -> Move:
        if answers not in self._moves:
            given = zip(self.choices, answers, strict=True)
            plays = Indices(
                tuple(IndexPlay(*it, 0, not yes) for it, yes in given if yes is not None)
            )
            self._moves[answers] = plays.move(self.chart, self.hand, self.up, self.legal, 0)
        return self._moves[answers]


class Situations(NamedTuple):
    each: list[Situation]
    cells: tuple[NDArray[np.intp], ...]
    """The states, questions and showings at which a hand has a choice."""
    of_cell: NDArray[np.intp]


def situations(scenario: Scenario) -> Situations:
    assert scenario.chart is not None
    rules = scenario.profile.rules
    return _situations(rules, lookups(rules, scenario.most_cards), scenario.chart)


@lru_cache(maxsize=2)
def _situations(rules: Rules, table: Lookups, chart: Chart) -> Situations:
    game = sparse_record(GAME).view(np.recarray)[0]
    encode_rules(game, rules, table)
    facts, dealer = table.hands.facts, table.dealer
    legal = game.legal[: len(facts), :, : len(dealer.showings)].copy()
    legal[:, (SWITCHING, RUNNING)] = legal[..., dealer.natural[list(dealer.showings)]] = 0
    states, _, showings = cells = np.nonzero(legal & (legal - 1))

    looks = Numbering[tuple[Row, int]]()
    look_of = np.array([looks((Row.narrowest(hand), hand.pair)) for hand in facts])
    alike = (look_of[states] * legal.shape[-1] + showings) << 16 | legal[cells]
    _, examples, example_of = np.unique(alike, return_index=True, return_inverse=True)

    sizes = {row.cards for row in chart}

    @cache
    def goes_by_cards(row: Row, up: Up) -> bool:
        return len({chart.play(row._replace(cards=n), up) for n in sizes}) > 1

    each: list[Situation] = []
    numbers, ups, number_of = Numbering[object](), [up_of(it) for it in dealer.shown], []
    for state, question, showing in zip(*(it[examples].tolist() for it in cells), strict=True):
        hand, up, moves = facts[state], ups[showing], moves_in(int(legal[state, question, showing]))
        narrowest, _ = looks.items[look_of[state]]
        row = narrowest._replace(cards=0)
        row = narrowest if goes_by_cards(row, up) else row
        number_of.append(numbers(moves if Move.INSURE in moves else (row, hand.pair, up, moves)))
        if number_of[-1] == len(each):
            each.append(Situation(chart, hand, row, up, moves))
    return Situations(each, cells, np.array(number_of, np.intp)[example_of])
