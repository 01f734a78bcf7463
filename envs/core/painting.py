"""The look that all games' pictures share: tiles, labels and a score table."""

import functools
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

FELT = "#1f3a3d"
PANEL = "#2b4c50"
TEXT = "#f3efe4"
FAINT = "#93b2b0"
ACCENT = "#ffc857"
INK = "#33291c"
IVORY = "#f7ecd2"
HONEY = "#f9d99a"
CORAL = "#f3b39b"
MINT = "#a9e0c5"

_OVERSAMPLING = 2  # Pillow's shapes have hard edges, so they are drawn large and shrunk
_ROW_HEIGHT = 46


@functools.cache
def _plain_font(size: int) -> Any:
    return ImageFont.load_default(size * _OVERSAMPLING)


@functools.cache
def _font_for_any_alphabet(size: int) -> Any:
    """Pillow's own font lacks Polish, Greek and Cyrillic letters, and matplotlib ships one that has them."""
    import matplotlib  # it is slow to import, and most programs never draw

    return ImageFont.truetype(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"), size * _OVERSAMPLING)


class Canvas:
    def __init__(self, width: int, height: int, letters: str = "") -> None:
        """`letters` are those that the picture may show. They choose one font for all of it."""
        self._font = _plain_font if letters.isascii() else _font_for_any_alphabet
        self._image = Image.new("RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), FELT)
        self._pen = ImageDraw.Draw(self._image)

    def box(self, x: float, y: float, width: float, height: float, colour: str, radius: float = 8) -> None:
        corners = [edge * _OVERSAMPLING for edge in (x, y, x + width, y + height)]
        self._pen.rounded_rectangle(corners, radius * _OVERSAMPLING, colour)

    def label(self, x: float, y: float, text: str, size: int, colour: str = TEXT, anchor: str = "lm") -> None:
        place, weight = (x * _OVERSAMPLING, y * _OVERSAMPLING), size / 25
        self._pen.text(place, text, colour, self._font(size), anchor, stroke_width=weight, stroke_fill=colour)

    def tile(self, x: float, y: float, size: int, letter: str, corner: str = "", colour: str = IVORY) -> None:
        self.box(x, y + size / 14, size, size, "#b39b6d", size / 7)
        self.box(x, y, size, size, colour, size / 7)
        self.label(x + size * (0.46 if corner else 0.5), y + size / 2, letter, round(size * 0.58), INK, "mm")
        self.label(x + size * 0.92, y + size * 0.82, corner, max(7, round(size * 0.23)), INK, "rm")

    def edge_labels(self, margin: int, place: float, row: str, column: str) -> None:
        """The names of the row and the column whose middles lie this far down and across."""
        self.label(margin / 2 - 2, place, row, 13, FAINT, "mm")
        self.label(place, margin / 2 - 3, column, 13, FAINT, "mm")

    def heading(self, x: float, y: float, title: str, subtitle: str) -> None:
        self.label(x, y + 12, title, 26)
        self.label(x, y + 42, subtitle, 14, FAINT)

    def score_table(self, x: float, y: float, width: float, rows: list[tuple[str, str, str, bool]]) -> float:
        """Each row is a name, a line of detail, a score, and whether to mark it. Returns where the table ends."""
        for place, (name, detail, score, marked) in enumerate(rows):
            top = y + place * (_ROW_HEIGHT + 8)
            self.box(x, top, width, _ROW_HEIGHT, PANEL)
            self.label(x + 12, top + 15, name, 14, ACCENT if marked else TEXT)
            self.label(x + 12, top + 33, detail, 11, FAINT)
            self.label(x + width - 12, top + 15, score, 16, TEXT, "rm")
        return y + len(rows) * (_ROW_HEIGHT + 8)

    def finish(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)


def picture_of_text(text: str) -> Image.Image:
    canvas = Canvas(720, 480, text)
    for number, line in enumerate(text.splitlines(), 1):
        canvas.label(20, 24 * number, line, 16)
    return canvas.finish()
