"""The stored form of a round and its parts.

Every key is spelt out here, so that renaming a field elsewhere cannot change the format. A key that
the first release did not write is read with the value that all its rounds had.
"""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pydantic_core import to_json

from upcard.game import law
from upcard.game.cards import DECK, Cards
from upcard.game.moves import Move, Question
from upcard.game.round.boxes import Box, Hand, Result, SideBet
from upcard.game.round.events import Event
from upcard.game.round.state import Round, Step
from upcard.game.rules import Rules

Json = dict[str, Any]

_CARDS = {str(card): card for card in DECK}
_STEPS = {
    "deal": Step.DEAL,
    "offers": Step.OFFERS,
    "play": Step.PLAY,
    "dealer": Step.DEALER,
    "over": Step.OVER,
}
_STEP_NAMES = {step: name for name, step in _STEPS.items()}


def compact(value: object) -> str:
    """Give it a card or a move as a plain `str`, which is far quicker to write."""
    return to_json(value).decode()


def cards_from(text: str) -> Cards:
    return tuple(_CARDS[name] for name in text.split())


@lru_cache(maxsize=256)
def rules_text(rules: Rules) -> str:
    """Every rule, so that a later change of a default cannot alter a stored table."""
    return json.dumps(rules.as_dict(), separators=(",", ":"))


@lru_cache(maxsize=256)
def rules_from(text: str) -> Rules:
    return Rules(**json.loads(text))


def _result_json(result: Result | None) -> Json | None:
    if result is None:
        return None
    return {"why": result.why, "net": result.net, "odds": result.odds, "line": result.line}


def _result_from(saved: Json | None) -> Result | None:
    return Result(saved["why"], saved["net"], saved["odds"], saved["line"]) if saved else None


def _hand_json(hand: Hand) -> Json:
    stake = hand.facts.stake
    return {
        "stake": hand.stake,
        "stakes": {"opening": stake.opening, "added": stake.added, "free": stake.free},
        "cards": " ".join(hand.cards),
        "from_split": hand.facts.split,
        "doubled": hand.facts.doubles > 0,
        "doubles": hand.facts.doubles,
        "surrendered": hand.facts.surrendered,
        "special": hand.special,
        "result": _result_json(hand.result),
    }


def _hand_from(saved: Json, rules: Rules, place: int, switched: bool) -> Hand:
    cards, facts = cards_from(saved["cards"]), law.SWITCHED if switched else law.Facts()
    if saved["from_split"]:
        facts = law.halves(rules, facts)[place > 0]
    # It does not matter on which later card it doubled: any line would have ended the hand.
    facts = law.hand_of(rules, cards[:2], facts)
    for _ in range(saved.get("doubles", int(saved["doubled"]))):
        facts = law.after_move(rules, facts, Move.DOUBLE)
    facts = law.hand_of(rules, cards[2:], facts)
    if stakes := saved.get("stakes"):
        facts = facts._replace(stake=law.Stake(stakes["opening"], stakes["added"], stakes["free"]))
    if saved["surrendered"]:
        facts = law.after_move(rules, facts, Move.SURRENDER)
    return Hand(saved["stake"], cards, facts, _result_from(saved["result"]))


def box_json(box: Box) -> Json:
    return {
        "owner": box.owner,
        "seat": box.seat,
        "stake": box.stake,
        "hands": [_hand_json(hand) for hand in box.hands],
        "sides": [
            {"name": side.name, "stake": side.stake, "result": _result_json(side.result)}
            for side in box.sides
        ],
        "face_down": box.face_down,
        "first_two": " ".join(box.first_two),
        "switched": box.switched,
    }


def box_from(saved: Json, rules: Rules) -> Box:
    switched = saved.get("switched")
    return Box(
        owner=saved["owner"],
        seat=saved["seat"],
        stake=saved["stake"],
        hands=tuple(
            _hand_from(hand, rules, place, bool(switched))
            for place, hand in enumerate(saved["hands"])
        ),
        sides=tuple(
            SideBet(side["name"], side["stake"], _result_from(side["result"]))
            for side in saved["sides"]
        ),
        face_down=saved["face_down"],
        first_two=cards_from(saved.get("first_two", "")),
        switched=switched,
    )


def as_it_is(value: object) -> object:
    return value


# Each key is a field of `Round`, with what writes its value. Its rules are stored apart.
ROUND_VALUES: dict[str, Callable[[Any], object]] = {
    "banker": as_it_is,
    "banker_chooses": as_it_is,
    "dealer": " ".join,
    "step": _STEP_NAMES.get,
    "box": as_it_is,
    "hand": as_it_is,
    "question": lambda question: question and str(question),
    "dealer_down": as_it_is,
}


def round_json(round: Round) -> Json:
    values = {key: write(getattr(round, key)) for key, write in ROUND_VALUES.items()}
    return {"boxes": list(map(box_json, round.boxes)), **values}


def round_from(saved: Json, rules: Rules) -> Round:
    return Round(
        rules=rules,
        boxes=tuple(box_from(box, rules) for box in saved["boxes"]),
        banker=saved["banker"],
        banker_chooses=saved["banker_chooses"],
        dealer=cards_from(saved["dealer"]),
        step=_STEPS[saved["step"]],
        box=saved["box"],
        hand=saved["hand"],
        question=Question(saved["question"]) if saved["question"] else None,
        dealer_down=saved.get("dealer_down", False),
    )


@lru_cache(maxsize=2048)  # each is saved three times: as it happens, in a snapshot, and for history
def event_json(event: Event) -> Json:
    """Most events have few facts, so the empty ones are left out."""
    facts = {
        "hand": event.hand,
        "card": event.card and str(event.card),
        "total": event.total,
        "dealer_total": event.dealer_total,
        "side": event.side,
        "result": _result_json(event.result),
        "private": event.private,
        "line": event.line,
    }
    return {"event": str(event.code), "box": event.box} | {k: v for k, v in facts.items() if v}


def event_from(saved: Json) -> Event:
    return Event(
        code=saved["event"],
        box=saved["box"],
        hand=saved.get("hand", 0),
        card=_CARDS[saved["card"]] if "card" in saved else None,
        total=saved.get("total", 0),
        dealer_total=saved.get("dealer_total", 0),
        side=saved.get("side", ""),
        result=_result_from(saved.get("result")),
        private=saved.get("private", False),
        line=saved.get("line", ""),
    )
