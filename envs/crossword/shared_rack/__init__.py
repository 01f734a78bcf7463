"""DreamOriginal and 1% Scrabble, in which everyone plays from one rack. `game.py` sums up the family.

These names are for the family's own policies, studies and page.
"""

from wordzoo.envs.crossword.board.notation import PASS
from wordzoo.envs.crossword.board.reading import COLUMNS, square_name
from wordzoo.envs.crossword.board.records import MOVE, RACK_SIZE, SIDE, SQUARES
from wordzoo.envs.crossword.shared_rack.game import GAMES
from wordzoo.envs.crossword.shared_rack.inspection import (
    best_points_by_step,
    clear_lists,
    hold_reveal,
    list_lengths,
    listed_moves,
)
from wordzoo.envs.crossword.shared_rack.options import DreamOptions, SharedRackOptions

__all__ = [
    "COLUMNS",
    "GAMES",
    "MOVE",
    "PASS",
    "RACK_SIZE",
    "SIDE",
    "SQUARES",
    "DreamOptions",
    "SharedRackOptions",
    "best_points_by_step",
    "clear_lists",
    "hold_reveal",
    "list_lengths",
    "listed_moves",
    "square_name",
]
