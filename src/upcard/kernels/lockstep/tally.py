"""Adding a seat's round to the sums."""

from upcard.kernels.casts import uint32, uint64
from upcard.kernels.compiling import inner
from upcard.kernels.hints import keep_loops_rolled
from upcard.kernels.layout import (
    BOX_SQUARED,
    EACH_SIDE,
    NET,
    NET_BY_SIDE,
    NET_SQUARED,
    PLACED,
    ROUNDS,
    SIDE_SQUARED,
    WATCHED,
    WON,
    Game,
    Results,
    Sums,
)
from upcard.kernels.lockstep.lanes import LANES, Lanes, Seat
from upcard.kernels.lockstep.machine import Machine
from upcard.kernels.lockstep.shuffle import card_at
from upcard.kernels.round import bin_of, side_net


@inner
def tally(
    game: Game, machine: Machine, lanes: Lanes, seat: Seat, sums: Sums, results: Results
) -> None:
    batch, level, net = seat.batch, seat.level, seat.net
    sums[batch, level, ROUNDS] += 1
    sums[batch, level, NET] += net
    sums[batch, level, NET_SQUARED] += net * net
    results[level, bin_of(game, net, results.shape[1])] += 1
    if game.boxes > 1:
        sums[batch, level, BOX_SQUARED] += seat.squares * (game.own_boxes > 1)
        sums[batch, level, WATCHED] += seat.own_boxes == 0
    if game.placed[seat.side_level]:
        won = _tally_sides(game, machine, lanes, seat, sums)
        sums[batch, level, SIDE_SQUARED] += won * won
        sums[batch, level, NET_BY_SIDE] += won * net


@inner
def _tally_sides(game: Game, machine: Machine, lanes: Lanes, seat: Seat, sums: Sums) -> float:
    """Add each side bet, and give what they won together."""
    keep_loops_rolled()
    shoe, next_pass, together = machine.shoe, (seat.boxes + 1) * LANES, 0.0
    batch, dealer = seat.batch, machine.state[seat.dealer]
    up = card_at(shoe, lanes, uint32(seat.start + (game.upcard_place + 1) * next_pass - LANES))
    for box in range(game.first_own_box, game.first_own_box + seat.own_boxes):
        first = card_at(shoe, lanes, uint32(seat.start + box * LANES))
        second = card_at(shoe, lanes, uint32(seat.start + box * LANES + next_pass))
        for side in range(game.sides):
            if game.placed[seat.side_level] >> side & 1:
                won, column = side_net(game, side, first, second, up, dealer), EACH_SIDE + 2 * side
                together += won
                sums[batch, seat.level, uint64(column + WON)] += won
                sums[batch, seat.level, uint64(column + PLACED)] += 1
                if game.side_count != game.betting_count:
                    column += 2 * game.sides
                    sums[batch, seat.side_level, uint64(column + WON)] += won
                    sums[batch, seat.side_level, uint64(column + PLACED)] += 1
    return together
