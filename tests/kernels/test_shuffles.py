from random import Random

import numpy as np

from tests.strategy.charts import TEXTBOOK
from upcard.game import shuffles
from upcard.game.rules import Rules
from upcard.kernels.hand_shuffle import hand_shuffle
from upcard.kernels.lockstep.lanes import LANES, new_lanes
from upcard.kernels.lockstep.shuffle import shuffle_to
from upcard.kernels.randomness import stream
from upcard.simulation.chunks import prepare
from upcard.simulation.scenario import Scenario, Seating
from upcard.strategy.profile import Profile
from upcard.strategy.side_stakes import SideStake


def shuffled_rows(times, rows):
    """`[shoe, row]`: the piles of one deck, in which a side bet makes each card a pile."""
    scenario = Scenario(Profile(Rules(decks=1)), TEXTBOOK, Seating(sides=(SideStake("21+3", 1),)))
    game, machine, _ = prepare(scenario)
    lanes, shoes = new_lanes(game, 1, 0), []
    for _ in range(times):
        lanes["shuffled"], lanes["taken"] = 0, 0
        lanes["up_to"][:] = machine["shoe"]["up_to"][:, None]
        shuffle_to(game, machine.shoe, lanes, rows)
        shoes.append(lanes["piles"][: rows * LANES].reshape(-1, LANES).T.copy())
    return np.concatenate(shoes)


def is_even(times, freedom):
    chi_squared = ((times - times.mean()) ** 2 / times.mean()).sum()
    return abs(chi_squared - freedom) < 4 * np.sqrt(2 * freedom)


def test_lockstep_deals_each_card_once_and_in_every_place_equally_often():
    shoes, times = shuffled_rows(250, 52), np.zeros((52, 52))
    assert (np.sort(shoes) == np.arange(52)).all()
    np.add.at(times, (np.arange(52), shoes), 1)
    assert is_even(times, 52 * 51)


def test_lockstep_deals_any_two_cards_in_a_row_equally_often():
    shoes = shuffled_rows(400, 5)
    for row in (0, 3):
        times = np.zeros((52, 52))
        np.add.at(times, (shoes[:, row], shoes[:, row + 1]), 1)
        assert is_even(times[~np.eye(52, dtype=bool)], 52 * 51 - 1)


def test_the_hand_shuffle_leaves_the_traces_that_the_engines_does():
    def traces(order):
        """How many old neighbours are now one, two, three and four cards apart."""
        gaps = np.diff(np.argsort(order))
        return [np.sum(gaps == gap) for gap in range(1, 5)]

    def by_kernel(state):
        cards = np.arange(104, dtype=np.uint8)
        hand_shuffle(state, cards)
        return cards

    state, below = stream(1), Random(1).randrange
    ours = np.array([traces(by_kernel(state)) for _ in range(600)])
    engines = np.array([traces(shuffles.hand_shuffle(range(104), below)) for _ in range(600)])
    se = np.sqrt((ours.var(axis=0) + engines.var(axis=0)) / 600)
    assert (abs(ours.mean(axis=0) - engines.mean(axis=0)) < 4 * se).all()
    assert ours[:, 0].mean() > 20  # a machine leaves one
