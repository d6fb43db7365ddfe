"""The rounds of `by_card` that need only be counted, by their level, batch and net.

Those are nearly all, so the loop over them does as little as it can.
"""

from upcard.kernels.casts import int64, uint64
from upcard.kernels.compiling import inner, kernel
from upcard.kernels.counter import judged, level_by, level_of
from upcard.kernels.hints import keep_loops_rolled
from upcard.kernels.layout import (
    BATCHES,
    BOX_SQUARED,
    MOVES_ON,
    NET,
    NET_SQUARED,
    PLAYING_COUNT,
    ROUNDS,
    Game,
    Results,
    Sums,
)
from upcard.kernels.lockstep.lanes import LANES, WORDS, Lanes, Seat
from upcard.kernels.lockstep.vectors import WORD, as_bits, load, take_lane
from upcard.kernels.lockstep.whole_rounds import IDLE, NOT_PLAIN, WholeRounds
from upcard.kernels.round import bin_of


@inner
def note_if_plain(game: Game, whole: WholeRounds, lanes: Lanes, seat: Seat, lane: int) -> None:
    """For a round that is about to begin."""
    cell, stop = whole.level_cell[seat.level], seat.first // LANES + game.stop_card
    lanes.cells[lane] = cell + seat.batch
    lanes.stop_rows[lane] = NOT_PLAIN if cell == NOT_PLAIN else stop


@inner
def count_plain_rounds(game: Game, whole: WholeRounds, lanes: Lanes, row: int) -> None:
    """Take the lanes out of `over` whose plain round is followed by another, or by none."""
    counted, counts, bets = 0, game.counts, game.betting_count
    has_one_exact_count = counts == 1 and not game.misjudges
    for word in range(WORDS):
        is_whole = load(lanes.states, WORD * word) < whole.first_split
        stop_rows = load(lanes.stop_rows, WORD * word)
        ended = lanes.over[word] & as_bits(is_whole & (stop_rows >= 0))
        plain = ended & as_bits(stop_rows >= row + 1)
        last = uint64(0) if game.moves_on else ended ^ plain  # as no other shoe follows
        lanes.over[word] ^= plain | last
        while last:
            bit, last = take_lane(last)
            lane = uint64(WORD * word) + bit
            lanes.ended[lanes.cells[lane] + whole.net_cell[lanes.states[lane]]] += 1
            lanes.states[lane], lanes.seats[lane].standing, counted = IDLE, MOVES_ON, counted + 1
        while plain:
            bit, plain = take_lane(plain)
            lane = uint64(WORD * word) + bit
            seat, here, cell = lanes.seats[lane], uint64(row * LANES) + lane, lanes.cells[lane]
            if counts:
                seen = row - seat.counted_from
                if has_one_exact_count:
                    level = level_of(game, int64(lanes.running[PLAYING_COUNT, here]), seen)
                else:
                    seen = judged(game, seat.slip_key, seen + game.burn, seen)
                    level = level_by(game, bets, int64(lanes.running[bets, here]), seen)
                if whole.level_cell[level] == NOT_PLAIN:
                    lanes.over[word] |= uint64(1) << bit
                    continue
                seat.level, lanes.cells[lane] = level, whole.level_cell[level] + seat.batch
            lanes.ended[cell + whole.net_cell[lanes.states[lane]]] += 1
            seat.start, counted = here, counted + 1
    lanes.rounds += counted


@kernel
def hand_in(game: Game, whole: WholeRounds, lanes: Lanes, sums: Sums, results: Results) -> None:
    """Move the plain rounds that the lanes have counted into the sums."""
    keep_loops_rolled()
    for cell in range(game.level_count * whole.net_count * BATCHES):
        rounds = lanes.ended[cell]
        if rounds:
            batch, row, lanes.ended[cell] = cell % BATCHES, cell // BATCHES, 0
            level, net = row // whole.net_count, whole.nets[row % whole.net_count]
            sums[batch, level, ROUNDS] += rounds
            sums[batch, level, NET] += rounds * net
            sums[batch, level, NET_SQUARED] += rounds * net * net
            sums[batch, level, BOX_SQUARED] += rounds * net * net * (game.own_boxes > 1)
            results[level, bin_of(game, net, results.shape[1])] += rounds
