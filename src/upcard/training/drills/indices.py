"""Index plays, asked on either side of their index."""

from functools import lru_cache

from upcard.analysis.charting import best_chart
from upcard.game.errors import Refusal
from upcard.game.moves import Move
from upcard.game.rules import Rules
from upcard.strategy.chart import Row
from upcard.strategy.counting import HI_LO, Count
from upcard.strategy.indices import FAB_4, ILLUSTRIOUS_18, IndexPlay, Indices
from upcard.training.grading import by_the_index
from upcard.training.hands import Values, hand_against, hands_in, moves_with, pick
from upcard.training.prompts import Drill, Fact, Feedback, Practice, Prompt, briefing, move_choices
from upcard.training.words import count_name, index_line, plain, say, signed

_INSURED = Row("hard", 18)  # any hand would do
_NEAR_THE_INDEX = (-3, -2, -1, -1, 0, 0, 1, 2)
_SHOES_SOLVED, _PLAYS_KEPT = 150, 18


@lru_cache(maxsize=16)
def _usual_indices(rules: Rules, count: Count) -> Indices:
    """The published indices where they fit, and otherwise a quick estimate of this table's own."""
    is_textbook = best_chart(rules.replace(surrender="none")) == best_chart(Rules())
    if count.system == HI_LO and is_textbook and rules.surrender in ("none", "late"):
        return ILLUSTRIOUS_18 + (FAB_4 if rules.surrender == "late" else Indices())
    from upcard.simulation.derivation import derive_indices

    derived = derive_indices(rules, count, seed=0, shoes=_SHOES_SOLVED, threads=1).indices
    return Indices(derived.plays[:_PLAYS_KEPT])


def _moves(rules: Rules, play: IndexPlay, values: Values) -> tuple[Move, ...]:
    return moves_with(rules, values, play.up) if play.row else (Move.INSURE, Move.DECLINE)


def _hands_for(rules: Rules, indices: Indices, play: IndexPlay) -> list[Values]:
    """The hands with which this index makes a difference at this table."""
    if play.row is None:
        return [hand for hand in hands_in(_INSURED) if len(hand) == 2 and rules.insurance == "2:1"]
    chart, sides = best_chart(rules), (play.index - 1, play.index)
    return [
        values
        for values in hands_in(play.row)
        if play.move in (moves := _moves(rules, play, values))
        if len({indices.move(chart, values, play.up, moves, count) for count in sides}) > 1
    ]


def index_plays(practice: Practice) -> Drill:
    rules, memory, random = practice.profile.rules, practice.memory, practice.random
    own = practice.profile.indices
    indices = own or _usual_indices(rules, practice.count)
    hands = {play: found for play in indices if (found := _hands_for(rules, indices, play))}
    plays = {str(play): play for play in hands}
    if not plays:
        raise Refusal("no-index-plays")
    source = "own" if own else "published" if set(ILLUSTRIOUS_18) <= set(indices) else "estimated"
    yield briefing(
        say(f"drill.indices.{source}", system=practice.count.system.title),
        *map(index_line, plays.values()),
    )
    for asked in range(practice.questions):
        key = memory.choose(dict.fromkeys(plays, 1.0), random)
        play = plays[key]
        values, count = pick(hands[play], random), play.index + random.choice(_NEAR_THE_INDEX)
        moves = _moves(rules, play, values)
        right = indices.move(best_chart(rules), values, play.up, moves, count)
        answer = yield Prompt(
            say("question.play" if play.row else "question.insurance"),
            move_choices(moves),
            facts=(Fact(count_name(practice.count), plain(signed(count))),),
            felt=hand_against(rules, values, play.up, random),
            share_done=asked / practice.questions,
        )
        memory.note(key, right=answer == right)
        yield Feedback(answer == right, by_the_index(play, count, right), right)
    return ()
