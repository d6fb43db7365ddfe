"""One box in each lane: a card from every shoe at each step, through the table of whole rounds.

A round that the table cannot hold is played ahead of the others, and its lane then waits for those
cards to pass. A split is played at once. A round in which the count adds a box, or makes the dealer
draw on, is set aside for `by_box` to play with others.
"""

from upcard.kernels.casts import int64, uint8, uint64
from upcard.kernels.compiling import inner, kernel
from upcard.kernels.hints import keep_loops_rolled
from upcard.kernels.layout import PLAYING_COUNT, Game, Results, Sums
from upcard.kernels.lockstep.by_box import is_special, play_rounds
from upcard.kernels.lockstep.lanes import LANES, MOST_ROWS, WORDS, Lanes, Seat
from upcard.kernels.lockstep.machine import Machine
from upcard.kernels.lockstep.plain_rounds import count_plain_rounds, hand_in, note_if_plain
from upcard.kernels.lockstep.seats import (
    hand_net,
    holes_count,
    level_in_play,
    play_dealer,
    play_split,
)
from upcard.kernels.lockstep.shoes import (
    begin_shoes,
    close_lanes,
    end_round,
    open_lanes,
    shoes_within,
)
from upcard.kernels.lockstep.shuffle import shuffle_to
from upcard.kernels.lockstep.vectors import WORD, as_bits, load, store, take_lane, widened
from upcard.kernels.lockstep.whole_rounds import IDLE, START, WholeRounds


def ways_needed(game: Game, whole: WholeRounds) -> tuple[bool | None, bool | None]:
    """`aside` and `special`, which are None for what Numba need not compile."""
    return (True, is_special(game)) if whole.sets_aside else (None, None)


@kernel
def play_by_card(
    game: Game,
    machine: Machine,
    whole: WholeRounds,
    aside: bool | None,
    special: bool | None,
    lanes: Lanes,
    rounds: int,
    sums: Sums,
    results: Results,
) -> int:
    """Add whole shoes to `sums` while there are any to begin, and say how many rounds are left."""
    while open_lanes(game, lanes, rounds):
        rounds -= play_lanes(game, machine, whole, aside, special, lanes, rounds, sums, results)
    hand_in(game, whole, lanes, sums, results)
    return rounds


@kernel(inline=True)
def play_lanes(
    game: Game,
    machine: Machine,
    whole: WholeRounds,
    aside: bool | None,
    special: bool | None,
    lanes: Lanes,
    rounds: int,
    sums: Sums,
    results: Results,
) -> int:
    """Play and tally shoes in the free lanes, within these rounds. Say how many that was."""
    for lane in range(LANES):
        lanes.states[lane] = IDLE
    row, shortest = int64(0), int64(lanes.deal[1] // LANES)
    while row == 0 or row < lanes.last_row:
        if aside is not None and lanes.busy:  # the steps cannot yet have passed their ends
            play_rounds(game, machine, special, lanes)
            _end_rounds_aside(game, machine, whole, lanes, row, sums, results)
        if row == 0 or (lanes.free and _has_room(game, lanes, rounds)):
            for number in range(begin_shoes(game, machine, lanes, sums)):
                _wait_for_round(game, whole, aside, lanes, lanes.free_lanes[number], row)
        shuffle_to(game, machine.shoe, lanes, min(row + lanes.ahead, lanes.last_row))
        for _ in range(min(shortest, lanes.last_row - row)):
            _step(machine, whole, lanes, row)
            row += 1
            _take_forks(game, machine, whole, lanes, row)
            count_plain_rounds(game, whole, lanes, row)
            _end_rounds(game, machine, whole, aside, lanes, row, sums, results)
    return close_lanes(game, machine, lanes, sums)


@inner
def _has_room(game: Game, lanes: Lanes, rounds: int) -> bool:
    """For more shoes, where the counter leaves most of each one undealt."""
    return bool(
        game.moves_on
        and lanes.stuck < LANES // 4  # an idle lane costs as much as any other
        and lanes.shuffled + lanes.depth <= MOST_ROWS
        and shoes_within(game, rounds - lanes.rounds) >= LANES
    )


@inner
def _step(machine: Machine, whole: WholeRounds, lanes: Lanes, row: int) -> None:
    """In two loops, so that the first is all vectors and the second nothing but lookups."""
    for first in range(0, LANES, WORD):
        states, cards = load(lanes.states, first), load(lanes.cards, row * LANES + first)
        store(lanes.entries, first, widened(states) * uint8(machine.shoe.kinds) + widened(cards))
    for lane in range(LANES):
        lanes.states[lane] = whole.next[lanes.entries[lane]]
    for word in range(WORDS):
        states = load(lanes.states, WORD * word)
        lanes.over[word] = as_bits(states >= whole.first_over)
        lanes.forks[word] = as_bits(states >= whole.first_fork) ^ lanes.over[word]


@inner
def _take_forks(game: Game, machine: Machine, whole: WholeRounds, lanes: Lanes, row: int) -> None:
    """Let the count decide, with the dealer's face-down cards not yet seen."""
    first_fork, first_over = whole.first_fork, whole.first_over
    for word in range(WORDS):
        forks, over = lanes.forks[word], lanes.over[word]
        while forks:
            bit, forks = take_lane(forks)
            lane = uint64(WORD * word) + bit
            seat, here = lanes.seats[lane], uint64(row * LANES) + lane
            hidden = holes_count(machine, lanes, seat.start, int64(1))
            seen = row - seat.counted_from - lanes.holes
            level = level_in_play(game, seat, lanes.running[PLAYING_COUNT, here] - hidden, seen)
            fork = level * (first_over - first_fork) + lanes.states[lane] - first_fork
            state = lanes.states[lane] = whole.after_fork[uint64(fork)]
            over |= uint64(state >= first_over) << bit
        lanes.over[word] = over


@inner
def _end_rounds(
    game: Game,
    machine: Machine,
    whole: WholeRounds,
    aside: bool | None,
    lanes: Lanes,
    row: int,
    sums: Sums,
    results: Results,
) -> None:
    """End the other rounds that are over before this row, and those that split."""
    while lanes.over[0] | lanes.over[1]:
        word = uint8(lanes.over[0] == 0)
        bit, lanes.over[word] = take_lane(lanes.over[word])
        lane = uint8(uint64(WORD * word) + bit)
        seat, state = lanes.seats[lane], lanes.states[lane]
        if state < whole.first_split:
            seat.net, seat.dealer = whole.net[state], whole.dealer[state]
            seat.position = row * LANES + lane
        else:
            _finish_split(game, machine, lanes, lane, whole.hand[state])
            if not _was_shuffled(lanes, seat):
                continue  # and the next row tries again
        seat.squares, lanes.states[lane] = seat.net * seat.net, IDLE
        if end_round(game, machine, lanes, lane, sums, results):
            _wait_for_round(game, whole, aside, lanes, lane, row)


@inner
def _finish_split(game: Game, machine: Machine, lanes: Lanes, lane: int, fork: int) -> None:
    keep_loops_rolled()
    seat, lanes.splits = lanes.seats[lane], 0
    seat.nodes[0], seat.position, seat.need = fork, seat.start + lanes.deal[1], seat.side_need
    play_split(game, machine, lanes, lane, int64(0))
    play_dealer(machine, lanes, seat, int64(1))
    seat.net = hand_net(machine, seat.nodes[0], seat.dealer)
    for split in range(lanes.splits):
        seat.net += hand_net(machine, lanes.split_node[split], seat.dealer)


@inner
def _end_rounds_aside(
    game: Game,
    machine: Machine,
    whole: WholeRounds,
    lanes: Lanes,
    row: int,
    sums: Sums,
    results: Results,
) -> None:
    played, lanes.busy = lanes.busy, 0
    for number in range(played):
        lane = lanes.busy_lanes[number]
        if not _was_shuffled(lanes, lanes.seats[lane]):
            _set_aside(lanes, lane)
        elif end_round(game, machine, lanes, lane, sums, results):
            _wait_for_round(game, whole, True, lanes, lane, row)


@inner
def _wait_for_round(
    game: Game, whole: WholeRounds, aside: bool | None, lanes: Lanes, lane: int, row: int
) -> None:
    """Let the cards before a lane's round pass. `by_box` takes one that is too far ahead."""
    seat = lanes.seats[lane]
    state = START + row - seat.start // LANES
    if aside is not None and not (state > IDLE and _is_usual(whole, seat)):
        _set_aside(lanes, lane)
    else:
        lanes.states[lane] = state
        note_if_plain(game, whole, lanes, seat, lane)


@inner
def _was_shuffled(lanes: Lanes, seat: Seat) -> bool:
    """Whether every card that a round took was."""
    return bool(seat.position // LANES <= lanes.shuffled)


@inner
def _is_usual(whole: WholeRounds, seat: Seat) -> bool:
    return bool(seat.boxes == 1 and whole.draws_alike[seat.side_need])


@inner
def _set_aside(lanes: Lanes, lane: int) -> None:
    lanes.states[lane], lanes.busy_lanes[lanes.busy] = IDLE, lane
    lanes.busy += 1
