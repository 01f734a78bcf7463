"""LUCKY as text and as a picture."""

import functools
from typing import Any

from PIL.Image import Image

from wordzoo.envs.core import painting, wording
from wordzoo.envs.lucky.notation import split_cards
from wordzoo.envs.lucky.options import LuckyOptions

_MARGIN, _TABLE_WIDTH, _PANEL_WIDTH, _HEIGHT = 28, 600, 216, 560
_PILE_CARD, _HAND_HEIGHT = 48, 110


def describe(view: dict[str, Any], options: LuckyOptions) -> str:
    how = (
        "Your move: lay WORD, extend OLD NEW, or discard X to end the turn."
        if view["drawn"]
        else "Your move: draw, or take WORD to take the pile with its top card."
    )
    laid = (f"Words of player_{seat}: {' '.join(words) or 'none'}" for seat, words in enumerate(view["words"]))
    return "\n".join(
        [
            f"LUCKY. {_stage(view, options)}.",
            f"Your hand: {view['hand']}. Wild cards: {options.wilds or 'none'}.",
            f"Pile, top card last: {view['pile'] or 'empty'}{' (frozen)' if view['frozen'] else ''}.",
            f"Stock: {wording.counted(view['stock_size'], 'card')}.",
            *laid,
            *wording.score_lines(view, functools.partial(_holding, view, with_known=True)),
            wording.prompt(view, f"{how} Write a wild's letter in lower case, and a Q used as QU as (QU)."),
        ]
    )


def draw(view: dict[str, Any], options: LuckyOptions) -> Image:
    canvas = painting.Canvas(_TABLE_WIDTH + _PANEL_WIDTH + 3 * _MARGIN, _HEIGHT)
    _draw_piles(canvas, view, options)
    top, bottom = _MARGIN + _PILE_CARD + 44, _HEIGHT - _MARGIN - _HAND_HEIGHT - 30
    height = (bottom - top) / len(view["words"])
    for seat, words in enumerate(view["words"]):
        y = top + seat * height
        canvas.box(_MARGIN, y, _TABLE_WIDTH, height - 8, painting.PANEL)
        canvas.label(
            _MARGIN + 10, y + 13, f"player_{seat}", 12, painting.ACCENT if seat == view["seat"] else painting.FAINT
        )
        _draw_groups(canvas, _MARGIN + 10, y + 24, _TABLE_WIDTH - 20, height - 36, 30, list(map(split_cards, words)))
    canvas.label(_MARGIN, bottom + 12, f"Hand of player_{view['seat']}", 13, painting.FAINT)
    hand = [card.lower() if card in options.wilds else card for card in view["hand"]]
    _draw_groups(canvas, _MARGIN, bottom + 28, _TABLE_WIDTH, _HAND_HEIGHT, 52, [hand])
    left = _TABLE_WIDTH + 2 * _MARGIN
    canvas.heading(left, _MARGIN, "LUCKY", _stage(view, options))
    canvas.score_table(
        left, _MARGIN + 64, _PANEL_WIDTH, wording.score_rows(view, functools.partial(_holding, view, with_known=False))
    )
    return canvas.finish()


def _draw_piles(canvas: painting.Canvas, view: dict[str, Any], options: LuckyOptions) -> None:
    y, left = _MARGIN + 18, _MARGIN + 2 * _PILE_CARD
    canvas.label(_MARGIN, _MARGIN + 2, "Stock", 13, painting.FAINT)
    canvas.box(_MARGIN, y, _PILE_CARD, _PILE_CARD, "#c4524c")
    canvas.label(_MARGIN + _PILE_CARD / 2, y + _PILE_CARD / 2, str(view["stock_size"]), 20, painting.TEXT, "mm")
    name = f"Pile of {len(view['pile'])}{', frozen' if view['frozen'] else ''}"
    canvas.label(left, _MARGIN + 2, name, 13, "#9fd8f5" if view["frozen"] else painting.FAINT)
    under = [card.lower() if card in options.wilds else card for card in view["pile"]]
    if under:
        _draw_card(canvas, left, y, _PILE_CARD, under.pop())
    start = left + _PILE_CARD + 12
    _draw_groups(canvas, start, y, _MARGIN + _TABLE_WIDTH - start, _PILE_CARD + 14, 30, [under[::-1]])


def _draw_groups(
    canvas: painting.Canvas, x: float, y: float, width: float, height: float, largest: int, groups: list[list[str]]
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


def _draw_card(canvas: painting.Canvas, x: float, y: float, size: int, card: str) -> None:
    face = card.strip("()").capitalize()
    colour = painting.MINT if card.islower() else painting.CORAL if face[0] in "VJXQZ" else painting.IVORY
    canvas.tile(x, y, size, face, "", colour)


def _stage(view: dict[str, Any], options: LuckyOptions) -> str:
    return wording.stage(view) + (f", round {view['round'] + 1} of {options.rounds}" if options.rounds > 1 else "")


def _holding(view: dict[str, Any], seat: int, with_known: bool) -> str:
    known = view["known"][seat]
    detail = f" (known: {known})" if with_known else f", {len(known)} known"
    return wording.counted(view["hand_sizes"][seat], "card") + (detail if known else "")
