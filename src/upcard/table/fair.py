"""Provably fair shoes: commit to a secret, mix in the players' randomness, reveal it after.

docs/fairness.md describes the algorithm. Shoes that were dealt with it must verify for ever, so
it can only be replaced by a new `VERSION`, never changed.
"""

import hashlib
import hmac
import itertools
import secrets
import struct
from collections.abc import Iterator
from dataclasses import dataclass

from upcard.game.cards import Cards
from upcard.game.rules import Rules
from upcard.game.shoe import Shoe, new_shoe
from upcard.game.shuffles import Below

VERSION = "upcard-shoe-1"


def _prefixed(*texts: str) -> bytes:
    """Each text after its length, so that no two lists give the same bytes."""
    parts = [text.encode() for text in texts]
    return b"".join(struct.pack(">I", len(part)) + part for part in parts)


def new_secret(seed: int | None, number: int) -> str:
    """256 bits in hex: from the operating system, or for practice from a seed."""
    if seed is None:
        return secrets.token_hex(32)
    return hashlib.sha256(_prefixed(VERSION, str(seed), str(number))).hexdigest()


@dataclass(frozen=True)
class SealedShoe:
    """All that decides a shoe's cards. Only its commitment is shown before it retires."""

    number: int
    decks: int
    shuffler: str
    burn: int
    secret: str
    began_from: Cards = ()  # the order that a hand shuffle starts from
    randomness: tuple[str, ...] = ()
    cut: int | None = None  # None where the dealer cut
    reshuffled: Cards = ()  # the discards that refilled it, if it ran dry
    dealt: Cards = ()  # every card that reached the table, in order

    @property
    def commitment(self) -> str:
        terms = str(self.decks), self.shuffler, str(self.burn), " ".join(self.began_from)
        return hashlib.sha256(_prefixed(VERSION, self.secret, *terms)).hexdigest()

    def _words(self, purpose: str) -> Iterator[int]:
        key, message = bytes.fromhex(self.secret), _prefixed(VERSION, purpose, *self.randomness)
        for block in itertools.count():
            digest = hmac.digest(key, message + struct.pack(">I", block), "sha256")
            yield from struct.unpack(">8I", digest)

    def stream(self, purpose: str) -> Below:
        """The shoe's random numbers. Words that would favour the low ones are passed over."""
        words = self._words(purpose)
        return lambda count: next(w for w in words if w < 2**32 - 2**32 % count) % count

    def shuffled(self) -> Shoe:
        rules = Rules(decks=self.decks, shuffler=self.shuffler, burn=self.burn)
        return new_shoe(rules, self.stream("shuffle"), self.began_from, self.cut)

    def refilled(self, empty: Shoe) -> Shoe:
        return empty.refilled(self.stream("discards"))


def seal(rules: Rules, number: int, seed: int | None, gathered: Cards = ()) -> SealedShoe:
    """The next shoe for a table, after one whose cards were `gathered` in this order."""
    began_from = gathered if rules.shuffler == "hand" else ()
    secret = new_secret(seed, number)
    return SealedShoe(number, rules.decks, rules.shuffler, rules.burn, secret, began_from)
