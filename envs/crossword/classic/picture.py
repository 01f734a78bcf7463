"""The classic game as a picture."""

import functools
import textwrap
from typing import Any

from PIL.Image import Image

from wordzoo.envs.core import painting, wording
from wordzoo.envs.crossword.board.drawing import MARGIN, PANEL_LEFT, PANEL_WIDTH, draw_board_and_rack
from wordzoo.envs.crossword.classic.stepping import ClassicRules
from wordzoo.envs.crossword.classic.text import TITLE, holding
from wordzoo.envs.crossword.classic.views import unseen_tiles

_TILES_A_LINE, _MOST_LINES = 14, 10


def draw(rules: ClassicRules, view: dict[str, Any]) -> Image:
    canvas = draw_board_and_rack(view, rules.options.premiums, rules.options.letter_values)
    canvas.heading(PANEL_LEFT, MARGIN, TITLE, f"{wording.stage(view)}, {view['bag_size']} in the bag")
    rows = wording.score_rows(view, functools.partial(holding, view))
    below = canvas.score_table(PANEL_LEFT, MARGIN + 64, PANEL_WIDTH, rows)
    canvas.label(PANEL_LEFT + 12, below + 16, "Unseen tiles", 14, painting.FAINT)
    unseen = unseen_tiles(view, rules.alphabet, rules.settings["tiles"])
    for place, line in enumerate(textwrap.wrap(unseen, _TILES_A_LINE, max_lines=_MOST_LINES, placeholder="...")):
        canvas.label(PANEL_LEFT + 12, below + 40 + 21 * place, line, 14, painting.MINT)
    return canvas.finish()
