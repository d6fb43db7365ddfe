"""How a lane's shoes and rounds begin and end, on both fast paths."""

from upcard.kernels.casts import int64, uint8, uint32
from upcard.kernels.compiling import inner, kernel
from upcard.kernels.counter import judged, level_by
from upcard.kernels.hints import keep_loops_rolled
from upcard.kernels.layout import (
    BATCHES,
    MOVED,
    MOVES_ON,
    NEW_SHOE,
    PLAYING,
    SHOES,
    WATCHING,
    Game,
    Results,
    Sums,
)
from upcard.kernels.lockstep.lanes import BATCHES_AT_ONCE, LANES, MOST_OVERRUNS, Lanes, Seat
from upcard.kernels.lockstep.machine import Machine
from upcard.kernels.lockstep.seats import place_of
from upcard.kernels.lockstep.shuffle import copy_shoe, fill_shoes
from upcard.kernels.lockstep.tally import tally
from upcard.kernels.randomness import next_word


@inner
def shoes_within(game: Game, rounds: int) -> int:
    """How many shoes cannot pass this many rounds."""
    return int64(rounds // (game.stop_card // (2 * game.fewest_boxes + 1) + 1))


@kernel
def open_lanes(game: Game, lanes: Lanes, rounds: int) -> bool:
    """Go back to the first row, with a free lane for each shoe, if enough fit in these rounds."""
    keep_loops_rolled()
    free = min(shoes_within(game, rounds), LANES)
    if free < BATCHES_AT_ONCE or lanes.overruns >= MOST_OVERRUNS:
        return False
    lanes.free, lanes.first_batch = free, (lanes.first_batch + BATCHES_AT_ONCE) % BATCHES
    lanes.shuffled = lanes.rounds = lanes.shoes = lanes.busy = lanes.stuck = 0
    lanes.slip_key = next_word(lanes.seeds)
    for lane in range(LANES):
        seat, lanes.free_lanes[lane], lanes.taken[lane] = lanes.seats[lane], lane, 0
        # A shoe's rounds hang together, so they share a batch.
        seat.standing, seat.batch = MOVES_ON, lanes.first_batch + lane % BATCHES_AT_ONCE
    return True


@inner
def begin_shoes(game: Game, machine: Machine, lanes: Lanes, sums: Sums) -> int:
    """Give each free lane a shoe, from the first row that is not shuffled. Say how many."""
    keep_loops_rolled()
    begun, row, key, shoes = lanes.free, lanes.shuffled, lanes.slip_key, uint32(lanes.shoes)
    burn, counts = game.burn, game.counts
    for number in range(begun):
        lane = lanes.free_lanes[number]
        seat, lanes.taken[lane] = lanes.seats[lane], 0
        first = lanes.firsts[shoes + number] = uint32(row * LANES + lane)
        seat.first, seat.position = first, first + burn * LANES
        seat.counted_from, seat.slip_key = row + burn, key + first
        for kept in range(counts):
            lanes.running[kept, seat.position] = game.starting_count[kept]
        _begin_round(game, lanes, seat, uint8(NEW_SHOE), sums)
    lanes.free, lanes.shoes, lanes.last_row = 0, shoes + begun, row + lanes.depth
    fill_shoes(machine.shoe, lanes)
    return int64(begun)


@inner
def _begin_round(game: Game, lanes: Lanes, seat: Seat, standing: int, sums: Sums) -> bool:
    """Bet on the round that comes next, unless the counter moves on from its shoe."""
    start = seat.start = seat.position
    seat.standing = standing
    if game.counts:
        place, bets, sides = place_of(seat, start), game.betting_count, game.side_count
        seen = judged(game, seat.slip_key, place, place - game.burn)
        seat.level = seat.side_level = level_by(game, bets, int64(lanes.running[bets, start]), seen)
        if sides != bets:
            seat.side_level = level_by(game, sides, int64(lanes.running[sides, start]), seen)
    if game.varies:
        own = game.own_next[standing, seat.level]
        if own == MOVES_ON:
            sums[seat.batch, seat.level, MOVED] += 1
            return False
        seat.boxes, seat.own_boxes = game.boxes - game.own_boxes + own, own
        seat.side_need = game.placed_need[seat.side_level] * (own > 0)
    return True


@inner
def end_round(
    game: Game, machine: Machine, lanes: Lanes, lane: int, sums: Sums, results: Results
) -> bool:
    """Tally a lane's round, and say whether another begins. One past the depth stays as it is."""
    seat = lanes.seats[lane]
    dealt = place_of(seat, seat.position)
    goes_on = dealt < game.stop_card
    if not goes_on and dealt > lanes.depth:
        lanes.stuck += 1
        return False
    tally(game, machine, lanes, seat, sums, results)
    lanes.rounds += 1
    standing = uint8(PLAYING if seat.own_boxes else WATCHING)
    if goes_on and _begin_round(game, lanes, seat, standing, sums):
        return True
    seat.standing, lanes.free_lanes[lanes.free] = MOVES_ON, lane
    lanes.free += 1
    return False


@inner
def close_lanes(game: Game, machine: Machine, lanes: Lanes, sums: Sums) -> int:
    """Leave the rounds that ran past the depth for the general kernel, and count all rounds."""
    keep_loops_rolled()
    for shoe in range(lanes.shoes):
        sums[lanes.seats[lanes.firsts[shoe] % uint32(LANES)].batch, 0, SHOES] += 1
    for lane in range(LANES):
        if lanes.seats[lane].standing != MOVES_ON:
            copy_shoe(game, machine.shoe, lanes, lanes.seats[lane], lanes.overrun[lanes.overruns])
            lanes.overruns, lanes.rounds = lanes.overruns + 1, lanes.rounds + 1
    return int64(lanes.rounds)
