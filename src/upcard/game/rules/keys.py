"""The table's rules: one frozen value that drives play, analysis, simulation and training."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from typing import Any, Literal, Self

from upcard.game import loose
from upcard.game.chips import NO_ODDS, Odds
from upcard.game.errors import BadInput, each_once, nearest, quoted, unknown
from upcard.game.rules.contradictions import refuse_contradictions
from upcard.game.rules.frozen import FrozenList
from upcard.game.rules.options import Flag, Kind, OneOf, OneOfNumbers, Payout, Share, Whole
from upcard.game.rules.paytables import USUAL_SIDE_BETS, Paytables
from upcard.game.rules.presets import PRESETS
from upcard.game.rules.side_bets import WrittenBet
from upcard.game.rules.written_lines import BonusLines, WrittenLines

HIGHEST_BET = 1_000_000


def _rule(default: object, kind: Kind) -> Any:
    return field(default=default, metadata={"kind": kind})


def _one_of(*choices: str) -> Any:
    """A rule whose default is the first of its choices."""
    return _rule(choices[0], OneOf(*choices))


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Rules:
    """A table's rules. The defaults are the `classic` preset. See docs/reference/rules.md.

    Keys and values may be typed loosely. Anything that cannot be used raises a `ValueError`.
    """

    decks: int = _rule(6, Whole(1, 8))
    pack: int = _rule(52, OneOfNumbers("52", "48"))
    reshuffle: Literal["cut-card", "every-round"] = _one_of("cut-card", "every-round")
    penetration: float = _rule(0.75, Share(0.1, 0.95))
    burn: int = _rule(0, Whole(0, 52))
    shuffler: Literal["machine", "hand"] = _one_of("machine", "hand")
    seats: int = _rule(7, Whole(1, 7))
    boxes_per_player: int = _rule(3, Whole(1, 7))
    min_bet: int = _rule(1, Whole(1, HIGHEST_BET))
    max_bet: int = _rule(1000, Whole(1, HIGHEST_BET))
    deal: Literal["face-up", "first-down", "all-up", "dealer-down", "all-down", "pitch"] = _one_of(
        "face-up", "first-down", "all-up", "dealer-down", "all-down", "pitch"
    )
    hole_card: Literal["peek", "peek-ace", "no-peek", "none"] = _one_of(
        "peek", "peek-ace", "no-peek", "none"
    )
    dealer_blackjack_takes: Literal["all", "original"] = _one_of("all", "original")
    aces: Literal["1-11", "by-count"] = _one_of("1-11", "by-count")
    stand_from: int = _rule(0, Whole(12, 17, can_be_off=True))
    dealer_stands_on: int = _rule(17, Whole(15, 17))
    hit_soft_17: bool = _rule(False, Flag())
    blackjack_pays: Odds = _rule(Odds("3:2"), Payout())
    spade_jack_pays: Odds = _rule(NO_ODDS, Payout(can_be_off=True))
    ties: Literal["push", "dealer", "dealer-always"] = _one_of("push", "dealer", "dealer-always")
    dealer_22_pushes: bool = _rule(False, Flag())
    double_on: Literal["any", "9-11", "10-11", "11", "none"] = _one_of(
        "any", "9-11", "10-11", "11", "none"
    )
    double_cards: int | Literal["any"] = _rule(2, OneOfNumbers("2", "3", "4", "any"))
    max_doubles: int = _rule(1, Whole(1, 3))
    after_double: Literal["stand", "rescue", "hit"] = _one_of("stand", "rescue", "hit")
    double_after_split: bool = _rule(True, Flag())
    split_by: Literal["value", "rank"] = _one_of("value", "rank")
    max_hands: int = _rule(4, Whole(1, 4))
    resplit_aces: bool = _rule(False, Flag())
    hit_split_aces: bool = _rule(False, Flag())
    double_split_aces: bool = _rule(False, Flag())
    free_bets: bool = _rule(False, Flag())
    switch: bool = _rule(False, Flag())
    surrender: Literal["none", "late", "early", "early-not-ace"] = _one_of(
        "none", "late", "early", "early-not-ace"
    )
    insurance: Literal["2:1", "wins-hand", "none"] = _one_of("2:1", "wins-hand", "none")
    even_money: bool = _rule(False, Flag())
    charlie_cards: int = _rule(0, Whole(5, 7, can_be_off=True))
    charlie_pays: Odds = _rule(Odds("1:1"), Payout())
    charlie_21_pays: Odds = _rule(NO_ODDS, Payout(can_be_off=True))
    dealer_charlie: bool = _rule(False, Flag())
    suited_678_pays: Odds = _rule(NO_ODDS, Payout(can_be_off=True))
    bonuses: WrittenLines = _rule(FrozenList(), BonusLines())
    dealer_bonuses: Literal["none", "rank", "collect"] = _one_of("none", "rank", "collect")
    paid_at_once: bool = _rule(False, Flag())
    failed_five: bool = _rule(False, Flag())
    both_bust: Literal["lose", "push"] = _one_of("lose", "push")
    run_on_15: bool = _rule(False, Flag())
    bank: Literal["house", "player"] = _one_of("house", "player")
    bank_rounds: int = _rule(3, Whole(0, 1000))
    banker_chooses_from: int = _rule(0, Whole(12, 17, can_be_off=True))
    banker_opens: Literal["together", "one-by-one"] = _one_of("together", "one-by-one")
    banker_plays: Literal["fixed", "best"] = _one_of("fixed", "best")
    side_bets: Mapping[str, WrittenBet] = _rule(USUAL_SIDE_BETS, Paytables())

    def __init__(self, /, **options: object) -> None:
        self.__dict__.update(_DEFAULTS | read_options(options))
        refuse_contradictions(self.__dict__)

    @classmethod
    def preset(cls, name: str, /, **options: object) -> Self:
        """A named table, with any of its rules changed."""
        if loose.slug(name) not in PRESETS:
            raise unknown("preset", name, PRESETS)
        return cls(**{**PRESETS[loose.slug(name)], **read_options(options)})

    def replace(self, /, **options: object) -> Self:
        """These rules with some of them changed."""
        return type(self)(**differences(self) | read_options(options))

    def as_dict(self) -> dict[str, Any]:
        """Every key with its value, in plain types that JSON and TOML can hold."""
        return {key: _plain(getattr(self, key)) for key in KINDS}

    def __eq__(self, other: object) -> bool:
        return self._written == other._written if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._written)

    def __repr__(self) -> str:
        return self._written

    @cached_property
    def _written(self) -> str:
        """Rules are a cache's key at every card, and one text is far quicker than every field."""
        options = (f"{key}={value!r}" for key, value in differences(self).items())
        return f"Rules({', '.join(options)})"


KINDS: Mapping[str, Kind] = {rule.name: rule.metadata["kind"] for rule in fields(Rules)}
_DEFAULTS: dict[str, object] = {rule.name: rule.default for rule in fields(Rules)}


def rule_key(word: object) -> str:
    """The key that a word such as `Hit-Soft-17` means."""
    squeezed = loose.key(word).replace("_", "")
    for key in KINDS:
        if key.replace("_", "") == squeezed:
            return key
    raise unknown("rule", loose.key(word), KINDS)


def read_options(options: Mapping[str, object]) -> dict[str, object]:
    """Loosely typed keys and values as clean ones."""
    clean = []
    for word, written in options.items():
        key = rule_key(word)
        kind = KINDS[key]
        value = kind.read(written)
        if value is None:
            guess = nearest(str(written), kind.choices) if isinstance(kind, OneOf) else None
            advice = f" Did you mean '{guess}'?" if guess else ""
            raise BadInput(f"{key} takes {kind.takes}, not {quoted(written)}.{advice}")
        clean.append((key, value))
    return each_once(clean)


def differences(rules: Rules) -> dict[str, Any]:
    """The rules that differ from `classic`, in plain types."""
    return {key: value for key, value in rules.as_dict().items() if value != _DEFAULTS[key]}


@cache
def _preset_names() -> dict[Rules, str]:
    return {Rules.preset(name): name for name in PRESETS}


def preset_name(rules: Rules) -> str | None:
    """The preset that has exactly these rules, if there is one."""
    return _preset_names().get(rules)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {name: _plain(inner) for name, inner in value.items()}
    if isinstance(value, FrozenList):
        return list(map(_plain, value))
    return str(value) if isinstance(value, Odds) else value
