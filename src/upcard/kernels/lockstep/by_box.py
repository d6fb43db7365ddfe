"""Any number of boxes: each box's turn is taken in every busy lane before the next box's.

Every hand is offered three cards with no branch, and the few that want more go on a list. Boxes do
not multiply the machine's nodes: each is played alone, and only its pay waits for the dealer.
"""

from upcard.kernels.casts import int64, uint8, uint64
from upcard.kernels.compiling import inner, kernel
from upcard.kernels.layout import Game, Results, Sums
from upcard.kernels.lockstep.banker import play_banker
from upcard.kernels.lockstep.lanes import Lanes, Seat
from upcard.kernels.lockstep.machine import ENDED, FORK, Machine
from upcard.kernels.lockstep.seats import (
    choose,
    dealt,
    draw_on,
    hand_net,
    is_own,
    play_dealer,
    play_split,
)
from upcard.kernels.lockstep.shoes import begin_shoes, close_lanes, end_round, open_lanes
from upcard.kernels.lockstep.shuffle import shuffle_to
from upcard.kernels.lockstep.switching import after_switch, decide_switches, waits_to_switch
from upcard.lookups.hands import SPLIT


def is_special(game: Game) -> bool | None:
    """None where nobody switches and no banker chooses, for then Numba compiles neither."""
    return bool(game.switched or game.banker_chooses) or None


@kernel
def play_by_box(
    game: Game,
    machine: Machine,
    special: bool | None,
    lanes: Lanes,
    rounds: int,
    sums: Sums,
    results: Results,
) -> int:
    """Add whole shoes to `sums` while there are any to begin, and say how many rounds are left."""
    while open_lanes(game, lanes, rounds):
        rounds -= play_lanes(game, machine, special, lanes, sums, results)
    return rounds


@kernel(inline=True)
def play_lanes(
    game: Game, machine: Machine, special: bool | None, lanes: Lanes, sums: Sums, results: Results
) -> int:
    """Play and tally a shoe in each free lane, and say how many rounds that was."""
    lanes.busy = begin_shoes(game, machine, lanes, sums)
    for number in range(lanes.busy):
        lanes.busy_lanes[number] = lanes.free_lanes[number]
    shuffle_to(game, machine.shoe, lanes, lanes.last_row)
    while lanes.busy:
        play_rounds(game, machine, special, lanes)
        kept = uint64(0)
        for number in range(lanes.busy):
            lane = lanes.busy_lanes[kept] = lanes.busy_lanes[number]
            kept += uint64(end_round(game, machine, lanes, lane, sums, results))
        lanes.busy = kept
    return close_lanes(game, machine, lanes, sums)


@inner
def play_rounds(game: Game, machine: Machine, special: bool | None, lanes: Lanes) -> None:
    """Take the round in each busy lane from its deal to its net."""
    lanes.splits = 0
    for number in range(lanes.busy):
        seat = lanes.seats[lanes.busy_lanes[number]]
        seat.position, seat.need = seat.start + lanes.deal[seat.boxes], seat.side_need
        seat.net = seat.squares = 0.0
    for box in range(int64(game.boxes)):
        if special is not None and game.switched and box % 2 == 0:
            decide_switches(game, machine, lanes, box)
        _play_box(game, machine, special, lanes, box)
    if special is not None and game.banker_chooses:
        for number in range(lanes.busy):
            play_banker(game, machine, lanes, lanes.seats[lanes.busy_lanes[number]])
    else:
        _play_dealers(game, machine, lanes)


@inner
def _play_dealers(game: Game, machine: Machine, lanes: Lanes) -> None:
    """Draw by the fixed rule in every lane, and pay the counter's hands."""
    for number in range(lanes.busy):
        seat = lanes.seats[lanes.busy_lanes[number]]
        play_dealer(machine, lanes, seat, int64(seat.boxes))
    for split in range(lanes.splits):
        lane, node = lanes.split_lane[split], lanes.split_node[split]
        won = hand_net(machine, node, lanes.seats[lane].dealer)
        lanes.split_nets[lanes.split_box[split], lane] += won
    for own in range(game.own_boxes):
        box = uint64(game.first_own_box + own)
        for number in range(lanes.busy):
            lane = lanes.busy_lanes[number]
            seat = lanes.seats[lane]
            if own < seat.own_boxes:
                won = hand_net(machine, seat.nodes[box], seat.dealer) + lanes.split_nets[box, lane]
                seat.net, seat.squares = seat.net + won, seat.squares + won * won
                lanes.split_nets[box, lane] = 0.0


@inner
def _play_box(game: Game, machine: Machine, special: bool | None, lanes: Lanes, box: int) -> None:
    place, drawing = uint64(box), uint64(0)
    for number in range(lanes.busy):
        lane = lanes.drawing_lanes[drawing] = lanes.busy_lanes[number]
        seat = lanes.seats[lane]
        boxes = int64(seat.boxes)
        if box >= boxes:
            continue
        first, second = dealt(lanes, seat.start, boxes, box)
        up, hole = dealt(lanes, seat.start, boxes, boxes)
        node = machine.entry[uint8(is_own(game, seat, box)), up, hole]
        node = machine.next[second, machine.next[first, node]]
        if special is not None and waits_to_switch(machine, node):
            node = after_switch(machine, lanes, seat, box, node)
        drawing += uint64(_draws_on(machine, lanes, seat, place, node))
    while drawing:
        waiting, drawing = drawing, uint64(0)
        for turn in range(waiting):
            lane = lanes.drawing_lanes[drawing] = lanes.drawing_lanes[turn]
            seat = lanes.seats[lane]
            node = seat.nodes[place]
            if special is not None and waits_to_switch(machine, node):
                node = after_switch(machine, lanes, seat, box, node)
            elif node >= FORK:
                move = choose(game, machine, lanes, seat, box, node)
                if move == SPLIT:
                    play_split(game, machine, lanes, lane, box)
                    continue
                node = machine.forks[node].after[move]
            drawing += uint64(_draws_on(machine, lanes, seat, place, node))


@inner
def _draws_on(machine: Machine, lanes: Lanes, seat: Seat, box: int, node: int) -> bool:
    """Offer a box's hand the next cards, and say whether it has yet to end."""
    node, position = draw_on(machine, lanes, node, seat.position)
    seat.nodes[box], seat.position = node, position
    seat.need = max(seat.need, machine.need[node])
    return node < ENDED
