"""A scene as pixels."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import matplotlib
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from upcard.game.cards import SUIT_SIGNS, Card
from upcard.gym.scene import Row, Scene

WIDTH, HEIGHT = 640, 416  # multiples of 16, as video encoders want
_SCALE = 2  # drawn large and then reduced, for smooth edges
_CARD_WIDTH, _CARD_HEIGHT, _MARGIN = 72, 102, 14
_DEALER_TOP, _PACK_TOP, _PLAYER_TOP, _CAPTION_TOP = 24, 128, 202, 368
_FELT, _RAIL, _GOLD, _CREAM = "#14633f", "#0b3323", "#f2cd6b", "#fbf8f0"
_RED, _BLACK, _BACK, _EDGE = "#c2202f", "#1b1d22", "#27477d", "#8d8a80"


def picture(scene: Scene) -> NDArray[np.uint8]:
    """`[HEIGHT, WIDTH, 3]`: red, green and blue."""
    canvas = _Canvas()
    if scene.dealer:
        canvas.rows([scene.dealer._replace(label=f"Dealer: {scene.dealer.label}")], _DEALER_TOP)
        canvas.rows(scene.hands, _PLAYER_TOP)
    else:
        for shift in (8, 4, 0):  # the shuffled pack
            canvas.card(None, (WIDTH - _CARD_WIDTH) / 2 + shift, _PACK_TOP + shift)
    canvas.panel(0, _CAPTION_TOP, WIDTH, HEIGHT - _CAPTION_TOP, _RAIL, radius=0)
    canvas.text(WIDTH / 2, (_CAPTION_TOP + HEIGHT) / 2, scene.caption, 17, _CREAM, WIDTH)
    return np.array(canvas.image.reduce(_SCALE))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """Matplotlib's own font, which has the four suits and is the same on every machine."""
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf")
    return ImageFont.truetype(path, size * _SCALE)


class _Canvas:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH * _SCALE, HEIGHT * _SCALE), _FELT)
        self._pen = ImageDraw.Draw(self.image)

    def panel(
        self, x: float, y: float, width: float, height: float, fill: str, radius: int = 7
    ) -> None:
        corners = [round(edge * _SCALE) for edge in (x, y, x + width, y + height)]
        self._pen.rounded_rectangle(corners, radius * _SCALE, fill)

    def text(self, x: float, y: float, text: str, size: int, colour: str, room: float) -> None:
        """Centre text on a point, in smaller type if it would not fit the room."""
        while _font(size).getlength(text) > (room - _MARGIN) * _SCALE:
            size -= 1
        self._pen.text((x * _SCALE, y * _SCALE), text, colour, _font(size), anchor="mm")

    def rows(self, rows: Sequence[Row], top: float) -> None:
        """Lay rows side by side, with their cards overlapping as much as they must."""
        gaps = sum(len(row.cards) - 1 for row in rows)
        spare = WIDTH - len(rows) * (_CARD_WIDTH + 2 * _MARGIN)
        stride = min(_CARD_WIDTH + 6, spare / max(gaps, 1))
        margin = _MARGIN + (spare - gaps * stride) / len(rows) / 2
        left, below = margin, top + _CARD_HEIGHT
        for row in rows:
            width = _CARD_WIDTH + (len(row.cards) - 1) * stride
            for place, card in enumerate(row.cards):
                self.card(card, left + place * stride, top)
            if row.in_play:
                self.panel(left, below + 7, width, 4, _GOLD, radius=2)
            colour = _GOLD if row.in_play else _CREAM
            self.text(left + width / 2, below + 28, row.label, 16, colour, width + 2 * margin)
            left += width + 2 * margin

    def card(self, card: Card | None, x: float, y: float) -> None:
        self.panel(x - 1, y - 1, _CARD_WIDTH + 2, _CARD_HEIGHT + 2, _EDGE, radius=8)
        self.panel(x, y, _CARD_WIDTH, _CARD_HEIGHT, _CREAM)
        if card is None:
            self.panel(x + 5, y + 5, _CARD_WIDTH - 10, _CARD_HEIGHT - 10, _BACK, radius=4)
            return
        colour, sign = _RED if card.is_red else _BLACK, SUIT_SIGNS[card.suit]
        self.text(x + 14, y + 14, card.rank.replace("T", "10"), 16, colour, _CARD_WIDTH)
        self.text(x + 14, y + 31, sign, 15, colour, _CARD_WIDTH)
        self.text(x + 44, y + 68, sign, 44, colour, _CARD_WIDTH)
