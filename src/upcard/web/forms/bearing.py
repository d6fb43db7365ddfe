"""Which keys bear on a game, and what else must change for one of them to take another value."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, Literal

from upcard.game import law
from upcard.game.moves import Move
from upcard.game.rules.contradictions import contradictions, needs_of
from upcard.game.rules.keys import KINDS, Rules, differences, read_options
from upcard.game.rules.options import Flag, OneOf, Payout, Whole
from upcard.game.rules.presets import PRESETS
from upcard.game.rules.side_bets import spell_side_bet
from upcard.game.rules.written_lines import BonusLines

Family = Literal["casino", "variant", "home"]

# A casino that changes one of these gives the game another name.
_MAKE_A_VARIANT = {"pack", "deal", "ties", "dealer_22_pushes", "free_bets", "switch", "bonuses"}


def family_of(rules: Rules) -> Family:
    if rules.bank == "player":
        return "home"
    return "variant" if _MAKE_A_VARIANT & differences(rules).keys() else "casino"


def _has_plain_blackjacks(rules: Rules) -> bool:
    """Whether some ace and ten-value make no written line."""
    aces, tens = ([card for card in law.pack(rules) if card.value == value] for value in (1, 10))
    lines = (law.hand_of(rules, cards).bonus for cards in product(aces, tens))
    return any(line and not line.is_written for line in lines)


def idle_keys(rules: Rules) -> list[str]:
    """The keys that have nothing to act on."""
    doubles, splits = (move in law.table_moves(rules) for move in (Move.DOUBLE, Move.SPLIT))
    is_late = any(law.blackjack_unchecked(rules, law.showing(rules, value)) for value in (1, 10))
    split_hands_double = doubles and splits and rules.double_after_split
    acts = {
        "penetration": rules.reshuffle == "cut-card",
        "boxes_per_player": rules.seats > 1,
        "dealer_blackjack_takes": is_late and (doubles or splits),
        "blackjack_pays": _has_plain_blackjacks(rules),
        "double_cards": doubles,
        "max_doubles": doubles and rules.double_cards != 2,
        "after_double": doubles,
        "double_after_split": doubles and splits,
        "split_by": splits,
        "resplit_aces": law.has_room_to_split(rules, 2),
        "hit_split_aces": splits,
        "double_split_aces": split_hands_double and rules.hit_split_aces,
        "free_bets": doubles or splits,
        "even_money": rules.insurance != "none" and not rules.paid_at_once,
        "charlie_pays": rules.charlie_cards,
        "charlie_21_pays": rules.charlie_cards,
        "dealer_charlie": rules.charlie_cards,
        "bank_rounds": rules.bank == "player",
        "banker_chooses_from": rules.bank == "player" or law.deals_all_down(rules),
    }
    return [key for key, does in acts.items() if not does]


def doubles_asked(rules: Rules) -> int:
    """The most doubles that a hand can have made and still have a choice."""
    idle = idle_keys(rules)
    most = 0 if "after_double" in idle else 1 if "max_doubles" in idle else rules.max_doubles
    return max(most - (rules.after_double == "stand"), 0)


def some_values(key: str) -> Sequence[object]:
    """Enough of a key's values to meet all that it can need, and be needed for."""
    written: Sequence[object]
    match kind := KINDS[key]:
        case Flag():
            written = [False, True]
        case OneOf():
            written = kind.choices
        case Whole(low, high, can_be_off):
            written = [low, high, *[0] * can_be_off]
        case Payout(can_be_off):
            written = ["1:1", "2:1", *["none"] * can_be_off]
        case BonusLines():
            written = ["none", [{"count": 5, "pays": 2}]]
        case _:
            written = []
    return [kind.read(value) for value in written]


def fixed_keys(rules: Rules) -> list[str]:
    """The keys that cannot have another value unless other rules change too."""

    def is_fixed(key: str) -> bool:
        now, kind = getattr(rules, key), KINDS[key]
        nearest = [kind.read(now - 1), kind.read(now + 1)] if isinstance(kind, Whole) else []
        others = [value for value in (*some_values(key), *nearest) if value not in (now, None)]
        return bool(others) and all(any(contradictions(vars(rules) | {key: it})) for it in others)

    return list(filter(is_fixed, KINDS))


def _liked(key: str) -> Iterator[object]:
    """A key's usual value, and then those that the presets give it."""
    return (getattr(Rules.preset(name), key) for name in PRESETS)


def _to_suit(keys: Mapping[str, Any], key: str, other: str) -> object | None:
    """A value for the `other` key that lets this one stay."""
    if other == "side_bets":
        bets = read_options({other: keys[other]})[other]
        assert isinstance(bets, Mapping)
        return {
            name: bet for name, bet in bets.items() if not spell_side_bet(name, bet).reads_upcard
        }
    needed = needs_of(key, keys[key]).get(other, ())
    return next((value for value in (*_liked(other), *needed) if value in needed), None)


def changes_for(keys: Mapping[str, Any], kept: str) -> dict[str, Any]:
    """What to change in clean keys that contradict each other, leaving the `kept` one as it is."""
    changes: dict[str, Any] = {}
    while clash := next(contradictions(now := {**keys, **read_options(changes)}), None):
        key, other, _ = clash
        if other != kept and other not in changes:
            changed, value = other, _to_suit(now, key, other)
        else:  # a key that is left as in classic needs nothing
            changed, value = key, getattr(Rules(), key)
        if value is None or changed == kept or value == now[changed]:
            return {}
        changes[changed] = value
    fitted = Rules(**now).as_dict()
    return {key: fitted[key] for key in KINDS if key in changes}
