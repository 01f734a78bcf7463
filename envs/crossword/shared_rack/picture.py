"""The shared-rack games as a picture."""

from typing import Any

from PIL.Image import Image

from wordzoo.envs.core import painting, wording
from wordzoo.envs.crossword.board.drawing import MARGIN, PANEL_LEFT, PANEL_WIDTH, draw_board_and_rack
from wordzoo.envs.crossword.shared_rack.stepping import SharedRackRules

_MOST_LISTED_SHOWN = 10


def draw(rules: SharedRackRules, view: dict[str, Any]) -> Image:
    canvas = draw_board_and_rack(view, rules.options.premiums, rules.options.letter_values)
    canvas.heading(PANEL_LEFT, MARGIN, rules.options.title, f"{wording.stage(view)}, {len(view['bag'])} in the bag")
    rows = wording.score_rows(view, lambda seat: _behind(view["scores"], seat))
    below = canvas.score_table(PANEL_LEFT, MARGIN + 64, PANEL_WIDTH, rows)
    for place, move in enumerate(view["chosen"][-_MOST_LISTED_SHOWN:]):
        canvas.label(PANEL_LEFT + 12, below + 16 + 21 * place, move, 14, painting.MINT)
    return canvas.finish()


def _behind(scores: list[float], seat: int) -> str:
    gap = max(scores) - scores[seat]
    return f"{wording.points(gap)} behind" if gap else "leading"
