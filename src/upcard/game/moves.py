"""What a player can be asked, and what they can answer."""

from enum import StrEnum


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"


class Question(StrEnum):
    EARLY_SURRENDER = "early-surrender"
    INSURANCE = "insurance"
    PLAY = "play"
    BANK = "bank"  # a person who banks may draw or stand
