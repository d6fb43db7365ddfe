"""What is simulated: a table, who sits at it, and how the counter plays."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from upcard.game import law
from upcard.game.errors import BadInput
from upcard.game.rules.keys import Rules
from upcard.kernels.layout import MOST_LEVELS
from upcard.language.caution import caution
from upcard.simulation.amounts import read_number, read_pace, read_whole, slip_cautions
from upcard.simulation.devices import CPU, read_device
from upcard.strategy.banking import Banker
from upcard.strategy.chart import Chart
from upcard.strategy.own_play import CounterPlay, OwnPlay
from upcard.strategy.profile import Profile
from upcard.strategy.ramp import MOST_BOXES
from upcard.strategy.side_stakes import SideStake, read_sides

_FARTHEST_START = 60


@dataclass(frozen=True)
class Seating:
    """Each other player takes the fewest boxes that one may."""

    players: int = 1
    boxes: int = 1
    """The counter's, where the ramp names none."""
    sides: tuple[SideStake, ...] = ()
    seat: int | None = None
    """The counter's place among the players, from 1. None is the last."""

    @classmethod
    def read(
        cls, rules: Rules, players: object, boxes: object, sides: object, seat: object = None
    ) -> Self:
        """The seating that a user asked for, if the table allows it. None is the fewest boxes."""
        together, players = law.boxes_together(rules), read_whole(players, "players", 1, MOST_BOXES)
        seating = cls(
            players,
            together if boxes is None else read_whole(boxes, "boxes", 1, MOST_BOXES),
            read_sides(rules, () if sides is None else sides),
            None if seat is None else read_whole(seat, "seat", 1, MOST_BOXES),
        )
        if seating.place > players:
            raise BadInput(f"seat is {seating.place}, but players is only {players}.")
        seating.check_boxes(rules, seating.boxes, f"boxes is {seating.boxes}")
        return seating

    @property
    def place(self) -> int:
        return self.seat or self.players

    def check_boxes(self, rules: Rules, boxes: int, asked: str) -> None:
        """Refuse so many boxes for the counter, if the table does. `asked` says who wants them."""
        together = law.boxes_together(rules)
        if boxes % together:
            raise BadInput(f"{asked}, but with switch they are played in pairs.")
        if boxes > rules.boxes_per_player:
            raise BadInput(
                f"{asked}, but this table's boxes_per_player is {rules.boxes_per_player}."
            )
        if (needed := (self.players - 1) * together + boxes) > rules.seats:
            raise BadInput(
                f"These players and boxes need {needed} seats, but the table has {rules.seats}."
            )


class TooManyCounts(BadInput):
    """A ramp and indices tell more counts apart than a run can tally."""


def check_spread(profile: Profile) -> None:
    """Refuse a ramp that fits between the table's limits with no size of unit."""
    bets, rules = profile.ramp.bets, profile.rules
    if max(bets) * rules.min_bet > min(bets) * rules.max_bet:
        raise BadInput(
            f"The ramp goes from {min(bets):g} to {max(bets):g} units, which is wider than from "
            f"min_bet ({rules.min_bet:,}) to max_bet ({rules.max_bet:,})."
        )


@dataclass(frozen=True)
class Scenario:
    """All that decides a run's result, but for its seed and its length."""

    profile: Profile
    chart: Chart | None = None
    """None until `book.by_the_book` has solved the game."""
    seating: Seating = Seating()
    error_rate: float = 0.0
    banker: Banker | None = None
    """None keeps to the fixed rule."""
    switches: bytes = b""
    """The array that `plans.encode_switches` takes. Without it, nobody switches."""
    reach: int = 40
    """How far from 0, and from its start, a count is followed step by step."""
    own: OwnPlay | None = None
    """A strategy function's answers, which the counter follows in place of any indices."""
    device: str = CPU
    """Each draws its cards in its own way, so that a seed gives other shoes."""

    @classmethod
    def of(cls, profile: Profile) -> Self:
        """What a profile asks for, if it can be dealt. This solves nothing, and so is quick."""
        rules, asked = profile.rules, profile.circumstances.given()
        check_spread(profile)
        profile.indices.check_fit(rules)
        profile.comings_and_goings.check_start(profile.count_off_the_top)
        read_pace(asked.get("rounds_per_hour"))
        players = read_whole(asked.get("players", 1), "players", 1, MOST_BOXES)
        players += players == 1 and profile.ever_watches
        seating = Seating.read(rules, players, asked.get("boxes"), profile.sides, asked.get("seat"))
        for count, boxes in profile.ramp.spreads_to:
            seating.check_boxes(rules, boxes, f"The ramp plays {boxes} boxes at {count}")
        error_rate = read_number(asked.get("error_rate", 0), "error_rate", 0, 1)
        scenario = cls(profile, seating=seating, error_rate=error_rate)
        scenario.check_counts()
        return scenario

    def on(self, device: object) -> Self:
        """The same on the device that a user asked for, if that can deal it."""
        device = read_device(device)
        if device != CPU and self.profile.rules.shuffler == "hand":
            raise BadInput(f"The device {device} leaves out the hand shuffle. Use cpu for that.")
        return self if device == self.device else replace(self, device=device)

    def cautions(self) -> list[str]:
        """Those that need no solver."""
        profile, asked = self.profile, self.profile.circumstances.players
        cautions: list[str] = [*profile.cautions(), *slip_cautions(self.error_rate)]
        if profile.count and profile.count.system.starts_for_pack:
            cautions.append(profile.count.start_note(profile.rules.decks))
        if self.seating.players > read_whole(asked or 1, "players", 1, MOST_BOXES):
            cautions.append(caution("lab.simulate.joined"))
        return cautions

    @cached_property
    def boxes(self) -> tuple[int, ...]:
        """How many the counter has at each of the `counts`, unless they watch."""
        return tuple(self.profile.ramp.boxes(count) or self.seating.boxes for count in self.counts)

    @property
    def dealing(self) -> tuple[object, ...]:
        """All that decides a run's sums, but for the chart. Bets are applied afterwards."""
        profile = self.profile
        wonging = replace(profile.comings_and_goings, move_rounds=0)
        counting = profile.count, profile.side_tags, profile.indices, self.counts
        seating = replace(self.seating, boxes=0, seat=self.seating.place)
        playing = self.boxes, self.error_rate, self.own
        return profile.rules, *counting, wonging, seating, *playing, self.device

    @property
    def counter_play(self) -> CounterPlay:
        return self.own or self.profile.indices

    @property
    def most_cards(self) -> int:
        """Nobody's play tells a hand of this many cards from a longer one."""
        rows = [*(self.chart or ()), *(play.row for play in self.profile.indices if play.row)]
        boxes = [cards for _, cards in self.banker.draws] if self.banker else []
        own = self.own.most_cards - 1 if self.own else 0
        return max(own, *boxes, *(row.cards for row in rows)) + 1

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """The counts that are told apart. Any other is tallied with the next one below it."""
        self.check_counts()  # a strategy's indices may have added some
        return tuple(sorted(self._told_apart()))

    def check_counts(self) -> None:
        if (counts := len(self._told_apart())) > MOST_LEVELS:
            raise TooManyCounts(
                f"The ramp and the indices tell {counts} counts apart, "
                f"and the limit is {MOST_LEVELS}."
            )

    def _told_apart(self) -> set[int]:
        profile = self.profile
        if profile.count is None:
            return {0}
        start = round(profile.count.system.start(profile.rules.decks))
        start = max(-_FARTHEST_START, min(start, _FARTHEST_START))
        usual = range(min(start, 0) - self.reach, max(start, 0) + self.reach + 1)
        edges = {*profile.indices.thresholds, *(count for count, _ in profile.ramp.steps)}
        edges |= profile.wonging.thresholds | {side.from_count or 0 for side in self.seating.sides}
        return {*usual, *edges, *(edge - 1 for edge in edges)}
