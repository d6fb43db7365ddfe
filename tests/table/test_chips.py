"""Stakes are held once, covered in full, and never take anyone below zero."""

import pytest

from tests.table.playing import Game
from upcard.game.chips import CHIP
from upcard.game.errors import Refusal
from upcard.game.rules import Rules
from upcard.language.catalogue import Language
from upcard.table import commands
from upcard.table.apply import apply
from upcard.table.narration import explain
from upcard.table.state import open_table


@pytest.mark.parametrize("stake", [-10 * CHIP, 0, 150, 1001 * CHIP])
def test_a_bad_bet_is_refused_and_no_card_is_dealt(stake):
    game = Game()
    with pytest.raises(Refusal, match="bet-limits"):
        game.do("north", commands.Bet((commands.Wager(stake),)))
    assert (game.table.round, game.table.shoe, game.chips("north")) == (None, None, 1000)


def test_a_double_needs_the_chips():
    game = Game(north=10)
    game.stack_shoe("5 9 6 9")
    game.bet("north", 10)
    assert game.view("north").round.moves == ("hit", "stand")
    with pytest.raises(Refusal, match="player-cannot-cover"):
        game.play("north", "double")


def test_the_last_chips_cover_a_split_and_a_double():
    game = Game(north=30)
    game.stack_shoe("8 9 8 9 3 T T")
    game.bet("north", 10)
    game.play("north", "split double")
    assert game.chips("north") == 0
    game.play("north", "stand")
    assert game.chips("north") == 50


def test_a_stake_is_taken_once_and_cannot_be_spent_at_another_table():
    game = Game(north=10)
    game.stack_shoe("T 9 7 9")
    game.bet("north", 10)
    other = apply(open_table("other", Rules()), "north", commands.Join("north"), game.balances, 0)
    with pytest.raises(Refusal, match="too-few-chips"):
        apply(other.table, "north", commands.Bet((commands.Wager(CHIP),)), game.balances, 0)
    with pytest.raises(Refusal, match="still-has-chips"):
        game.do("north", commands.TakeStack())
    game.play("north", "stand")
    assert (game.chips("north"), game.chips("house"), game.chips("felt")) == (0, 10, 0)
    assert game.do("north", commands.TakeStack()).postings[1] == ("north", 100_000, "fresh-stack")


def test_a_second_tap_does_not_bet_twice():
    game = Game()
    game.stack_shoe("A 9 K 9")
    bet, step = commands.Bet((commands.Wager(10 * CHIP),)), game.table.step
    game.do("north", bet, step)
    with pytest.raises(Refusal, match="too-late"):
        game.do("north", bet, step)
    assert (game.table.rounds, game.chips("north")) == (1, 1015)


def test_a_refusal_names_the_open_question_and_its_answers():
    game = Game()
    game.stack_shoe("T A 6 7")
    game.bet("north", 10)
    with pytest.raises(Refusal) as refused:
        game.play("north", "hit")
    assert (
        explain(refused.value, Language())
        == "Insurance is offered first. Answer insure or decline."
    )


def test_insurance_that_cannot_be_paid_for_is_not_offered():
    game = Game(north=10)
    game.stack_shoe("T A 6 7")
    game.bet("north", 10)
    assert game.view("north").round.moves == ("hit", "stand")


def test_a_banker_must_cover_the_most_that_a_bet_can_cost():
    game = Game(Rules.preset("five-dragon"), ("north", "south"), north=30)
    assert game.table.banker == "north"
    with pytest.raises(Refusal, match="bank-too-small"):
        game.bet("south", 11)
    game.stack_shoe("8 9 8 9")
    game.bet("south", 10)
    assert (game.chips("north"), game.view("south").round.moves) == (0, ("hit", "stand"))
    with pytest.raises(Refusal, match="bank-cannot-cover"):
        game.play("south", "split")


def test_a_side_bet_is_booked_as_soon_as_it_is_paid():
    game = Game()
    game.stack_shoe("8s 9 8s 9")
    game.do("north", commands.Bet((commands.Wager(10 * CHIP, {"perfect-pairs": CHIP}),)))
    assert (game.chips("north"), game.chips("felt")) == (1015, 10)
