"""The shared-rack games as a picture."""

from typing import Any

from PIL.Image import Image

from wordzoo.envs.core import painting, wording
from wordzoo.envs.crossword.board.drawing import BOARD_PIXELS, draw_board, draw_tile
from wordzoo.envs.crossword.shared_rack.stepping import SharedRackRules

_MARGIN, _PANEL_WIDTH, _RACK_TILE = 32, 216, 44
_MOST_LISTED_SHOWN = 10


def draw(rules: SharedRackRules, view: dict[str, Any]) -> Image:
    options = rules.options
    canvas = painting.Canvas(BOARD_PIXELS + _PANEL_WIDTH + 3 * _MARGIN, BOARD_PIXELS + _RACK_TILE + 3 * _MARGIN - 12)
    draw_board(canvas, _MARGIN, view["board"], options.premiums, options.letter_values)
    for place, tile in enumerate(view["rack"]):
        x = _MARGIN + BOARD_PIXELS / 2 + (place - len(view["rack"]) / 2) * (_RACK_TILE + 6) + 3
        draw_tile(canvas, x, BOARD_PIXELS + _MARGIN + 22, _RACK_TILE, tile, options.letter_values)
    left, rows = BOARD_PIXELS + 2 * _MARGIN, wording.score_rows(view, lambda seat: _behind(view["scores"], seat))
    canvas.heading(left, _MARGIN, options.title, f"{wording.stage(view)}, {len(view['bag'])} in the bag")
    below = canvas.score_table(left, _MARGIN + 64, _PANEL_WIDTH, rows)
    for place, move in enumerate(view["chosen"][-_MOST_LISTED_SHOWN:]):
        canvas.label(left + 12, below + 16 + 21 * place, move, 14, painting.MINT)
    return canvas.finish()


def _behind(scores: list[float], seat: int) -> str:
    gap = max(scores) - scores[seat]
    return f"{wording.points(gap)} behind" if gap else "leading"
