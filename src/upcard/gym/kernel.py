"""An agent at a table that pauses at each decision, on the simulator's round and lookups."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from upcard.game.cards import DECK
from upcard.gym.codes import INSTEAD, Action, Field, Observation, Phase
from upcard.gym.sights import Sight
from upcard.kernels import layout
from upcard.kernels.compiling import kernel
from upcard.kernels.felt import discard, lay_card, lay_move
from upcard.kernels.layout import MOST_HANDS, OVER, Felt, Game
from upcard.kernels.round import box_net, carry_on, give_card, give_move, start_round
from upcard.kernels.shoe import begin_shoe, draw, is_finished, reshuffle
from upcard.lookups.hands import RUN, SWITCH
from upcard.lookups.states import EMPTY

Table: TypeAlias = Any  # a record of TABLE
Seat: TypeAlias = Any  # a record of SEAT
Records = NDArray[np.void]
Flags = NDArray[np.bool_]
Ints = NDArray[np.int64]

TABLE = layout.record(
    ("game", layout.GAME),
    ("is_wide", np.bool_),
    ("sights", np.int32, (layout.MOST_STATES, len(Sight._fields))),
    ("is_pair", np.uint8, (len(DECK), len(DECK))),
)

SEAT = layout.record(
    ("phase", np.int64),
    ("legal", np.int64),  # a bit for each action that is allowed now
    ("switched", np.bool_),
    ("bet", np.int64),  # in units
    ("net", np.float64),  # of one unit, once the round is over
    ("rounds", np.int64),  # dealt from this shoe
    ("seen", np.int32, 10),  # in the finished rounds of this shoe
    ("shoe", layout.SHOE),
    ("round", layout.ROUND),
    ("felt", layout.FELT),
)

_STANDS = 1 << Action.STAND
_VALUES = np.array([card.value for card in DECK])
_ADDED_SIGHTS = Sight._fields.index("doubles")
_PHASES = np.full(layout.QUESTIONS, Phase.PLAY)
_PHASES[[layout.INSURANCE, layout.EARLY_SURRENDER]] = Phase.INSURANCE, Phase.EARLY_SURRENDER
_PHASES[[layout.SWITCHING, layout.RUNNING]] = Phase.SWITCH, Phase.RUN


@kernel
def reset(tables: Records, seats: Records, bets: Ints, chosen: Flags, stacked: bool) -> None:
    """Start an episode at the `chosen` seats. With no `bets` to choose from, it is one round."""
    for place in range(len(seats)):
        if chosen[place]:
            _begin_episode(tables[0].game, seats[place], len(bets), stacked)


@kernel(allocates=True)
def are_actions(numbers: Ints, count: int) -> bool:
    """NumPy's own `min` and `max` would take as long as a step at dozens of tables."""
    return bool(numbers.min() >= 0 and numbers.max() < count)


@kernel
def step(
    tables: Records,
    seats: Records,
    bets: Ints,
    actions: Ints,
    rewards: NDArray[np.float64],
    ended: Flags,
    illegal: Flags,
) -> None:
    """Take an action at each seat, or start a new episode where the last one is over."""
    game = tables[0].game
    for place in range(len(seats)):
        seat, action = seats[place], actions[place]
        rewards[place], ended[place], illegal[place] = 0.0, False, False
        if seat.phase == Phase.OVER:
            _begin_episode(game, seat, len(bets), False)
            continue
        if seat.phase == Phase.BET:
            illegal[place] = action < Action.BET
            _begin_round(game, seat, bets[max(action - Action.BET, 0)])
        else:
            illegal[place] = action >= Action.BET or not seat.legal >> action & 1
            _answer(game, seat, INSTEAD[seat.legal] if illegal[place] else action)
        if seat.phase == Phase.OVER:
            rewards[place] = seat.bet * seat.net if len(bets) else seat.net / game.boxes
            if len(bets):
                _clear_table(game, seat)
            ended[place] = seat.phase == Phase.OVER


@kernel
def observe(
    tables: Records, seats: Records, observations: Observation, masks: NDArray[np.int8]
) -> None:
    """Fill arrays of zeros with what each agent sees, and may do."""
    table = tables[0]
    game, is_shoe = table.game, masks.shape[1] > Action.BET
    for place in range(len(seats)):
        seat, observation = seats[place], observations[place]
        in_round = seat.phase != Phase.OVER and seat.phase != Phase.BET
        observation[Field.PHASE] = seat.phase
        if in_round:
            _view_round(table, seat, observation)
        if is_shoe:
            seen = observation[Field.SEEN.value : Field.BET.value]
            # Once the discards have been shuffled to finish a round, they are unseen again.
            for value in range(0 if seat.shoe.laps else 10):
                seen[value] = seat.seen[value]
            if in_round:
                _count_cards(seat.felt, game.boxes, seen)
                for card in range(game.dealer_cards):
                    up = _VALUES[seat.felt.cards[game.boxes, 0, card]]
                    seen[up - 1] += not game.dealer_face_down[card]
                observation[Field.BET] = seat.bet
        for action in range(Action.BET.value):
            masks[place, action] = seat.legal >> action & 1
        for action in range(Action.BET.value, masks.shape[1]):
            masks[place, action] = seat.phase == Phase.BET


@kernel
def _view_round(table: Table, seat: Seat, view: Observation) -> None:
    game, round = table.game, seat.round
    if seat.phase == Phase.DECIDED:
        box, hand, state = 0, 0, game.next[game.next[EMPTY, round.dealt[0, 0]], round.dealt[1, 0]]
    else:
        box, hand, state = int(round.box), int(round.hand), round.hands[round.box, round.hand]
    cards, sight = seat.felt.cards[box, hand], table.sights[state]
    view[Field.TOTAL], view[Field.SOFT], view[Field.SUITED] = sight[0], sight[1], sight[2]
    view[Field.CARDS] = seat.felt.sizes[box, hand]
    view[Field.MAY_SPLIT] = seat.legal >> Action.SPLIT.value & 1
    view[Field.INSURED] = round.insured[box]
    if round.hand_count[box] > 1:
        view[Field.SPLIT_CARD] = _VALUES[cards[0]]
        view[Field.PAIRED] = table.is_pair[cards[0], cards[1]]
    for card in range(view[Field.CARDS]):
        view[Field.HELD + _VALUES[cards[card]] - 1] += 1

    higher = lower = 0
    for card in range(game.dealer_cards):
        if not game.dealer_face_down[card]:
            up = _VALUES[seat.felt.cards[game.boxes, 0, card]]
            higher, lower = max(higher, up), min(higher, up)
    view[Field.UPCARD] = higher
    if table.is_wide:
        view[Field.SECOND_UPCARD] = lower
        for field in range(_ADDED_SIGHTS, len(sight)):
            view[Field.DOUBLES + field - _ADDED_SIGHTS] = sight[field]
        view[Field.BOX], view[Field.SWITCHED] = box, seat.switched
        for card in range(4 if game.boxes > 1 else 0):
            view[Field.DEALT + card] = _VALUES[round.dealt[card % 2, card // 2]]


@kernel(inline=True)
def _count_cards(felt: Felt, boxes: int, counts: Observation) -> None:
    """Add the cards of the first `boxes` on the felt, where the dealer's come last."""
    for box in range(boxes):
        for hand in range(MOST_HANDS):
            for card in range(felt.sizes[box, hand]):
                counts[_VALUES[felt.cards[box, hand, card]] - 1] += 1


# The steps of an episode, in order. Each calls the next, or asks the agent and returns.


@kernel(inline=True)
def _ask(seat: Seat, phase: Phase, legal: int) -> None:
    seat.phase, seat.legal = phase.value, legal


@kernel
def _begin_episode(game: Game, seat: Seat, bet_count: int, stacked: bool) -> None:
    if stacked:
        seat.shoe.shuffled = game.shoe_size
        begin_shoe(game, seat.shoe)
    else:
        reshuffle(game, seat.shoe, game.hand_shuffled)
    seat.rounds = 0
    if bet_count:
        seat.seen[:] = 0
        _ask(seat, Phase.BET, 0)
        return
    _begin_round(game, seat, 1)
    if seat.phase == Phase.OVER:
        _ask(seat, Phase.DECIDED, _STANDS)  # a reset cannot pay, so the next step does


@kernel(inline=True)
def _begin_round(game: Game, seat: Seat, bet: int) -> None:
    seat.bet, seat.switched, seat.shoe.start = bet, False, seat.shoe.position
    seat.rounds += 1
    start_round(game, seat.round, game.own_boxes, game.side_need)
    _deal_on(game, seat)


@kernel(inline=True)
def _answer(game: Game, seat: Seat, action: int) -> None:
    move = action
    if action == Action.ACCEPT and seat.phase == Phase.SWITCH:
        move, seat.switched = SWITCH, True
    elif action == Action.ACCEPT and seat.phase == Phase.RUN:
        move = RUN
    if seat.round.is_asked:
        lay_move(seat.round, seat.felt, move)
        give_move(game, seat.round, move)
    _deal_on(game, seat)


@kernel
def _deal_on(game: Game, seat: Seat) -> None:
    """Two boxes cannot use up a whole deck, so no round is ever void."""
    round = seat.round
    while True:
        carry_on(game, round)
        if round.step == OVER or round.is_asked:
            break
        card = draw(game, seat.shoe)
        lay_card(round, seat.felt, card)
        give_card(game, round, card)
    if round.step == OVER:
        seat.net = 0.0
        for box in range(game.boxes):
            seat.net += box_net(game, round, box)
        _ask(seat, Phase.OVER, _STANDS)
        return
    seat.phase, seat.legal = _PHASES[round.question], round.legal
    if seat.phase == Phase.SWITCH or seat.phase == Phase.RUN:
        seat.legal = 1 << Action.ACCEPT.value | 1 << Action.DECLINE.value


@kernel(inline=True)
def _clear_table(game: Game, seat: Seat) -> None:
    _count_cards(seat.felt, game.boxes + 1, seat.seen)
    if game.hand_shuffled:
        discard(game, seat.shoe, seat.felt)
    if not is_finished(game, seat.shoe):
        _ask(seat, Phase.BET, 0)
