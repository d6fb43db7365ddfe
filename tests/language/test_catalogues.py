from random import Random
from string import Formatter

import pytest

from tests.random_rules import random_rules
from upcard.game.rules import Rules
from upcard.language.catalogue import LANGUAGES, Language, catalogue, chosen_language
from upcard.language.rules_words import describe, summary


def places(code):
    return {
        key: {name for _, name, _, _ in Formatter().parse(text) if name}
        for key, text in catalogue(code).items()
    }


@pytest.mark.parametrize("code", LANGUAGES[1:])
def test_every_message_is_translated_with_the_same_facts(code):
    assert places(code) == places("en")


@pytest.mark.parametrize("code", LANGUAGES)
def test_any_rules_can_be_put_in_words(code):
    random = Random(1)
    for rules in (random_rules(random) for _ in range(60)):
        text = summary(rules, Language(code)) + "".join(describe(rules, Language(code)))
        assert "{" not in text
        assert Language(code).odds(rules.blackjack_pays) in text


def test_chinese_odds_put_the_stake_first():
    assert "黑杰克2赔3" in summary(Rules(), Language("zh"))


@pytest.mark.parametrize(
    ("setting", "code"),
    [("nb_NO.UTF-8", "nb"), ("nn_NO", "nb"), ("zh_CN.GB18030", "zh"), ("fr_FR", "en"), ("C", "en")],
)
def test_the_language_follows_the_locale(monkeypatch, setting, code):
    for key in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(key, raising=False)
    monkeypatch.setenv("LANG", setting)
    assert chosen_language().code == code
