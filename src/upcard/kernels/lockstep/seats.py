"""What both fast paths do for one lane at a time: draws, the counter's choices, and splits."""

from upcard.kernels.casts import int64, uint8, uint16, uint32, uint64
from upcard.kernels.compiling import inner
from upcard.kernels.counter import judged, level_of, slips
from upcard.kernels.hints import keep_loops_rolled
from upcard.kernels.layout import PLAYING_COUNT, RUNNING, Game
from upcard.kernels.lockstep.lanes import LANES, Lanes, Seat
from upcard.kernels.lockstep.machine import ENDED, FORK, Machine
from upcard.lookups.hands import SPLIT
from upcard.lookups.states import EMPTY

_OFFERED = 3  # cards at a time; one hand in two hundred draws more


@inner
def dealt(lanes: Lanes, start: int, boxes: int, box: int) -> tuple[int, int]:
    """A box's two cards in the round at `start`. The dealer follows the last box."""
    first = uint64(start) + uint64(box * LANES)
    return lanes.cards[first], lanes.cards[first + uint64((boxes + 1) * LANES)]


@inner
def played(lanes: Lanes, seat: Seat, boxes: int, box: int) -> tuple[int, int]:
    """The two cards with which a box takes its turn."""
    first, _ = dealt(lanes, seat.start, boxes, box)
    _, second = dealt(lanes, seat.start, boxes, box ^ seat.switched)
    return first, second


@inner
def is_own(game: Game, seat: Seat, box: int) -> bool:
    return bool(uint64(box - game.first_own_box) < seat.own_boxes)


@inner
def holes_count(machine: Machine, lanes: Lanes, start: int, boxes: int) -> int:
    """What the dealer's face-down cards add to the running count, in the round at `start`."""
    tags = machine.shoe.tags
    first = tags[PLAYING_COUNT, lanes.cards[start + lanes.hole[boxes, 0]]]
    if lanes.holes < 2:
        return int64(lanes.holes * first)
    return int64(first + tags[PLAYING_COUNT, lanes.cards[start + lanes.hole[boxes, 1]]])


@inner
def place_of(seat: Seat, position: int) -> int:
    """How many cards of a seat's shoe come before a position."""
    return int64(uint32(position - seat.first) // uint32(LANES))


@inner
def level_in_play(game: Game, seat: Seat, running: int, seen: int) -> int:
    return level_of(game, running, judged(game, seat.slip_key, place_of(seat, seat.start), seen))


@inner
def draw_on(machine: Machine, lanes: Lanes, node: int, position: int) -> tuple[int, int]:
    """The node after the next few cards, and the position after those that it took.

    A hand that has stopped ignores the rest, so this needs no branch.
    """
    taken = 0
    for card in range(_OFFERED):
        taken += node < FORK
        node = machine.next[lanes.cards[position + card * LANES], node]
    return node, uint32(position + taken * LANES)


@inner
def play_dealer(machine: Machine, lanes: Lanes, seat: Seat, boxes: int) -> None:
    first, second = dealt(lanes, seat.start, boxes, boxes)
    node, position = machine.dealer_entry[seat.need, first, second], seat.position
    while True:
        node, position = draw_on(machine, lanes, node, position)
        if node >= ENDED:
            break
    seat.dealer, seat.position = node, position


@inner
def hand_net(machine: Machine, hand: int, dealer: int) -> float:
    return float(machine.nets[uint16(hand - ENDED), machine.result[dealer]])


@inner
def choose(game: Game, machine: Machine, lanes: Lanes, seat: Seat, box: int, node: int) -> int:
    """The move at a fork. The offers come before anyone plays, so they go by the count then."""
    keep_loops_rolled()
    fork, tags, boxes = machine.forks[node], machine.shoe.tags, int64(seat.boxes)
    if fork.always_splits:
        return uint8(SPLIT)
    is_offer = fork.question >= RUNNING
    position = uint32(seat.start + lanes.deal[boxes] if is_offer else seat.position)
    # Past the shuffled rows lie older shoes' counts, which could take this one out of range.
    running = lanes.running[PLAYING_COUNT, position] * (position // LANES <= lanes.shuffled)
    running -= holes_count(machine, lanes, seat.start, boxes)
    place = place_of(seat, position)
    seen = place - game.burn - lanes.holes
    for other in range(boxes if game.down[EMPTY] else 0):
        first, second = dealt(lanes, seat.start, boxes, other)
        down = machine.face_down_as_dealt[first, second]
        if other < box and not is_offer:
            down = machine.face_down[seat.nodes[other]]
        if down and not is_own(game, seat, other):
            running -= tags[PLAYING_COUNT, first] + (down > 1) * tags[PLAYING_COUNT, second]
            seen -= down
    slipped = game.slip_chance != 0 and slips(game, seat.slip_key, place, int64(box), fork.question)
    level = level_in_play(game, seat, running, seen)
    move: int = game.plans[fork.plan, uint8(slipped), level]
    return move


@inner
def play_split(game: Game, machine: Machine, lanes: Lanes, lane: int, box: int) -> None:
    """Split the box at its fork, and play its hands one by one. The others wait on a stack."""
    keep_loops_rolled()
    seat = lanes.seats[lane]
    first, second = played(lanes, seat, int64(seat.boxes), box)
    node, move, hands, waiting = seat.nodes[box], uint8(SPLIT), 1, uint64(0)
    while True:
        if node >= ENDED:
            seat.need = max(seat.need, machine.need[node])
            if int64(waiting) == hands - 1:
                seat.nodes[box] = node
            elif is_own(game, seat, box):
                lanes.split_lane[lanes.splits], lanes.split_node[lanes.splits] = lane, node
                lanes.split_box[lanes.splits] = box
                lanes.splits += 1
            if not waiting:
                return
            waiting -= uint64(1)
            node, first = lanes.waiting_fork[waiting], lanes.waiting_card[waiting]
            node = machine.next[
                first, machine.forks[node].halves[uint8(hands < game.most_hands), 1]
            ]
        elif node >= FORK and move == SPLIT:
            lanes.waiting_fork[waiting], lanes.waiting_card[waiting] = node, second
            hands, waiting = hands + 1, waiting + uint64(1)
            node = machine.next[
                first, machine.forks[node].halves[uint8(hands < game.most_hands), 0]
            ]
        elif node >= FORK:
            node = machine.forks[node].after[move]
        second = lanes.cards[seat.position]
        node, seat.position = draw_on(machine, lanes, node, seat.position)
        if FORK <= node < ENDED:
            move = choose(game, machine, lanes, seat, box, node)
