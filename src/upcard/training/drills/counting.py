"""From the discard tray to the true count: judge the decks left, and divide."""

from fractions import Fraction

from upcard.game import law
from upcard.game.errors import Refusal
from upcard.game.shoe import stop_card
from upcard.training.prompts import (
    Drill,
    Fact,
    Feedback,
    Practice,
    Prompt,
    Tray,
    briefing,
    short_pack,
)
from upcard.training.words import Text, figure, say, signed

_USUAL_TRUE_COUNT = 6  # questions stay about this far on either side of a fresh shoe's


def _deck(practice: Practice) -> int:
    return practice.count.system.deck_size


def fresh_true_count(practice: Practice) -> int:
    """The true count of a fresh shoe, which on a short pack is not 0."""
    system = practice.count.system
    return 0 if system.uses_running_count else round(system.start(1))


def _step(practice: Practice) -> int:
    """How finely the decks left are judged, in cards: as the profile says, or as is usual."""
    if practice.count.decks_left != "exact":
        return practice.count.cards_left(1)
    return _deck(practice) // (4 if practice.profile.rules.decks <= 2 else 2)


def _size(practice: Practice) -> int:
    return len(law.full_shoe(practice.profile.rules))


def _unseen(practice: Practice) -> int:
    """A number of cards left in whole steps, as deep as this table deals and no deeper."""
    size, step = _size(practice), _step(practice)
    deepest = min(stop_card(practice.profile.rules) + step // 2, size - 1)
    return size - practice.random.choice(range(step, deepest + 1, step) or [0])


def _decks(practice: Practice, cards: int) -> Text:
    return figure(f"{cards / _deck(practice):g}")


def _tray(practice: Practice, unseen: int) -> Tray:
    return Tray(_size(practice) - unseen, _size(practice), _deck(practice))


def decks_left(practice: Practice) -> Drill:
    size, step = _size(practice), _step(practice)
    brief = say("drill.decks.brief", decks=_decks(practice, size), step=_decks(practice, step))
    yield briefing(brief, *[say("rules.pack-48")] * (practice.profile.rules.pack == 48))
    for asked in range(practice.questions):
        judged = _unseen(practice)
        left = min(judged + practice.random.randint(-(step // 4), step // 4), size)
        answer = yield Prompt(
            say("drill.decks.ask", decks=_decks(practice, size)),
            takes_number=True,
            tray=_tray(practice, left),
            share_done=asked / practice.questions,
        )
        is_near = abs(Fraction(answer) * _deck(practice) - left) < step / 2
        told = say(
            "drill.decks.told", discards=size - left, left=left, decks=_decks(practice, judged)
        )
        yield Feedback(is_near, told)
    return ()


def position(practice: Practice, low: int, high: int) -> tuple[float, int]:
    """A running count and the cards left, for a count from about `low` to `high`."""
    system, unseen = practice.count.system, _unseen(practice)
    wanted = practice.random.uniform(low, high)
    running = wanted if system.uses_running_count else wanted * unseen / _deck(practice)
    has_halves = any(tag % 1 for tag in system.red)
    return (round(2 * running) / 2 if has_halves else round(running)), unseen


def count_facts(practice: Practice, running: float, unseen: int) -> tuple[Fact, ...]:
    facts = (
        Fact(say("train.running-count"), figure(signed(running))),
        Fact(say("train.decks-left"), _decks(practice, unseen)),
    )
    return facts[:1] if practice.count.system.uses_running_count else facts


def division(practice: Practice, running: float, unseen: int) -> Text:
    return say(
        "drill.true-count.told",
        running=figure(signed(running)),
        decks=_decks(practice, unseen),
        exact=figure(signed(round(running * _deck(practice) / unseen, 2))),
        count=signed(practice.count.of(running, unseen)),
    )


def true_count(practice: Practice) -> Drill:
    count, top = practice.count, fresh_true_count(practice)
    if count.system.uses_running_count:
        raise Refusal("no-true-count", system=count.system.title)
    rounding = say(f"drill.true-count.{count.rounding}")
    yield briefing(say("drill.true-count.brief"), rounding, *short_pack(practice))
    for asked in range(practice.questions):
        running, unseen = position(practice, top - _USUAL_TRUE_COUNT, top + _USUAL_TRUE_COUNT)
        answer = yield Prompt(
            say("drill.true-count.ask"),
            takes_number=True,
            facts=count_facts(practice, running, unseen),
            tray=_tray(practice, unseen),
            share_done=asked / practice.questions,
        )
        yield Feedback(answer == count.of(running, unseen), division(practice, running, unseen))
    return ()
