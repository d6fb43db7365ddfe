"""Text and pictures."""

import gymnasium
import numpy as np
import pytest

from upcard.gym import Action

ROUND, SHOE = "upcard/Blackjack-v0", "upcard/BlackjackShoe-v0"


def frame(cards, *actions, name=ROUND, mode="ansi", rules="classic"):
    env = gymnasium.make(name, rules=rules, render_mode=mode)
    env.reset(options={"cards": cards})
    for action in actions:
        env.step(action)
    return env.render()


def test_text_shows_the_hands_and_the_question():
    assert frame("8 A 8 6 3 T A", Action.INSURE, Action.SPLIT, Action.DOUBLE).splitlines() == [
        "Dealer   A♥ ??  (soft 11)",
        "Player   8♠ 3♠ T♥  (21, doubled, insured)",
        "Player > 8♦ A♦  (soft 19)",
        "Bet 1. Play: stand, hit, double.",
    ]


def test_between_rounds_the_last_one_is_shown():
    assert frame("A 9 K 7", name=SHOE) == "A new shoe. Place a bet."
    assert frame("A 9 K 7", Action.BET + 1, name=SHOE).splitlines() == [
        "Dealer   9♥ 7♣  (16)",
        "Player   A♠ K♦  (blackjack)",
        "Won 3. Place a bet.",
    ]


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
@pytest.mark.parametrize(
    ("rules", "cards"),
    [("classic", "T 9 6 {}"), ("five-dragon", "T {} 6 9"), ("french", "A T K {}")],
)
def test_the_hole_card_shows_only_when_it_is_turned(mode, rules, cards):
    def alike(*actions):
        frames = [frame(cards.format(hole), *actions, mode=mode, rules=rules) for hole in "89"]
        return np.array_equal(*frames)

    assert alike()
    assert not alike(Action.STAND)


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
@pytest.mark.parametrize("name", [ROUND, SHOE])
def test_rendering_changes_nothing(name, mode):
    plain, shown = gymnasium.make(name), gymnasium.make(name, render_mode=mode)
    plain.reset(seed=1)
    shown.reset(seed=1)
    for step in range(12):
        assert np.array_equal(shown.render(), shown.render())
        results = [env.step(step % 2) for env in (plain, shown)]
        assert np.array_equal(results[0][0], results[1][0])
        assert results[0][1:3] == results[1][1:3]
        if results[0][2]:
            assert np.array_equal(plain.reset()[0], shown.reset()[0])


def test_a_picture_has_one_size_however_crowded_the_table():
    crowded = frame(
        "2 9 2 7 2 2" + " 2 A" * 6, *[Action.SPLIT] * 3, *[Action.HIT] * 9, mode="rgb_array"
    )
    for picture in (crowded, frame("", name=SHOE, mode="rgb_array")):
        assert (picture.shape, picture.dtype) == ((416, 640, 3), np.uint8)


def test_the_human_mode_prints_each_step_once(capsys):
    envs = gymnasium.make_vec(ROUND, 1, render_mode="human", autoreset_mode="SameStep")
    envs.reset(options={"cards": "T 9 9 8"})
    assert capsys.readouterr().out == frame("T 9 9 8") + "\n\n"
    envs.step([Action.STAND])
    assert capsys.readouterr().out.count("Won 1.") == 1
