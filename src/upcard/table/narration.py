"""A table's story and refusals in words. The browser and the terminal both show these lines."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from upcard.game.cards import Card
from upcard.game.chips import Chips
from upcard.game.errors import Refusal
from upcard.game.moves import DECLINING, Move
from upcard.game.round.events import Event
from upcard.game.round.view import RoundView
from upcard.game.rules import Rules
from upcard.game.rules.bonuses import bonus_lines
from upcard.game.rules.side_bets import SIDE_BETS, is_own
from upcard.language.catalogue import LANGUAGES, Language
from upcard.language.line_words import bet_title, bonus_title, side_line_title
from upcard.table.playback import FeltChange
from upcard.table.state import News, Player
from upcard.table.view import PlayerView, TableView

_COLLECTED = ("dealer-bonus", "dealer-blackjack", "bonus-tie-lost")


class Line(NamedTuple):
    text: str
    code: str
    box: int | None = None
    hand: int = 0
    net: Chips | None = None  # for a result
    card: Card | None = None
    side: str = ""
    player: str | None = None  # whom a piece of news is about
    call_out: str | None = None  # the title of a special hand, which the whole table should notice
    change: FeltChange | None = None  # for a screen that acts the line out


@lru_cache(maxsize=4096)
def is_nameless(name: str) -> bool:
    """Whether a name only stands in for one, as "Player" and "Spiller 2" do."""
    word = re.sub(r" \d+$", "", name)
    return any(word == Language(code).say("name.player") for code in LANGUAGES)


def name_in(name: str, language: Language) -> str:
    """A person's name, or what stands in for one in this language."""
    return re.sub(r"^\S+", language.say("name.player"), name) if is_nameless(name) else name


def name_of(player: Player | PlayerView, language: Language) -> str:
    if player.computer:
        return language.say("name.computer", number=player.name)
    return name_in(player.name, language)


def hand_label(
    round: RoundView,
    box: int | None,
    hand: int | None,
    names: Mapping[str, str],
    language: Language,
) -> str:
    """Whose cards these are, down to the box and the hand where there is more than one."""
    if box is None:
        if round.banker is None:
            return language.say("name.dealer")
        return language.say("name.banker", name=names[round.banker])
    own = round.boxes[box]
    who = names[own.owner]
    if [box.owner for box in round.boxes].count(own.owner) > 1:
        who = language.say("name.box", name=who, box=own.seat + 1)
    if hand is not None and len(own.hands) > 1:
        who = language.say("name.hand", name=who, hand=hand + 1)
    return who


class _Hand(NamedTuple):
    """The little that a line reads of the hand that it is about."""

    dragon: int  # its length, if it is paid as one
    is_rescued: bool
    special: str | None
    is_free: bool


def _hand_in(event: Event, round: RoundView) -> _Hand | None:
    surrenders = event.code == Move.SURRENDER
    if event.box is None or not (event.result or surrenders):
        return None
    hand = round.boxes[event.box].hands[event.hand]
    dragon = len(hand.cards) if event.code.startswith("charlie") else 0
    return _Hand(dragon, surrenders and hand.doubled, hand.special, hand.free_stake > 0)


def _card_count(hand: _Hand | None, language: Language) -> str:
    """The length of a dragon, which Chinese writes as a word: 五龙."""
    return language.say(f"cards.{hand.dragon}") if hand and hand.dragon else ""


def _call_out(event: Event, hand: _Hand | None, rules: Rules, language: Language) -> str | None:
    """The title of a bonus hand that is paid, or that the dealer has made."""
    if event.code == "has-bonus":
        return bonus_title(rules, event.line, language)
    if event.box is None or not event.result or event.side:
        return None
    if event.code == "bonus":
        # One that pays even money is no more than a win.
        return None if event.result.odds == "1:1" else _line_title(event, rules, language)
    if event.code not in [line.name for line in bonus_lines(rules) if not line.is_written]:
        return None
    if cards := _card_count(hand, language):
        return language.say("page.felt.dragon", cards=cards)
    return language.say(f"total.{event.code}")


def _line_title(event: Event, rules: Rules, language: Language) -> str:
    name = event.result.line if event.result else event.line
    if name and event.side:
        return side_line_title(rules, event.side, name, language)
    return bonus_title(rules, name, language) if name else ""


def _message(event: Event, hand: _Hand | None, rules: Rules) -> str:
    """The key of an event's words. They follow from nothing that is hidden from anyone."""
    code, result = event.code, event.result
    if code == "side-lost":
        # A loss means "no pair" only where every pair would have won.
        bet = rules.side_bets[event.side]
        is_whole = not is_own(bet) and len(bet) == len(SIDE_BETS[event.side].lines)
        return f"side.{event.side}.lost" if is_whole else "event.side-lost"
    if hand and hand.is_rescued:
        code = "rescue"
    elif code == Move.DOUBLE and rules.after_double == "hit":
        code = "double-and-on"
    elif code == "ace-falls" and rules.aces == "by-count":
        code = "ace-falls-by-count"
    elif code.startswith("peek") and rules.dealer_bonuses != "none":
        code += "-any"
    elif code == Move.RUN and event.box is None:
        code = "bank-runs"
    elif code == "bonus-tie-lost" and result and not result.line:
        code = "blackjack-tie-lost"
    elif code == "bonus-push" and rules.dealer_bonuses == "none":
        code = "blackjack-push"
    return f"event.{code}"


def _notes(event: Event, hand: _Hand | None, rules: Rules) -> list[str]:
    """The keys of what else a hand's result should say."""
    result = event.result
    if not result or event.side or hand is None:
        return []
    notes = []
    if event.line and event.code in ("bonus", "dealer-bonus"):
        by_total = {line.name for line in bonus_lines(rules) if line.lower_wins}
        is_lower = event.line == hand.special and event.line in by_total
        notes.append("event.lower-wins" if is_lower else "event.outranks")
    if result.odds and event.code in _COLLECTED:
        notes.append("event.collects")
    if hand.is_free:
        notes.append("event.free-won" if result.net > 0 else "event.free-not-lost")
    return notes


Place = tuple[int | None, int | None]  # a box or the dealer, and a hand if it must be named


class Deed(NamedTuple):
    """All that an event's line depends on, but for whose it is: its box is 0 for any player's."""

    event: Event
    hand: _Hand | None


def who_and_what(event: Event, round: RoundView) -> tuple[Place, Deed]:
    box = None if event.code == Move.OPEN else event.box
    is_of_split = box is not None and event.result and len(round.boxes[box].hands) > 1
    hand = event.hand if is_of_split and not event.side else None
    at_first_box = Event(event.code, event.box and 0, 0, *event[3:])
    return (box, hand), Deed(at_first_box, _hand_in(event, round))


def deed_line(who: str, deed: Deed, language: Language, rules: Rules, opened: str = "") -> Line:
    """The line without its box and hand. `opened` names the box that a banker opens."""
    event, hand = deed
    result = event.result
    facts = {
        "card": language.card(event.card) if event.card else "",
        "cards": _card_count(hand, language),
        "total": event.total,
        "dealer_total": event.dealer_total,
        "side": bet_title(event.side, language) if event.side else "",
        "line": _line_title(event, rules, language),
        "odds": language.odds(result.odds) if result and result.odds else "",
        "box": opened,
    }
    what = language.say(_message(event, hand, rules), **facts)
    for note in _notes(event, hand, rules):
        what = language.say("event.and", first=what, second=language.say(note, **facts))
    if result and result.net:
        what = language.say("event.net", what=what, net=language.chips(result.net, signed=True))
    net, call_out = result.net if result else None, _call_out(event, hand, rules, language)
    text = language.say("event.said", who=who, what=what)
    return Line(text, event.code, None, 0, net, event.card, event.side, call_out=call_out)


def event_line(
    event: Event,
    round: RoundView,
    names: Mapping[str, str],
    language: Language,
    rules: Rules,
) -> Line:
    """One line that says what happened and, for a result, why."""
    place, deed = who_and_what(event, round)
    opened = hand_label(round, event.box, None, names, language) if event.code == Move.OPEN else ""
    line = deed_line(hand_label(round, *place, names, language), deed, language, rules, opened)
    return line._replace(box=event.box, hand=event.hand)


def news_line(news: News, names: Mapping[str, str], language: Language) -> Line:
    text = language.say(f"news.{news.code}", name=names.get(news.player or "", ""))
    return Line(text, news.code, player=news.player)


def narrate(view: TableView, language: Language) -> list[Line]:
    """A line for each thing in a view's story, in the same order."""
    names = {player.id: name_of(player, language) for player in view.players}
    lines = []
    for told in view.story:
        if isinstance(told, News):
            lines.append(news_line(told, names, language))
        elif view.round:
            lines.append(event_line(told, view.round, names, language, view.rules))
    return lines


def explain(refusal: Refusal, language: Language) -> str:
    """Why the table said no."""
    facts = dict(refusal.facts)
    for name in facts.keys() & {"chips", "needed"}:
        facts[name] = language.number(str(facts[name]))
    if "move" in facts:
        facts["move"] = language.say(f"move.{facts['move']}")
    if isinstance(moves := facts.get("moves"), Sequence):
        declining = {f"illegal-{asked}": f"label.{word}" for asked, word in DECLINING.items()}
        keys = {Move.DECLINE: declining.get(refusal.code)}
        facts["moves"] = language.either(language.say(keys.get(m) or f"move.{m}") for m in moves)
    if refusal.code == "side-bet-limits":
        facts["name"] = bet_title(str(facts["name"]), language)
    elif refusal.code == "name-taken":
        facts["name"] = name_in(str(facts["name"]), language)
    text = language.say(f"refusal.{refusal.code}", **facts)
    if isinstance(most := facts.get("largest"), int):
        left = language.say("limit.left" if most else "limit.none-left", most=language.chips(most))
        return language.say("event.and", first=text, second=left)
    if why := facts.get("why"):
        return language.say("barred.with", why=language.say(f"barred.{why}"), refusal=text)
    return text
