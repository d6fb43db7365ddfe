"""Gymnasium environments with real rules and a known optimum. docs/python.md describes them.

Importing this registers `upcard/Blackjack-v0` and `upcard/BlackjackShoe-v0`.
"""

try:
    import gymnasium
except ModuleNotFoundError as missing:
    if missing.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        'upcard.gym needs Gymnasium. Install it with: pip install "upcard[gym]"', name="gymnasium"
    ) from None

from upcard.gym.codes import Action, Field, Phase
from upcard.gym.optimum import Optimum

__all__ = ["Action", "Field", "Optimum", "Phase"]

gymnasium.register(
    "upcard/Blackjack-v0",
    entry_point="upcard.gym.single:RoundEnv",
    vector_entry_point="upcard.gym.vector:RoundVectorEnv",
)
gymnasium.register(
    "upcard/BlackjackShoe-v0",
    entry_point="upcard.gym.single:ShoeEnv",
    vector_entry_point="upcard.gym.vector:ShoeVectorEnv",
)
