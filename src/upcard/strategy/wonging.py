"""When a counter enters a game, leaves it, and gives up on a shoe."""

from dataclasses import dataclass, replace

from upcard.game.errors import BadInput

USUAL_MOVE_ROUNDS, MOST_MOVE_ROUNDS = 6, 1000


@dataclass(frozen=True)
class Wonging:
    """With only one of `enter_at` and `leave_below`, it stands for both."""

    enter_at: int | None = None
    leave_below: int | None = None
    move_below: int | None = None
    move_rounds: float = USUAL_MOVE_ROUNDS
    """The time that it takes to find a fresh shoe."""
    no_mid_shoe_entry: bool = False

    def __post_init__(self) -> None:
        enter, leave = self.enter_at, self.leave_below
        if enter is not None and leave is not None and leave > enter:
            raise BadInput(
                f"leave_below ({leave}) is above enter_at ({enter}): you would leave as you enter."
            )

    @property
    def enters(self) -> int | None:
        return self.leave_below if self.enter_at is None else self.enter_at

    @property
    def leaves(self) -> int | None:
        return self.enter_at if self.leave_below is None else self.leave_below

    @property
    def thresholds(self) -> set[int]:
        return {at for at in (self.enter_at, self.leave_below, self.move_below) if at is not None}

    def plays(self, count: int, *, was_playing: bool, is_new_shoe: bool) -> bool:
        """Whether the counter is dealt into a round that begins at this betting count."""
        if self.enters is None or self.leaves is None:
            return True
        if was_playing and not is_new_shoe:
            return count >= self.leaves
        return count >= self.enters and (is_new_shoe or not self.no_mid_shoe_entry)

    def moves(self, count: int, *, is_new_shoe: bool = False) -> bool:
        """Whether the counter gives up on a shoe at this count. Nobody leaves a fresh one."""
        return self.move_below is not None and count < self.move_below and not is_new_shoe

    def ever_watches(self, start: int) -> bool:
        """`start` is the count after a shuffle."""
        if self.enters is None or self.leaves is None:
            return False
        return start < self.enters or not self.moves(self.leaves - 1)

    def leaving_below(self, count: int) -> "Wonging":
        """These ways, for one who plays no round below a count."""
        ends = self.enters, self.leaves
        enters, leaves = (count if at is None else max(at, count) for at in ends)
        return replace(self, enter_at=enters, leave_below=leaves)

    def check_start(self, start: int) -> None:
        """Refuse ways in which no round is ever played."""
        begins = f"A shoe starts at a count of {start}"
        if self.moves(start):
            raise BadInput(
                f"{begins}, so with move_below {self.move_below} you would give up on every one."
            )
        if self.no_mid_shoe_entry and not self.plays(start, was_playing=False, is_new_shoe=True):
            raise BadInput(
                f"{begins}, so with no mid-shoe entry one who waits for {self.enters} never plays. "
                f"Play from the top, with a leave_below of {start} or less."
            )
