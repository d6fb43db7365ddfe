"""From the count to the bet: the ramp and its boxes, coming and going, and side bets."""

from collections.abc import Generator
from dataclasses import replace
from itertools import pairwise

from upcard.strategy.counting import Count
from upcard.strategy.profile import Profile
from upcard.strategy.ramp import Ramp, parse_ramp
from upcard.strategy.side_stakes import SideStake
from upcard.training.drills.counting import count_facts, division, fresh_true_count, position
from upcard.training.prompts import (
    Answer,
    Choice,
    Drill,
    Fact,
    Feedback,
    Practice,
    Prompt,
    briefing,
    short_pack,
)
from upcard.training.understood import ways_lines
from upcard.training.wagers import triggered, wager_at
from upcard.training.words import Text, figure, plain, say, sentences, signed

SAMPLE_RAMP = parse_ramp("0:1 1:2 2:4 3:8 4:12")

_SHARE_OF_SIDE_BETS = 0.3
_MOST_ACES_OFF = 3  # from their share

Question = Generator[Prompt | Feedback, Answer, None]


def _ramp_facts(profile: Profile) -> list[Fact]:
    """Each bet, under the counts at which it is made."""
    ramp = profile.ramp_as_played
    starts = [count for count, _ in ramp.steps]
    if profile.ramp.is_flat or ramp.is_flat:
        return []
    spans = [
        signed(low) if above == low + 1 else f"{signed(low)} … {signed(above - 1)}"
        for low, above in pairwise(starts[1:])
    ]
    labels = [f"≤ {signed(starts[1] - 1)}", *spans, f"≥ {signed(starts[-1])}"]
    staying = replace(profile, wonging=replace(profile.wonging, move_below=None))
    return [
        Fact(plain(label), wager_at(staying, count, was_playing=True, is_new_shoe=False).name)
        for label, count in zip(labels, starts, strict=True)
    ]


def bet(practice: Practice) -> Drill:
    profile, count = practice.profile, practice.count
    has_own = not profile.ramp.is_flat or bool(profile.wonging.thresholds)
    if not has_own:
        top = fresh_true_count(practice)
        sample = Ramp(tuple((at + top, units) for at, units in SAMPLE_RAMP.steps))
        profile = replace(profile, ramp=sample)
    by = say("drill.bet.by-running" if count.system.uses_running_count else "drill.bet.by-true")
    whose = [say("drill.bet.own" if has_own else "drill.bet.sample")] * (not profile.ramp.is_flat)
    lines = sentences(by, *whose), *ways_lines(profile), *short_pack(practice)
    yield briefing(*lines, facts=_ramp_facts(profile))
    random, sides = practice.random, triggered(profile)
    for asked in range(practice.questions):
        share_done = asked / practice.questions
        if sides and random.random() < _SHARE_OF_SIDE_BETS:
            yield from _side_bet(practice, random.choice(sides), share_done)
        else:
            yield from _main_bet(practice, profile, share_done)
    return ()


def _posed(practice: Practice, low: int, high: int) -> tuple[int, tuple[Fact, ...], list[Text]]:
    """A betting count from about `low` to `high`, the facts that give it, and the working."""
    count, (running, unseen) = practice.count, position(practice, low, high)
    facts, working, adjusted = count_facts(practice, running, unseen), [], running
    aces = round(count.aces_due(unseen))
    if count.ace_weight:
        in_all = 4 * practice.profile.rules.decks
        aces += practice.random.randint(-_MOST_ACES_OFF, _MOST_ACES_OFF)
        aces = min(max(aces, 0), in_all)
        adjusted += count.ace_weight * float(aces - count.aces_due(unseen))
        facts += (Fact(say("wager.aces-seen"), plain(in_all - aces)),)
        due, made = figure(f"{float(count.aces_due(unseen)):g}"), figure(signed(adjusted))
        working.append(say("wager.aces-told", aces=aces, due=due, running=made))
    if not count.system.uses_running_count:
        working.append(division(practice, adjusted, unseen))
    return count.for_betting(running, unseen, aces), facts, working


def _main_bet(practice: Practice, profile: Profile, share_done: float) -> Question:
    wonging = profile.comings_and_goings
    turns = {at for at, _ in profile.ramp.steps[1:]} | wonging.thresholds
    count, facts, working = _posed(practice, min(turns) - 2, max(turns) + 2)
    was_playing = wonging.enters is None or practice.random.random() < 0.5
    if wonging.enters is not None:
        state = say("wager.playing" if was_playing else "wager.watching")
        facts += (Fact(say("wager.so-far"), state),)
    every = {
        wager_at(profile, at + step, was_playing=playing, is_new_shoe=False)
        for at in turns
        for step in (-1, 0)
        for playing in (True, False)
    }
    offered = sorted(every, key=lambda it: (it.units * (it.boxes or 1), it.units, it.out or "z"))
    choices = tuple(Choice(wager.answer, wager.name) for wager in offered)
    answer = yield Prompt(say("drill.bet.ask"), choices, facts=facts, share_done=share_done)
    right = wager_at(profile, count, was_playing=was_playing, is_new_shoe=False)
    told = say("wager.told" if right.out else "drill.bet.told", bet=right.name)
    yield Feedback(answer == right.answer, sentences(*working, told), right.answer)


def _side_bet(practice: Practice, side: SideStake, share_done: float) -> Question:
    assert side.from_count is not None
    profile = practice.profile
    its_count: Count = profile.count_for_sides or practice.count
    counted = replace(practice, profile=replace(profile, count=its_count))
    count, (running, *facts), working = _posed(counted, side.from_count - 3, side.from_count + 3)
    if profile.side_tags:
        running = replace(running, label=say("wager.side-count"))
    answer = yield Prompt(
        say("wager.ask-side", name=side.name),
        tuple(Choice(word, say(f"wager.{word}")) for word in ("place", "skip")),
        facts=(running, *facts),
        share_done=share_done,
    )
    right = "place" if side.is_placed(count) else "skip"
    told = say("wager.side-told", count=signed(side.from_count), bet=say(f"wager.{right}"))
    yield Feedback(answer == right, sentences(*working, told), right)
