"""Sharing and patching change nothing in what a viewer ends up with."""

import json
import random
from contextlib import suppress

import pytest

from tests.random_rules import random_rules
from tests.table.playing import Game, random_answer
from tests.web.patching import at_rest, patched
from upcard.game import law
from upcard.game.errors import Refusal
from upcard.game.rules import Rules
from upcard.language.catalogue import LANGUAGES, Language
from upcard.table import commands as c
from upcard.table.apply import apply
from upcard.table.narration import name_of, narrate
from upcard.table.state import open_table
from upcard.table.view import view_table
from upcard.web.plumbing.wire import as_text
from upcard.web.table import sent
from upcard.web.table.pushes import Pushes

PEOPLE = ("a", "b", "c")


def some_rules(chance):
    if chance.random() < 0.5:
        return Rules.preset(chance.choice(["five-dragon", "ban-luck", "xi-dach"]))
    return random_rules(chance, seats=6, min_bet=1, banker_plays="fixed")


def some_command(table, balances, chance):
    """Mostly play, and now and then something that renames, reseats or starts afresh."""
    who = chance.choice(PEOPLE)
    if chance.random() < 0.2 or not table.people:
        name = chance.choice([f"{who} {table.sequence}", "Player"])
        others = c.AddComputer(), c.Shuffle(), c.Pause(not table.paused), c.EndEvening()
        return chance.choice(
            [
                *[(who, c.Join(name))] * 3,
                (who, chance.choice([c.Leave(), c.Withdraw(), c.Cut(20), c.Join(name, True)])),
                (table.host, chance.choice(others)),
                (table.host, c.ChangeRules(some_rules(chance))),
                (None, c.Attendance(*[(who,) * chance.randrange(2)] * 2)),
            ]
        )
    if table.in_play:
        return table.asked, random_answer(view_table(table, table.asked, balances), chance)
    if not table.yet_to_bet:
        return table.host, c.Deal()
    sides = {name: 100 for name in table.rules.side_bets if chance.random() < 0.3}
    wagers = (c.Wager(table.rules.min_bet * 100, sides),) * law.boxes_together(table.rules)
    return table.yet_to_bet[0], c.Bet(wagers)


def alone(table, balances, viewer, language):
    """A view made for one viewer, with nothing shared or kept."""
    view = view_table(table, viewer, balances)
    names = tuple(name_of(player, language) for player in view.players)
    parts = (
        sent.own_part(table, balances, viewer, language),
        sent.notice(table, None, language),
        view,
        sent.OnFelt(view.round),
        sent.asked_in(view.rules, view.round, language),
        sent.named_players(view, names),
        sent.Story(narrate(view, language), None),
    )
    return {key: value for part in parts for key, value in json.loads(as_text(part)).items()}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_patches_rebuild_the_whole_view_and_that_is_what_its_viewer_would_get_alone(
    seed, table_clock
):
    chance = random.Random(seed)
    table, balances = open_table("table", some_rules(chance), seed=seed), {}
    pushes, last, views = Pushes(table, balances), {}, {}
    speaks = {viewer: Language(chance.choice(LANGUAGES)) for viewer in (*PEOPLE, "watcher")}
    for _ in range(100):
        table_clock.now += 1
        with suppress(Refusal):
            change = apply(table, *some_command(table, balances, chance), balances, table_clock.now)
            table, balances = change.table, change.balances
            pushes.move_on(table, balances, change.steps)
        for viewer in chance.sample(sorted(speaks), 3):  # the other falls behind
            language, shown = speaks[viewer], last.get(viewer)
            whole = json.loads(pushes.push(viewer, language, None, shown)[0])
            text, last[viewer] = pushes.push(viewer, language, None, shown, as_patch=True)
            views[viewer] = patched(views[viewer], json.loads(text)) if shown else json.loads(text)
            assert json.dumps(views[viewer], sort_keys=True) == json.dumps(whole, sort_keys=True)
            assert at_rest(whole) == alone(table, balances, viewer, language)
            dealt_again = Pushes(table, balances).push(viewer, language, None, shown)[0]
            assert json.loads(dealt_again) == whole
    assert table.rounds > 2


@pytest.mark.parametrize("text", ["100%b", r"a\u0000b", '"box":null,"hand":0'])
def test_a_name_that_looks_like_a_blank_in_a_line_stays_text(text):
    game = Game(Rules(bonuses=[{"name": text, "ranks": "77", "pays": "2:1"}]), ["a", "b"])
    game.do("b", c.Join(text))
    game.stack_shoe("9s 7s 8h 9d 7d Kc")
    game.bet("a", 10)
    game.bet("b", 10)
    game.play("a", "stand")
    pushed = json.loads(Pushes(game.table, game.balances).push("a", Language())[0])
    assert at_rest(pushed)["story"] == alone(game.table, game.balances, "a", Language())["story"]
    assert [line["text"].count(text) for line in pushed["story"] if line["call_out"]] == [2]
