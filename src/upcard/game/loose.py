"""Names and numbers as people really type them."""

import re
import unicodedata
from fractions import Fraction

LONGEST_NUMBER = 30

_DASHES = str.maketrans("‐‑‒–—−", "------")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([,_' ]\d{3})+(\.\d+)?")
_SPACED_WITH_COMMA = re.compile(r"[+-]?[1-9]\d{0,2}( \d{3})+,\d+")
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?")


def plain(value: object) -> str:
    """Lower-case text with plain spaces, digits and dashes."""
    text = unicodedata.normalize("NFKC", str(value)).translate(_DASHES)
    return " ".join(text.lower().split())


def slug(value: object) -> str:
    """A name with its words joined by dashes: `Peek_Ace` is `peek-ace`."""
    return re.sub(r"[ _-]+", "-", plain(value))


def key(value: object) -> str:
    """A name with its words joined by underscores: `Hit-Soft-17` is `hit_soft_17`."""
    return slug(value).replace("-", "_")


def number(value: object) -> Fraction | None:
    """The exact number meant by 7, "1,000", "1 000,75" or "1e6"; None if there is none."""
    text = plain(value)
    if len(text) > LONGEST_NUMBER:
        return None
    if _SPACED_WITH_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    text = re.sub(r"[,_' ]", "", text) if _THOUSANDS.fullmatch(text) else text.replace(",", ".")
    return Fraction(text) if _DECIMAL.fullmatch(text) else None


def whole_number(value: object) -> int | None:
    """As `number`, for a whole one."""
    exact = number(value)
    return int(exact) if exact is not None and exact.denominator == 1 else None


def yes_or_no(value: object) -> bool | None:
    """The truth meant by `true`, "Yes", "off" or 0; None if there is none."""
    text = plain(value)
    if text in ("true", "yes", "y", "on", "1", "ja", "是"):
        return True
    return False if text in ("false", "no", "n", "off", "0", "nei", "否") else None


def means_none(value: object) -> bool:
    """Whether the value turns an option off."""
    return plain(value) == "none" or yes_or_no(value) is False
