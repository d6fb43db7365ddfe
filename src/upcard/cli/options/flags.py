"""The flags for how a counter plays and bets, declared once for all the commands that take them.

Each is None unless given, so that a profile's own can stand.
"""

import inspect
from collections.abc import Callable, Collection
from typing import Annotated, Any, TypeVar

import typer

from upcard.cli.options.common import whole

Command = TypeVar("Command", bound=Callable[..., None])


def option(flag: str, metavar: str | None, words: str, **more: Any) -> Any:
    return typer.Option(flag, metavar=metavar, help=words, **more)


def _text(flag: str, metavar: str, words: str) -> object:
    return Annotated[str | None, option(flag, metavar, words)]


def _whole(flag: str, words: str) -> object:
    return Annotated[int | None, option(flag, "N", words, parser=whole())]


_FLAGS = {
    "count": _text(
        "--count",
        "NAME",
        "hi-lo, ko, hi-opt-1, hi-opt-2, omega-2, zen, wong-halves, red-7, ace-five, "
        "or ten tags for A, 2 to 9 and T.",
    ),
    "rounding": _text("--rounding", "floor|truncate|round", "How the true count is made whole."),
    "decks_left": _text(
        "--decks-left", "exact|quarter|half|whole", "How closely the unseen decks are judged."
    ),
    "side_count": _text("--side-count", "ace", "Adjust a count that tags the ace 0, for bets."),
    "indices": _text(
        "--indices", "NAME", "illustrious-18, fab-4, both with a comma between, or a file."
    ),
    "without": Annotated[
        list[str] | None,
        option("--without", "PLAYS", 'Leave out "pair T", "16 vs T" or "insurance". Repeatable.'),
    ],
    "ramp": _text(
        "--ramp", "STEPS", 'The bet at each count, as "0:1 1:2 2:2x4". 2x4 is two boxes of 4.'
    ),
    "sit_out_below": Annotated[
        int | None,
        option("--sit-out-below", "COUNT", "Let another play your box below this.", parser=whole()),
    ],
    "enter_at": _text("--enter-at", "COUNT", "Back-count: watch until the count is this."),
    "leave_below": _text("--leave-below", "COUNT", "Stop playing, and watch, below this."),
    "no_mid_shoe_entry": Annotated[
        bool | None,
        option("--no-mid-shoe-entry/--mid-shoe-entry", None, "Once out, out until the shuffle."),
    ],
    "move_below": _text("--move-below", "COUNT", "Give up on a shoe below this, for a fresh one."),
    "sides": Annotated[
        list[str] | None,
        option(
            "--side",
            "NAME=UNITS[@COUNT]",
            "A side bet on each of your boxes, always or from a count up. Repeatable.",
        ),
    ],
    "side_tags": _text("--side-tags", "TAGS", "A second count, by which side bets are placed."),
    # These describe the game, and are nothing to practise.
    "move_rounds": _text("--move-rounds", "N", "What a move costs, in rounds. [default: 6]"),
    "estimate_error": _text(
        "--estimate-error", "DECKS", "The standard deviation of your error in judging the decks."
    ),
    "error_rate": _text("--error-rate", "SHARE", "How often you slip, as 0.01 or 1%. [default: 0]"),
    "players": _whole("--players", "You and the others, who play the chart. [default: 1]"),
    "seat": _whole("--seat", "Your place among the players; 1 is dealt first. [default: the last]"),
    "boxes": _whole("--boxes", "The boxes that you play. [default: 1, or a pair]"),
    "rounds_per_hour": _text("--rounds-per-hour", "N", "The pace. [default: by the players]"),
}

# What a plan of bets is asked for. Its ramp is in chips, and takes the place of the one above.
_MONEY = {
    "bankroll": _text("--bankroll", "CHIPS", "What you can afford to lose."),
    "risk": _text("--risk", "SHARE", "The lifetime risk of ruin, as 5% or 0.05."),
    "kelly": _text("--kelly", "SHARE", "Or a fraction of Kelly, as 0.5 or half."),
    "spread": _text(
        "--spread",
        "1-N",
        "A ratio, or your bets as 10-80. 1-2x8@3 plays two boxes from +3. "
        "[default: the profile's, or 1-12]",
    ),
    "chip": _text("--chip", "N", "Bet in multiples of this. [default: 1]"),
    "sit_out_below": _FLAGS["sit_out_below"],
    "ramp": _text("--ramp", "STEPS", 'Judge these bets in chips, as "0:10 1:25 2:2x50".'),
    "trip_hours": _text("--trip-hours", "N", "The length of a trip. [default: 20]"),
    "trip_bankroll": _text("--trip-bankroll", "CHIPS", "What you take along. [default: all of it]"),
    "goal": _text("--goal", "CHIPS", "A win to reach before that is lost."),
}

WAYS_TO_PLAY = tuple(_FLAGS)
PRACTISED = WAYS_TO_PLAY[: WAYS_TO_PLAY.index("move_rounds")]


def with_flags(
    *names: str, but: Collection[str] = (), money: bool = False
) -> Callable[[Command], Command]:
    """Give a command these flags, after its `--profile`. It gets their values in `**flags`."""
    last = _MONEY if money else {}
    chosen = {name: _FLAGS[name] for name in names if name not in {*but, *last}} | last

    def add(command: Command) -> Command:
        by_name = inspect.Parameter.KEYWORD_ONLY
        *own, _ = inspect.signature(command).parameters.values()
        listed = [parameter.replace(kind=by_name) for parameter in own]
        place = [parameter.name for parameter in own].index("profile") + 1
        listed[place:place] = (
            inspect.Parameter(name, by_name, default=None, annotation=flag)
            for name, flag in chosen.items()
        )
        vars(command)["__signature__"] = inspect.Signature(listed)
        return command

    return add


def take_money(flags: dict[str, Any]) -> dict[str, Any]:
    """Those of a command's `flags` that `money` gave it. The others are left."""
    return {name: flags.pop(name) for name in _MONEY}
