"""Hints and computer players. Both work from a view, so neither can know a hidden card.

The solver is imported on first use: a game without either never waits for it to load.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from upcard.game import law
from upcard.game.errors import BadInput, Refusal
from upcard.game.moves import Move, Question
from upcard.game.round.view import RoundView, Turn
from upcard.game.rules import Rules
from upcard.lookups.effort import check_quick
from upcard.strategy.asked import asked_hand, column
from upcard.table.commands import Play
from upcard.table.state import HOUSE, Table
from upcard.table.view import TableView


@dataclass(frozen=True)
class Hint:
    best: Move
    source: str  # its line is under `hint.`
    values: Mapping[Move, float]  # per opening stake, given every card seen; none from a chart
    boxes: tuple[int, ...] = ()  # the places of those to open


def _turn(round: RoundView | None) -> tuple[RoundView, Turn]:
    if not (round and round.turn and round.moves):
        raise Refusal("not-your-turn")
    return round, round.turn


def _as_a_dealer(rules: Rules, round: RoundView) -> Play:
    """Draw and run by the fixed rule, and add no stake. It needs no solver."""
    _, turn = _turn(round)
    hand = round.dealer if turn.box is None else round.boxes[turn.box].hands[turn.hand]
    draws = law.fixed_rule_draws(rules, hand.total, hand.soft)
    wanted = (Move.HIT,) * draws + (Move.RUN, Move.STAND, Move.DECLINE, Move.HIT)
    return Play(next(move for move in wanted if move in round.moves))


def _charted(rules: Rules, round: RoundView) -> Play:
    check_quick(rules)
    _, turn = _turn(round)
    if turn.box is None:
        if rules.banker_plays != "best":
            return _as_a_dealer(rules, round)
        from upcard.analysis.hidden import banker_move

        return Play(*banker_move(rules, round))
    if turn.question is Question.SWITCH:
        from upcard.analysis.switching import should_switch

        return Play(Move.SWITCH if should_switch(rules, round) else Move.DECLINE)
    from upcard.analysis.charts.best import best_chart

    return Play(best_chart(rules).move(asked_hand(rules, round), column(rules, round), round.moves))


def by_the_book(rules: Rules, round: RoundView) -> Play:
    """A computer's answer to the question that a view puts: the chart's, or the banker's.

    It never insures. Where the rules cannot be solved, it plays as a dealer would.
    """
    if len(round.moves) == 1:
        return Play(round.moves[0])
    try:
        return _charted(rules, round)
    except BadInput:
        return _as_a_dealer(rules, round)


def _solved_hint(view: TableView, round: RoundView) -> Hint:
    from upcard.analysis.advice import advise_view

    check_quick(view.rules)
    _, turn = _turn(round)
    advice, source = advise_view(view.rules, round, view.unseen), "exact"
    if law.is_hidden(view.rules):
        source = "as-banker" if turn.box is None else "hidden"
    elif turn.question is Question.SWITCH:
        source = "switch"
    return Hint(advice.best, source, advice.values, advice.boxes * (advice.best is Move.OPEN))


def _charted_hint(rules: Rules, round: RoundView) -> Hint:
    if Move.INSURE in round.moves and rules.insurance == "wins-hand":
        return Hint(Move.INSURE, "chart", {})  # it gains whatever is left
    try:
        answer = _charted(rules, round)
    except BadInput:
        return Hint(_as_a_dealer(rules, round).move, "unsolved", {})
    return Hint(answer.move, "chart", {}, () if answer.box is None else (answer.box,))


def hint(view: TableView) -> Hint:
    """The best answer to the question that the viewer is asked."""
    round, turn = _turn(view.round)
    if len(round.moves) == 1:
        return Hint(round.moves[0], "only", {})
    # Where the players' cards show, a banker's best play is not solved.
    if turn.box is not None or law.deals_all_down(view.rules):
        with suppress(BadInput):
            return _solved_hint(view, round)
    if turn.box is None and view.rules.banker_plays != "best":
        return Hint(_as_a_dealer(view.rules, round).move, "fixed-rule", {})
    return _charted_hint(view.rules, round)


def prepare(rules: Rules) -> None:
    """Solve all that a computer may have to look up at this table."""
    from upcard.analysis.charts.best import best_chart
    from upcard.analysis.hidden import best_banker
    from upcard.analysis.switching import switches

    with suppress(BadInput):
        check_quick(rules)
        best_chart(rules)
        if rules.banker_plays == "best":
            best_banker(rules)
        if rules.switch:
            switches(rules)


def computer_play(view: TableView) -> Play:
    """A computer plays by the book, and insures whenever that gains."""
    round, turn = _turn(view.round)
    if turn.question is Question.INSURANCE:
        return Play(hint(view).best)
    if law.deals_all_down(view.rules):
        prepare(view.rules)  # or only a real choice would wait for the solver, and so tell
    return by_the_book(view.rules, round)


def quick_play(view: TableView) -> Play:
    """For when the solver cannot be waited for."""
    return _as_a_dealer(view.rules, _turn(view.round)[0])


def has_computers(table: Table) -> bool:
    """Whether a computer, or the house, will be asked anything."""
    house_chooses = table.rules.bank == "house" and table.rules.banker_plays == "best"
    return house_chooses or any(player.computer for player in table.playing)


def computer_to_play(table: Table) -> str | None:
    """The computer whose turn it is, or `HOUSE`. Whoever runs the table sends its answer."""
    player = table.find(asked := table.asked)
    return asked if asked == HOUSE or (player and player.computer) else None
