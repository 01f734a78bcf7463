"""The crossword games as text and as a picture."""

from typing import Any

from PIL.Image import Image

from wordzoo.envs.core import painting, wording
from wordzoo.envs.crossword.boards import COLUMNS
from wordzoo.envs.crossword.options import CrosswordOptions, DreamOptions
from wordzoo.envs.crossword.records import SIDE

_PITCH, _GAP, _MARGIN, _PANEL_WIDTH, _RACK_TILE = 36, 3, 32, 216, 44
_BOARD = SIDE * _PITCH
_SIGNS = {".": ".", "d": "'", "t": '"', "D": "-", "T": "="}  # letters would pass for tiles
_SQUARES = {
    ".": ("#3a6165", ""),
    "d": ("#5f9bb5", "2L"),
    "t": ("#3c6fb4", "3L"),
    "D": ("#c08587", "2W"),
    "T": ("#c4524c", "3W"),
}
_MOST_LISTED_SHOWN = 10


def describe(view: dict[str, Any], options: CrosswordOptions, title: str) -> str:
    rows = [
        " ".join(_SIGNS[premium] if tile == "." else tile for tile, premium in zip(tiles, premiums, strict=True))
        for tiles, premiums in zip(view["board"], options.premiums, strict=True)
    ]
    how = "Your move: 8H WORD across or H8 WORD down, the whole word, with a blank in lower case; or pass."
    if isinstance(options, DreamOptions):
        how += f" Each word on your list needs {options.min_letters} letters or {options.min_points} points."
    return "\n".join(
        [
            f"{title}. {wording.stage(view)}.",
            "    " + " ".join(COLUMNS),
            *(f"{number:2}  {row}" for number, row in enumerate(rows, 1)),
            "Premiums: ' double letter, \" triple letter, - double word, = triple word",
            f"Rack: {view['rack']} (? is a blank). Bag: {wording.counted(len(view['bag']), 'tile')}.",
            *([f"You have chosen: {', '.join(view['chosen'])}"] if view["chosen"] else []),
            *wording.score_lines(view, lambda _: ""),
            wording.prompt(view, how),
        ]
    )


def draw(view: dict[str, Any], options: CrosswordOptions, title: str) -> Image:
    canvas = painting.Canvas(_BOARD + _PANEL_WIDTH + 3 * _MARGIN, _BOARD + _RACK_TILE + 3 * _MARGIN - 12)
    canvas.box(_MARGIN - 5, _MARGIN - 5, _BOARD + 10, _BOARD + 10, painting.PANEL, 10)
    for row, tiles in enumerate(view["board"]):
        canvas.edge_labels(_MARGIN, _MARGIN + (row + 0.5) * _PITCH, str(row + 1), COLUMNS[row])
        for column, tile in enumerate(tiles):
            x, y, size = _MARGIN + column * _PITCH + _GAP / 2, _MARGIN + row * _PITCH + _GAP / 2, _PITCH - _GAP
            if tile == ".":
                colour, name = _SQUARES[options.premiums[row][column]]
                canvas.box(x, y, size, size, colour, 4)
                canvas.label(x + size / 2, y + size / 2, name, 11, painting.TEXT, "mm")
            else:
                _draw_tile(canvas, x, y - 1, size, tile, options)
    for place, tile in enumerate(view["rack"]):
        x = _MARGIN + _BOARD / 2 + (place - len(view["rack"]) / 2) * (_RACK_TILE + 6) + 3
        _draw_tile(canvas, x, _BOARD + _MARGIN + 22, _RACK_TILE, tile, options)
    left, rows = _BOARD + 2 * _MARGIN, wording.score_rows(view, lambda seat: _behind(view["scores"], seat))
    canvas.heading(left, _MARGIN, title, f"{wording.stage(view)}, {len(view['bag'])} in the bag")
    below = canvas.score_table(left, _MARGIN + 64, _PANEL_WIDTH, rows)
    for place, move in enumerate(view["chosen"][-_MOST_LISTED_SHOWN:]):
        canvas.label(left + 12, below + 16 + 21 * place, move, 14, painting.MINT)
    return canvas.finish()


def _draw_tile(canvas: painting.Canvas, x: float, y: float, size: int, tile: str, options: CrosswordOptions) -> None:
    if tile.isupper():
        canvas.tile(x, y, size, tile, str(options.letter_values[tile]))
    else:
        canvas.tile(x, y, size, tile.upper().strip("?"), "", painting.HONEY)


def _behind(scores: list[float], seat: int) -> str:
    gap = max(scores) - scores[seat]
    return f"{wording.points(gap)} behind" if gap else "leading"
