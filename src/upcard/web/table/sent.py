"""What the server says on a table's socket. Its types hold views only, and so no secrets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from upcard.game import law
from upcard.game.chips import Chips
from upcard.game.errors import Refusal
from upcard.game.moves import Move
from upcard.game.round.view import CardsView, RoundView
from upcard.game.rules import Rules
from upcard.language.catalogue import Language
from upcard.storage import clock
from upcard.table.advice import Hint
from upcard.table.ledger import may_take_stack
from upcard.table.limits import bet_limit
from upcard.table.narration import Line, explain
from upcard.table.playback import FeltChange
from upcard.table.questions import hint_words, labels, prompt
from upcard.table.state import Table
from upcard.table.view import PlayerView, ShoeView, TableView
from upcard.web.forms.game import Game, game_of
from upcard.web.plumbing.wire import Joined, also_send, described, never_send


def _is_bust(row: CardsView) -> bool:
    return row.total >= law.BUST


def _nets(round: RoundView) -> dict[str, Chips]:
    """What each who takes part has won so far."""
    nets: dict[str, Chips] = {}
    for box in round.boxes:
        nets[box.owner] = nets.get(box.owner, 0) + box.net
    if round.banker:
        nets[round.banker] = -sum(nets.values())
    return nets


also_send(CardsView, is_bust=_is_bust)
also_send(RoundView, nets=_nets)
never_send(ShoeView, "seen")
# These go in a message of their own, or in the parts below, which differ between viewers.
never_send(
    TableView, "rules", "you", "may_take_stack", "limit", "deadline", "round", "players", "story"
)


class Own(NamedTuple):
    you: str
    may_take_stack: bool
    largest_bet: Chips | None  # on one box, for a viewer who may bet
    largest_total: Chips | None  # on all their boxes together
    bet_note: str | None  # why, where it is neither the table's limit nor simply their chips
    type: Literal["view"] = "view"


def own_part(table: Table, balances: Mapping[str, Chips], viewer: str, language: Language) -> Own:
    may_take = may_take_stack(table, balances, viewer)
    if limit := bet_limit(table, balances, viewer):
        return Own(viewer, may_take, limit.largest_bet, limit.largest_total, limit.words(language))
    return Own(viewer, may_take, None, None, None)


class Notice(NamedTuple):
    seconds_left: float | None  # not the deadline itself, as a phone's clock may be wrong
    trouble: str | None


def notice(table: Table, trouble: Refusal | None, language: Language) -> Notice:
    left = table.deadline and round(max(0, table.deadline - clock.now()), 1)
    return Notice(left, explain(trouble, language) if trouble else None)


class OnFelt(NamedTuple):
    round: RoundView | None  # the one in play, or else the last one


class Asked(NamedTuple):
    """The question that is put to this viewer, and what each of its answers is called."""

    prompt: str | None
    labels: dict[Move, str]


_NOT_ASKED = Asked(None, {})


def asked_in(rules: Rules, round: RoundView | None, language: Language) -> Asked:
    if not (round and round.moves):
        return _NOT_ASKED
    return Asked(prompt(rules, round, language), labels(round, language))


class Players(NamedTuple):
    players: list[PlayerView]


class Story(NamedTuple):
    """Only the lines that a connection has not had come with their `change`, if they make one."""

    story: list[Line]
    opening: FeltChange | None  # what the first line's change starts from, when that line is new


def named_players(view: TableView, names: tuple[str, ...]) -> Players:
    named = zip(view.players, names, strict=True)
    return Players([it if it.name == name else it._replace(name=name) for it, name in named])


class Patch(NamedTuple):
    """In place of each view after the first, for a socket whose `hello` has `patches`.

    Take the last view, with null for its `opening` and for each line's `change`. Then put each
    value of `set` at its path, such as "round.boxes.2". A place just past a list's end adds to it.
    """

    set: dict[str, Any]
    type: Literal["patch"] = "patch"


@dataclass(frozen=True)
class NewGame(Game):
    type: Literal["game"] = "game"


def new_game(rules: Rules, language: Language) -> NewGame:
    return NewGame(**vars(game_of(rules, language)))


@dataclass(frozen=True, kw_only=True)
class WordedHint(Hint):
    step: int
    text: str
    note: str
    type: Literal["hint"] = "hint"


def worded_hint(hint: Hint, view: TableView, language: Language) -> WordedHint:
    text, note = hint_words(hint, view, language)
    return WordedHint(**vars(hint), step=view.step, text=text, note=note)


class Done(NamedTuple):
    id: str
    sequence: int
    type: Literal["done"] = "done"


class Refused(NamedTuple):
    id: str | None
    code: str
    text: str
    type: Literal["refused"] = "refused"


class Closed(NamedTuple):
    code: str
    text: str
    type: Literal["closed"] = "closed"


class Pong(NamedTuple):
    type: Literal["pong"] = "pong"


class Coached(NamedTuple):
    text: str | None  # None for a move that was right
    graded: bool = True
    type: Literal["coach"] = "coach"


Reaction = Literal["well-played", "laugh", "wow", "ouch", "good-luck", "thanks"]


class Reacted(NamedTuple):
    player: str
    reaction: Reaction
    type: Literal["reaction"] = "reaction"


Reply = WordedHint | Done | Refused | Closed | Pong | Coached | Reacted
_VIEW = Joined("View", (Own, Notice, TableView, OnFelt, Asked, Players, Story))
SENT = described(_VIEW, Patch, NewGame, *get_args(Reply))
