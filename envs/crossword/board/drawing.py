"""A board as text and as a picture, from the rows of a view."""

from collections.abc import Mapping, Sequence
from typing import Any

from wordzoo.envs.core import painting, wording
from wordzoo.envs.crossword.board.reading import COLUMNS
from wordzoo.envs.crossword.board.records import SIDE

_PITCH, _GAP = 36, 3
_BOARD_PIXELS, _RACK_TILE = SIDE * _PITCH, 44
MARGIN, PANEL_WIDTH = 32, 216
PANEL_LEFT = _BOARD_PIXELS + 2 * MARGIN
_SIGNS = {".": ".", "d": "'", "t": '"', "D": "-", "T": "="}  # letters would pass for tiles
_SQUARES = {
    ".": ("#3a6165", ""),
    "d": ("#5f9bb5", "2L"),
    "t": ("#3c6fb4", "3L"),
    "D": ("#c08587", "2W"),
    "T": ("#c4524c", "3W"),
}


def board_lines(board: Sequence[str], premiums: Sequence[str]) -> list[str]:
    rows = [
        " ".join(_SIGNS[premium] if tile == "." else tile for tile, premium in zip(tiles, signs, strict=True))
        for tiles, signs in zip(board, premiums, strict=True)
    ]
    return [
        "    " + " ".join(COLUMNS),
        *(f"{number:2}  {row}" for number, row in enumerate(rows, 1)),
        "Premiums: ' double letter, \" triple letter, - double word, = triple word",
    ]


def placement_rules(bonus: int, values: Mapping[str, int], lead: str = "") -> list[str]:
    """Return how words are laid, scored and named, as paragraphs for a prompt. The first starts with `lead`."""
    return [
        f"{lead}A move puts rack tiles in one line, with no gap once the board's tiles are counted. The first covers "
        "H8, and each later one touches a tile. Every word formed must be valid.",
        "A move scores all the words that it forms. Premium squares count only under new tiles, a blank is worth 0, "
        f"and using all 7 tiles adds {bonus}.",
        wording.letter_values(values),
        "A move names its word's first square: the row first for across, and the column first for down.",
    ]


def draw_board_and_rack(view: Mapping[str, Any], premiums: Sequence[str], values: Mapping[str, int]) -> painting.Canvas:
    """Start a picture, with room for the game's own panel at `PANEL_LEFT`."""
    width, height = PANEL_LEFT + PANEL_WIDTH + MARGIN, _BOARD_PIXELS + _RACK_TILE + 3 * MARGIN - 12
    canvas = painting.Canvas(width, height, letters="".join(values))
    _draw_board(canvas, view["board"], premiums, values)
    for place, tile in enumerate(view["rack"]):
        x = MARGIN + _BOARD_PIXELS / 2 + (place - len(view["rack"]) / 2) * (_RACK_TILE + 6) + 3
        _draw_tile(canvas, x, _BOARD_PIXELS + MARGIN + 22, _RACK_TILE, tile, values)
    return canvas


def _draw_board(
    canvas: painting.Canvas, board: Sequence[str], premiums: Sequence[str], values: Mapping[str, int]
) -> None:
    canvas.box(MARGIN - 5, MARGIN - 5, _BOARD_PIXELS + 10, _BOARD_PIXELS + 10, painting.PANEL, 10)
    for row, tiles in enumerate(board):
        canvas.edge_labels(MARGIN, MARGIN + (row + 0.5) * _PITCH, str(row + 1), COLUMNS[row])
        for column, tile in enumerate(tiles):
            x, y, size = MARGIN + column * _PITCH + _GAP / 2, MARGIN + row * _PITCH + _GAP / 2, _PITCH - _GAP
            if tile == ".":
                colour, name = _SQUARES[premiums[row][column]]
                canvas.box(x, y, size, size, colour, 4)
                canvas.label(x + size / 2, y + size / 2, name, 11, painting.TEXT, "mm")
            else:
                _draw_tile(canvas, x, y - 1, size, tile, values)


def _draw_tile(canvas: painting.Canvas, x: float, y: float, size: int, tile: str, values: Mapping[str, int]) -> None:
    if tile.isupper():
        canvas.tile(x, y, size, tile, str(values[tile]))
    else:
        canvas.tile(x, y, size, tile.upper().strip("?"), "", painting.HONEY)
