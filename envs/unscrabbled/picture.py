"""Unscrabbled as a picture."""

import functools
from typing import Any

from PIL.Image import Image

from wordzoo.envs.core import painting, wording
from wordzoo.envs.unscrabbled.stepping import UnscrabbledRules
from wordzoo.envs.unscrabbled.text import progress

_BOARD, _MARGIN, _PANEL_WIDTH, _GAP = 448, 32, 216, 6
_BADGES = {"d": ("2L", "#2f6fb3"), "D": ("2W", "#b8336a"), "+": ("+1", "#2a7d4f"), "*": ("BL", "#c2510a")}


def draw(rules: UnscrabbledRules, view: dict[str, Any]) -> Image:
    options = rules.options
    canvas = painting.Canvas(_BOARD + _PANEL_WIDTH + 3 * _MARGIN, _BOARD + 2 * _MARGIN, rules.alphabet.letters)
    size = len(view["grid"])
    pitch = _BOARD // size
    canvas.box(_MARGIN - _GAP, _MARGIN - _GAP, _BOARD + 2 * _GAP, _BOARD + 2 * _GAP, painting.PANEL, 12)
    for row, letters in enumerate(view["grid"]):
        canvas.edge_labels(_MARGIN, _MARGIN + (row + 0.5) * pitch, str(row + 1), "abcdefgh"[row])
        for column, letter in enumerate(letters):
            value = options.letter_values[letter]
            colour = (
                painting.HONEY if letter in rules.alphabet.vowels else painting.CORAL if value >= 8 else painting.IVORY
            )
            colour = painting.MINT if row * size + column in view["spelled"] else colour
            x, y = _MARGIN + column * pitch + _GAP / 2, _MARGIN + row * pitch + _GAP / 6
            canvas.tile(x, y, pitch - _GAP, letter, str(value), colour)
            if "marks" in view and view["marks"][row][column] in _BADGES:
                _draw_badge(canvas, x, y, pitch, *_BADGES[view["marks"][row][column]])
    left = _BOARD + 2 * _MARGIN
    canvas.heading(left, _MARGIN, "Unscrabbled", wording.stage(view))
    canvas.score_table(
        left, _MARGIN + 64, _PANEL_WIDTH, wording.score_rows(view, functools.partial(progress, view, options))
    )
    spelled = "".join(view["grid"][step // size][step % size] for step in view["spelled"])
    canvas.label(left, _MARGIN + _BOARD - 14, spelled, 22, painting.MINT)
    return canvas.finish()


def _draw_badge(canvas: painting.Canvas, x: float, y: float, pitch: int, text: str, colour: str) -> None:
    """It lies over a tile's bottom left corner, where it hides no accent."""
    width, height = 0.42 * pitch, 0.26 * pitch
    top = y + 0.72 * pitch
    canvas.box(x - 2, top, width, height, colour, height / 3)
    canvas.label(x - 2 + width / 2, top + height / 2, text, round(0.2 * pitch), painting.TEXT, "mm")
