"""A table as text or as a picture. Rendering only reads, so it never changes the game."""

import gymnasium
import numpy as np
from numpy.typing import NDArray

from upcard.game.cards import SUIT_SIGNS
from upcard.gym.scene import Row, Scene, scene_at
from upcard.gym.tables import Tables


def render(tables: Tables, place: int, mode: str | None) -> str | NDArray[np.uint8] | None:
    """One table, in one of `RENDER_MODES`."""
    if mode is None:
        gymnasium.logger.warn('Nothing is rendered without a render_mode, such as "ansi".')
        return None
    scene = scene_at(tables, place)
    if mode == "rgb_array":
        from upcard.gym.picture import picture  # loads fonts, which training never needs

        return picture(scene)
    if mode == "ansi":
        return _text(scene)
    print(_text(scene), end="\n\n")
    return None


def _text(scene: Scene) -> str:
    lines = [_line("Dealer", scene.dealer)] if scene.dealer else []
    lines += [_line("Player", hand) for hand in scene.hands]
    return "\n".join([*lines, scene.caption])


def _line(name: str, row: Row) -> str:
    cards = " ".join(card.rank + SUIT_SIGNS[card.suit] if card else "??" for card in row.cards)
    return f"{name} {'>' if row.in_play else ' '} {cards}  ({row.label})"
