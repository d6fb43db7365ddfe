"""Random tables, for tests that must hold under every combination of rules."""

from upcard.game.rules.contradictions import contradictions, needs_of
from upcard.game.rules.keys import KINDS, Rules, read_options
from upcard.game.rules.options import Flag, OneOf, Payout, Share, Whole
from upcard.game.rules.side_bets import USUAL_PAYTABLES, spell_side_bet
from upcard.game.rules.written_lines import BonusLines

_CLASSIC = Rules().as_dict()
_ODDS = ["1:1", "6:5", "3:2", "2:1", "7:3", "1:2"]

# Each of these rules out many others, so they are drawn less often.
_HIDDEN = ("aces", "failed_five", "both_bust", "run_on_15", "banker_opens", "banker_plays")
_DEMANDING = ("deal", "after_double", "free_bets", "switch", "bonuses", "dealer_bonuses")

_BONUSES = [
    {"name": "Two aces", "ranks": "AA"},
    {"ranks": "AX"},
    {"ranks": "678", "suits": "same"},
    {"ranks": "777"},
    {"ranks": "AJK", "suits": "spades"},
    {"shape": "trips", "count": 3},
    {"shape": "straight"},
    {"suits": "colour", "count": 4},
    {"total": 21, "count": "5+"},
    {"count": 5, "lower_wins": True},
    {"low_total": "3-6", "count": 3},
    {"total": 21},
]
_OWN_BETS = {
    "My sevens": {
        "cards": "with-upcard",
        "lines": [{"ranks": "777", "pays": 50}, {"total": "19+", "pays": "5:2"}],
    },
    "doomed": {
        "cards": "first-two",
        "lines": [{"suits": "colour", "dealer": "blackjack", "pays": 9}],
    },
    "long hand": {
        "cards": "dealer",
        "lines": [{"count": "5+", "pays": 10}, {"suits": "same", "pays": 3}],
    },
}


def _random_bonuses(random):
    return [
        line
        | {"pays": random.choice(_ODDS)}
        | {key: random.random() < 0.4 for key in ("after_split", "after_double")}
        for line in random.sample(_BONUSES, random.randint(1, 4))
    ]


def _random_value(kind, random):
    match kind:
        case Flag():
            return random.random() < 0.5
        case OneOf():
            return random.choice(kind.choices)
        case Whole():
            off = kind.can_be_off and random.random() < 0.4
            return 0 if off else random.randint(kind.low, min(kind.high, kind.low + 7))
        case Share():
            return round(random.uniform(kind.low, kind.high), 2)
        case Payout():
            return "none" if kind.can_be_off and random.random() < 0.4 else random.choice(_ODDS)
        case BonusLines():
            return _random_bonuses(random)
    bets = dict.fromkeys(USUAL_PAYTABLES, True) | _OWN_BETS
    return {name: bet for name, bet in bets.items() if random.random() < 0.35}


def _settle(keys, fixed, random):
    """Give each rule what it needs of the others, or take it away where they are fixed."""
    for _ in range(100):
        if not (clash := next(contradictions(keys), None)):
            return
        key, other, _ = clash
        if other in fixed:
            keys[key] = _CLASSIC[key] if key not in fixed else keys[key]
        elif other == "side_bets":
            bets = keys[other].items()
            keys[other] = {n: bet for n, bet in bets if not spell_side_bet(n, bet).reads_upcard}
        elif key not in fixed and random.random() < 0.2:
            keys[key] = _CLASSIC[key]
        else:
            keys[other] = random.choice(needs_of(key, keys[key])[other])


def random_rules(random, **fixed):
    """Rules with every key drawn from a `random.Random`, but for the `fixed` ones."""
    is_hidden = random.random() < 0.2
    chances = dict.fromkeys(_DEMANDING, 0.3) | dict.fromkeys(_HIDDEN, 0.9 * is_hidden)
    drawn = {
        key: _random_value(kind, random) if random.random() < chances.get(key, 1) else _CLASSIC[key]
        for key, kind in KINDS.items()
    }
    fixed = read_options({"min_bet": 1, "max_bet": 1000} | fixed)
    keys = read_options(drawn) | fixed
    _settle(keys, fixed, random)
    return Rules(**keys)  # which raises if the fixed keys contradict each other
