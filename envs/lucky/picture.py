"""LUCKY as a picture."""

import functools
from typing import Any, NamedTuple

from PIL.Image import Image

from wordzoo.envs.core import painting, wording
from wordzoo.envs.lucky.notation import split_cards
from wordzoo.envs.lucky.options import LuckyOptions
from wordzoo.envs.lucky.stepping import LuckyRules
from wordzoo.envs.lucky.text import holding, stage

_MARGIN, _TABLE_WIDTH, _PANEL_WIDTH, _HEIGHT = 28, 600, 216, 560
_PILE_CARD, _HAND_HEIGHT = 48, 110


class _Face(NamedTuple):
    letters: str
    colour: str


def draw(rules: LuckyRules, view: dict[str, Any]) -> Image:
    options = rules.options
    canvas = painting.Canvas(_TABLE_WIDTH + _PANEL_WIDTH + 3 * _MARGIN, _HEIGHT, rules.alphabet.letters)
    _draw_piles(canvas, view, options)
    top, bottom = _MARGIN + _PILE_CARD + 44, _HEIGHT - _MARGIN - _HAND_HEIGHT - 30
    height = (bottom - top) / len(view["words"])
    for seat, words in enumerate(view["words"]):
        y = top + seat * height
        canvas.box(_MARGIN, y, _TABLE_WIDTH, height - 8, painting.PANEL)
        canvas.label(
            _MARGIN + 10, y + 13, f"player_{seat}", 12, painting.ACCENT if seat == view["seat"] else painting.FAINT
        )
        laid = [[_face(card, options) for card in split_cards(word)] for word in words]
        _draw_groups(canvas, _MARGIN + 10, y + 24, _TABLE_WIDTH - 20, height - 36, 30, laid)
    canvas.label(_MARGIN, bottom + 12, f"Hand of player_{view['seat']}", 13, painting.FAINT)
    _draw_groups(canvas, _MARGIN, bottom + 28, _TABLE_WIDTH, _HAND_HEIGHT, 52, [_faces(view["hand"], options)])
    left = _TABLE_WIDTH + 2 * _MARGIN
    canvas.heading(left, _MARGIN, "LUCKY", stage(view, options))
    canvas.score_table(
        left, _MARGIN + 64, _PANEL_WIDTH, wording.score_rows(view, functools.partial(holding, view, with_known=False))
    )
    return canvas.finish()


def _draw_piles(canvas: painting.Canvas, view: dict[str, Any], options: LuckyOptions) -> None:
    y, left = _MARGIN + 18, _MARGIN + 2 * _PILE_CARD
    canvas.label(_MARGIN, _MARGIN + 2, "Stock", 13, painting.FAINT)
    canvas.box(_MARGIN, y, _PILE_CARD, _PILE_CARD, "#c4524c")
    canvas.label(_MARGIN + _PILE_CARD / 2, y + _PILE_CARD / 2, str(view["stock_size"]), 20, painting.TEXT, "mm")
    name = f"Pile of {len(view['pile'])}{', frozen' if view['frozen'] else ''}"
    canvas.label(left, _MARGIN + 2, name, 13, "#9fd8f5" if view["frozen"] else painting.FAINT)
    under = _faces(view["pile"], options)
    if under:
        _draw_card(canvas, left, y, _PILE_CARD, under.pop())
    start = left + _PILE_CARD + 12
    _draw_groups(canvas, start, y, _MARGIN + _TABLE_WIDTH - start, _PILE_CARD + 14, 30, [under[::-1]])


def _draw_groups(
    canvas: painting.Canvas, x: float, y: float, width: float, height: float, largest: int, groups: list[list[_Face]]
) -> None:
    """Cards in lines, as large as will fit, with a group kept on one line where it can be."""
    for size in range(largest, 5, -2):
        places, across, down, pitch = [], 0.0, 0.0, size * 1.1
        for group in groups:
            for place, card in enumerate(group):
                if across and across + pitch * (1 if place else len(group)) > width:
                    across, down = 0, down + pitch + 2
                places.append((x + across, y + down, card))
                across += pitch
            across += pitch / 2
        if down + size <= height:
            break
    for left, top, card in places:
        _draw_card(canvas, left, top, size, card)


def _draw_card(canvas: painting.Canvas, x: float, y: float, size: int, face: _Face) -> None:
    canvas.tile(x, y, size, face.letters, "", face.colour)


def _faces(cards: str, options: LuckyOptions) -> list[_Face]:
    """Return how cards look that are not yet laid."""
    return [_face(card.lower() if card in options.wilds else card, options) for card in cards]


def _face(card: str, options: LuckyOptions) -> _Face:
    """Return how a card looks, given its notation."""
    letters = card.strip("()").capitalize()
    natural = painting.CORAL if letters[0] in options.bonus_letters else painting.IVORY
    return _Face(letters, painting.MINT if card.islower() else natural)
