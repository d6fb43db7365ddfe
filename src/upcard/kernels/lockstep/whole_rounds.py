"""A round of one box as a single table, from its first card to its result.

A state is a node of the machine for the hand, with what the dealer holds. Only the pairs that a
round can reach are numbered: some 2,000 for `classic`.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from upcard.kernels import layout
from upcard.kernels.encoding import fill
from upcard.kernels.layout import BATCHES, Game, fields, new_record, record
from upcard.kernels.lockstep.lanes import MOST_NETS
from upcard.kernels.lockstep.machine import ENDED, FORK, Machine, TooManyStates

WholeRounds: TypeAlias = Any  # a record of _WHOLE_ROUNDS
Ints = NDArray[np.int64]

# An idle lane lets every card pass, and state START - n lets n pass before a round begins.
IDLE, START = 0, (layout.MOST_HANDS + 1) * layout.LONGEST_HAND

NOT_PLAIN = -1

_MOST_STATES, _MOST_ENTRIES = 2**15, 2**19
_PAIR = 2**16  # a state's key is the hand's node times this, plus the dealer's part
_SPLITS = _PAIR - 1  # the dealer's part, for a hand that splits

_WHOLE_ROUNDS = record(
    # The states that wait for a card come first, then these three sorts.
    *fields(np.uint16, "first_fork first_over first_split"),
    # Its rounds have one box, and a dealer who draws as for the side bets that are always placed.
    ("draws_alike", np.uint8, layout.BANKER_RAN + 1),  # by the need of those that are placed
    ("sets_aside", np.bool_),  # whether the count ever asks for any other round
    ("next", np.uint16, _MOST_ENTRIES),  # by state and kind
    ("after_fork", np.uint16, _MOST_ENTRIES),  # by level and fork
    *fields((np.uint16, _MOST_STATES), "hand dealer"),  # the nodes
    ("net", np.float64, _MOST_STATES),  # of a round that is over
    # A round is plain if its level has the counter bet one box, and no side bet.
    # Such rounds are only counted, in a cell that is the sum of these two and the batch.
    ("level_cell", np.int32, layout.MOST_LEVELS),  # NOT_PLAIN for other rounds
    ("net_cell", np.uint16, _MOST_STATES),
    ("nets", np.float64, MOST_NETS),  # the different ones
    ("net_count", np.uint32),
)


def build_whole_rounds(game: Game, machine: Machine) -> WholeRounds:
    play = _Play(game, machine)
    keys = play.reachable()
    hands, dealers = np.divmod(keys, _PAIR)
    is_fork, is_over, splits = play.is_fork(keys), play.is_over(keys), dealers == _SPLITS
    order = np.argsort(is_fork + 2 * is_over + 3 * splits, kind="stable")

    deal = _deal_rows(np.searchsorted(keys, play.openings))
    states = START + sum(map(len, deal)) + np.argsort(order)
    rows = [np.repeat([IDLE, *range(2, START + 1)], play.kinds).reshape(START, -1)]
    for dealing in deal[:-1]:
        rows.append(sum(map(len, rows)) + len(dealing) + dealing)
    rows += states[deal[-1]], states[np.searchsorted(keys, play.after_card(keys[order]))]
    table = np.concatenate(rows)
    table[states[is_over]] = table[START]
    after_fork = states[np.searchsorted(keys, play.after_fork(keys[is_fork]))]
    if len(table) > _MOST_STATES or max(table.size, after_fork.size) > _MOST_ENTRIES:
        raise TooManyStates

    rounds = new_record(_WHOLE_ROUNDS)
    rounds.first_split = len(table) - splits.sum()
    rounds.first_over = rounds.first_split - is_over.sum()
    rounds.first_fork = rounds.first_over - is_fork.sum()
    fill(rounds.next, table.ravel())
    fill(rounds.after_fork, after_fork.ravel())
    rounds.hand[states], rounds.dealer[states] = hands, dealers
    results = machine.result[dealers[is_over]]
    rounds.net[states[is_over]] = machine.nets[hands[is_over] - ENDED, results]
    draws, needs = game.dealer_draws[: game.dealer_states], game.placed_need[: game.level_count]
    rounds.draws_alike = (draws == draws[:, [game.side_need]]).all(axis=0)
    rounds.sets_aside = game.boxes > 1 or not rounds.draws_alike[needs].all()
    _number_cells(rounds, game, states[is_over])
    return rounds


def _number_cells(rounds: WholeRounds, game: Game, over: Ints) -> None:
    nets, places = np.unique(rounds.net[over], return_inverse=True)
    is_plain = (game.own_next == 1).all(axis=0) & (game.placed == 0)
    if game.side_count != game.betting_count or len(nets) > MOST_NETS:
        rounds.level_cell = NOT_PLAIN
        return
    rounds.net_count, rounds.net_cell[over] = len(nets), places * BATCHES
    rounds.level_cell = np.where(
        is_plain, np.arange(len(is_plain)) * len(nets) * BATCHES, NOT_PLAIN
    )
    fill(rounds.nets, nets)


def _deal_rows(openings: Ints) -> list[Ints]:
    """For each card of the deal, the rows of its states. Deals that go on alike share one."""
    deal: list[Ints] = []
    while openings.ndim:
        every = openings.reshape(-1, openings.shape[-1])
        rows, places = np.unique(every, axis=0, return_inverse=True)
        deal.insert(0, rows)
        openings = places.reshape(openings.shape[:-1])
    return deal


class _Play:
    """What follows from the keys of some states.

    Until the hand has ended, the dealer's part of a key is the place of their first cards in
    `_dealt`. After that it is their node.
    """

    def __init__(self, game: Game, machine: Machine) -> None:
        kinds = self.kinds = int(machine["shoe"]["kinds"])
        self._next = machine.next[:kinds].T.astype(np.int64)
        self._forks, self._faced = np.asarray(machine.forks), machine.faced
        self._always_splits = np.resize(self._forks["always_splits"], len(self._faced))
        self._plans = game.plans[:, 0, : game.level_count]
        entries = machine.dealer_entry[: machine.faces, :kinds, :kinds].reshape(-1, kinds**2)
        self._dealt, dealt = np.unique(entries.T, axis=0, return_inverse=True)

        first, dealers_first, second, dealers_second = np.indices((kinds,) * 4, sparse=True)
        dealers = dealers_first, dealers_second
        hands = self._next[self._next[machine.entry[1][dealers], first], second]
        openings = self._key(hands, dealt.reshape(kinds, kinds)[dealers])
        self.openings: Ints = openings if game.dealer_cards == 2 else openings[..., 0]
        """`[a kind for each card of the deal]`"""

    def _key(self, hands: Ints, dealt: Ints) -> Ints:
        dealers = np.where(hands >= ENDED, self._dealt[dealt, self._faced[hands]], dealt)
        return hands * _PAIR + np.where(self._always_splits[hands], _SPLITS, dealers)

    def is_fork(self, keys: Ints) -> NDArray[np.bool_]:
        return np.asarray(
            (keys >= FORK * _PAIR) & (keys < ENDED * _PAIR) & (keys % _PAIR != _SPLITS)
        )

    def is_over(self, keys: Ints) -> NDArray[np.bool_]:
        return np.asarray((keys >= ENDED * _PAIR) & (keys % _PAIR >= ENDED))

    def after_card(self, keys: Ints) -> Ints:
        """`[place in keys, kind]`"""
        hands, dealers = np.divmod(keys, _PAIR)
        after, draws, has_ended = np.tile(keys[:, None], self.kinds), hands < FORK, hands >= ENDED
        after[draws] = self._key(self._next[hands[draws]], dealers[draws, None])
        after[has_ended] = hands[has_ended, None] * _PAIR + self._next[dealers[has_ended]]
        return after

    def after_fork(self, forks: Ints) -> Ints:
        """`[level, place in forks]`: the key once the counter has answered all that is asked."""
        keys = np.tile(forks, (self._plans.shape[1], 1))
        while len((asked := np.nonzero(self.is_fork(keys)))[0]):
            hands, dealt = np.divmod(keys[asked], _PAIR)
            after = self._forks["after"][hands, self._plans[self._forks["plan"][hands], asked[0]]]
            splitting = hands * _PAIR + _SPLITS
            keys[asked] = np.where(after == hands, splitting, self._key(after.astype(int), dealt))
        return keys

    def reachable(self) -> Ints:
        """Every key, in order."""
        keys = fresh = np.unique(self.openings)
        while len(fresh):
            after = np.append(self.after_card(fresh), self.after_fork(fresh[self.is_fork(fresh)]))
            fresh = np.setdiff1d(after, keys)
            keys = np.union1d(keys, fresh)
        return keys
