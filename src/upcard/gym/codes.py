"""The numbers that pass between an agent and an environment."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Observation = NDArray[np.int32]
Mask = NDArray[np.int8]


class Action(IntEnum):
    """What an agent can do. Stand and hit have the numbers that Gymnasium's own game gives them."""

    STAND = 0
    HIT = 1
    DOUBLE = 2
    SPLIT = 3
    SURRENDER = 4
    INSURE = 5
    DECLINE = 6
    BET = 7  # `BET + n` stakes `bets[n]`, where an episode is a shoe


class Phase(IntEnum):
    """What an observation asks."""

    PLAY = 0
    INSURANCE = 1
    EARLY_SURRENDER = 2
    DECIDED = 3  # a blackjack ended the round at the deal; one step collects the result
    OVER = 4
    BET = 5


class Field(IntEnum):
    """The place of each number in an observation."""

    PHASE = 0
    UPCARD = 1
    TOTAL = 2
    SOFT = 3
    CARDS = 4
    MAY_SPLIT = 5
    SPLIT_CARD = 6  # the value that was split to make this hand, or 0
    PAIRED = 7  # this split hand's second card had that value too
    INSURED = 8
    SUITED = 9  # two cards towards a suited 6-7-8, where that pays
    HELD = 10  # ten counts of the hand's cards
    SEEN = 20  # ten counts of the cards seen since the shuffle; a round's observation stops here
    BET = 30
