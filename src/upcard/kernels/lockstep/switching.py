"""The switch, for `by_box`.

A box's cards go through the machine twice: as they were dealt, for the offers, which end at a fork;
and from there as they are played.
"""

from upcard.kernels.casts import int64, uint8
from upcard.kernels.compiling import inner
from upcard.kernels.counter import slips
from upcard.kernels.layout import SWITCHING, Game
from upcard.kernels.lockstep.lanes import Lanes, Seat
from upcard.kernels.lockstep.machine import ENDED, FORK, Machine
from upcard.kernels.lockstep.seats import dealt, is_own, place_of, played
from upcard.lookups.hands import DECLINE, SWITCH


@inner
def decide_switches(game: Game, machine: Machine, lanes: Lanes, box: int) -> None:
    """Note in every lane whether the pair that begins with this box switches."""
    value = machine.value
    for number in range(lanes.busy):
        seat = lanes.seats[lanes.busy_lanes[number]]
        boxes = int64(seat.boxes)
        if box >= boxes:
            continue
        showing = machine.showing[dealt(lanes, seat.start, boxes, boxes)]
        a, b = dealt(lanes, seat.start, boxes, box)
        c, d = dealt(lanes, seat.start, boxes, box + 1)
        seat.switched = game.switches[showing, value[a], value[b], value[c], value[d]]
        if game.slip_chance != 0 and is_own(game, seat, box):
            place = place_of(seat, seat.position)
            seat.switched &= not slips(game, seat.slip_key, place, box, uint8(SWITCHING))


@inner
def waits_to_switch(machine: Machine, node: int) -> bool:
    return FORK <= node < ENDED and machine.forks[node].question == SWITCHING


@inner
def after_switch(machine: Machine, lanes: Lanes, seat: Seat, box: int, fork: int) -> int:
    """The node of a box that has the two cards with which it takes its turn."""
    first, second = played(lanes, seat, int64(seat.boxes), box)
    empty = machine.forks[fork].after[uint8(DECLINE + (SWITCH - DECLINE) * seat.switched)]
    node: int = machine.next[second, machine.next[first, empty]]
    return node
