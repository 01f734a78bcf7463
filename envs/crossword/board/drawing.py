"""A board as text and as a picture, from the rows of a view."""

from collections.abc import Mapping, Sequence

from wordzoo.envs.core import painting
from wordzoo.envs.crossword.board.reading import COLUMNS
from wordzoo.envs.crossword.board.records import SIDE

_PITCH, _GAP = 36, 3
BOARD_PIXELS = SIDE * _PITCH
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


def draw_board(
    canvas: painting.Canvas, margin: int, board: Sequence[str], premiums: Sequence[str], values: Mapping[str, int]
) -> None:
    canvas.box(margin - 5, margin - 5, BOARD_PIXELS + 10, BOARD_PIXELS + 10, painting.PANEL, 10)
    for row, tiles in enumerate(board):
        canvas.edge_labels(margin, margin + (row + 0.5) * _PITCH, str(row + 1), COLUMNS[row])
        for column, tile in enumerate(tiles):
            x, y, size = margin + column * _PITCH + _GAP / 2, margin + row * _PITCH + _GAP / 2, _PITCH - _GAP
            if tile == ".":
                colour, name = _SQUARES[premiums[row][column]]
                canvas.box(x, y, size, size, colour, 4)
                canvas.label(x + size / 2, y + size / 2, name, 11, painting.TEXT, "mm")
            else:
                draw_tile(canvas, x, y - 1, size, tile, values)


def draw_tile(canvas: painting.Canvas, x: float, y: float, size: int, tile: str, values: Mapping[str, int]) -> None:
    if tile.isupper():
        canvas.tile(x, y, size, tile, str(values[tile]))
    else:
        canvas.tile(x, y, size, tile.upper().strip("?"), "", painting.HONEY)
