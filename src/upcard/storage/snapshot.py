"""The stored form of a table, secrets included: all that is needed to carry on after a crash."""

from collections.abc import Callable
from typing import Any

from upcard.game.cards import DECK
from upcard.game.moves import Move
from upcard.game.round.events import Event
from upcard.game.shoe import Shoe
from upcard.storage.checksums import with_checksum
from upcard.storage.round_json import (
    Json,
    as_it_is,
    box_from,
    box_json,
    cards_from,
    compact,
    event_from,
    event_json,
    round_from,
    round_json,
    rules_from,
    rules_text,
)
from upcard.table.fair import SealedShoe
from upcard.table.state import Door, Evening, News, Player, Table


def _player_json(player: Player) -> Json:
    return {
        "id": player.id,
        "name": player.name,
        "seat": player.seat,
        "computer": player.computer,
        "stand_in": player.stand_in,
        "present": player.present,
        "score": player.score,
    }


def _player_from(saved: Json) -> Player:
    return Player(
        id=saved["id"],
        name=saved["name"],
        seat=saved["seat"],
        computer=saved["computer"],
        stand_in=saved["stand_in"],
        present=saved["present"],
        score=saved["score"],
    )


def _sealed_json(sealed: SealedShoe) -> Json:
    return {
        "number": sealed.number,
        "pack": sealed.pack,
        "decks": sealed.decks,
        "shuffler": sealed.shuffler,
        "burn": sealed.burn,
        "secret": sealed.secret,
        "began_from": " ".join(sealed.began_from),
        "randomness": sealed.randomness,
        "cut": sealed.cut,
        "reshuffled": " ".join(sealed.reshuffled),
        "dealt": " ".join(sealed.dealt),
    }


def _sealed_from(saved: Json) -> SealedShoe:
    return SealedShoe(
        number=saved["number"],
        decks=saved["decks"],
        shuffler=saved["shuffler"],
        burn=saved["burn"],
        secret=saved["secret"],
        began_from=cards_from(saved["began_from"]),
        randomness=tuple(saved["randomness"]),
        cut=saved["cut"],
        reshuffled=cards_from(saved["reshuffled"]),
        dealt=cards_from(saved["dealt"]),
        pack=saved.get("pack", len(DECK)),
    )


def _shoe_json(shoe: Shoe) -> Json:
    return {
        "cards": " ".join(shoe.cards),
        "dealt": shoe.dealt,
        "discards": " ".join(shoe.discards),
        "ran_dry": shoe.ran_dry,
    }


def _shoe_from(saved: Json) -> Shoe:
    return Shoe(
        cards=cards_from(saved["cards"]),
        dealt=saved["dealt"],
        discards=cards_from(saved["discards"]),
        ran_dry=saved["ran_dry"],
    )


def _door_json(door: Door) -> Json:
    return {
        "locked": door.locked,
        "key": door.key,
        "changes": door.changes,
        "removed": door.removed,
    }


def _door_from(saved: Json) -> Door:
    return Door(saved["locked"], saved["key"], saved["changes"], tuple(saved["removed"]))


def _evening_json(evening: Evening) -> Json:
    return {
        "rounds": evening.rounds,
        "best_win": evening.best_win,
        "best_winner": evening.best_winner,
        "is_over": evening.is_over,
    }


def _evening_from(saved: Json) -> Evening:
    return Evening(saved["rounds"], saved["best_win"], saved["best_winner"], saved["is_over"])


def _told_json(told: Event | News) -> Json:
    if isinstance(told, News):
        return {"news": told.code, "player": told.player}
    return event_json(told)


# Each key is a field of `Table`, with what writes its value or, in the second, each of its items.
_VALUES: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(("id", "seed", "host", "banker", "rounds_banked", "offline"), as_it_is),
    **dict.fromkeys(("away", "ready", "rounds", "turn_seconds", "paused"), as_it_is),
    **dict.fromkeys(("clock_called", "deadline", "step", "sequence"), as_it_is),
    "rules": rules_text,
    "door": _door_json,
    "evening": _evening_json,
    "sealed": _sealed_json,
    "shoe": lambda shoe: shoe and _shoe_json(shoe),
    "seen": " ".join,
    "last_shoe": lambda sealed: sealed and _sealed_json(sealed),
    "booked": dict,
    "round": lambda round: round and round_json(round),
    "drawn": " ".join,
    "moves": lambda moves: list(map(str, moves)),
}
LISTS: dict[str, Callable[[Any], Json]] = {
    "players": _player_json,
    "bets": box_json,
    "opening": box_json,
    "story": _told_json,
}


def field_json(name: str, value: Any) -> object:
    return list(map(LISTS[name], value)) if name in LISTS else _VALUES[name](value)


def snapshot_of(table: Table) -> str:
    fields = vars(table)
    return with_checksum(compact({name: field_json(name, fields[name]) for name in fields}))


def table_of(saved: Json) -> Table:
    rules = rules_from(saved["rules"])
    return Table(
        id=saved["id"],
        rules=rules,
        seed=saved["seed"],
        host=saved["host"],
        players=tuple(map(_player_from, saved["players"])),
        banker=saved["banker"],
        rounds_banked=saved["rounds_banked"],
        offline=tuple(saved.get("offline", ())),
        away=tuple(saved.get("away", ())),
        door=_door_from(saved["door"]) if "door" in saved else Door(),
        evening=_evening_from(saved["evening"]) if "evening" in saved else Evening(saved["rounds"]),
        sealed=_sealed_from(saved["sealed"]),
        shoe=saved["shoe"] and _shoe_from(saved["shoe"]),
        seen=cards_from(saved["seen"]),
        last_shoe=saved["last_shoe"] and _sealed_from(saved["last_shoe"]),
        bets=tuple(box_from(box, rules) for box in saved["bets"]),
        ready=tuple(saved["ready"]),
        booked=saved["booked"],
        rounds=saved["rounds"],
        round=saved["round"] and round_from(saved["round"], rules),
        opening=tuple(box_from(box, rules) for box in saved["opening"]),
        drawn=cards_from(saved["drawn"]),
        moves=tuple(map(Move, saved["moves"])),
        story=tuple(
            News(told["news"], told["player"]) if "news" in told else event_from(told)
            for told in saved["story"]
        ),
        turn_seconds=saved["turn_seconds"],
        paused=saved["paused"],
        clock_called=saved.get("clock_called", False),
        deadline=saved["deadline"],
        step=saved["step"],
        sequence=saved["sequence"],
    )
