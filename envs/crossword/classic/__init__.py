"""The classic crossword game, with private racks. `game.py` sums up the family.

These names are for the family's own policies, studies and page. The policies' kernels play on copies of their worlds,
so the compiled helpers of the rules and the board are among them.
"""

from wordzoo.envs.crossword.board.anchors import find_anchors
from wordzoo.envs.crossword.board.generator import new_workspace
from wordzoo.envs.crossword.board.growth import Workspace
from wordzoo.envs.crossword.board.layout import CELL, CELLS, LINE_CELLS, lay_out, multiplies_a_tile, tile_of, total
from wordzoo.envs.crossword.board.notation import new_tiles
from wordzoo.envs.crossword.board.records import BLANK, KINDS, LETTER_BITS, MOVE, RACK_SIZE, SIDE, SQUARES
from wordzoo.envs.crossword.board.words import place_tiles
from wordzoo.envs.crossword.classic.game import GAMES
from wordzoo.envs.crossword.classic.inspection import Worlds, worlds_of
from wordzoo.envs.crossword.classic.leaves import (
    LEAVES,
    MOST_LEAVES,
    guess_worths,
    leave_of,
    number_leaves,
    write_exchange,
)
from wordzoo.envs.crossword.classic.notation import EXCHANGE
from wordzoo.envs.crossword.classic.options import ClassicOptions
from wordzoo.envs.crossword.classic.picking import list_words
from wordzoo.envs.crossword.classic.ranking import Wanted, keep_move, rank_words
from wordzoo.envs.crossword.classic.rules import count_unseen, deal_unseen, make_move, most_exchanged, rack_value
from wordzoo.envs.crossword.classic.state import MOST_SEATS, PLAYER, STATE, Index

__all__ = [
    "BLANK",
    "CELL",
    "CELLS",
    "EXCHANGE",
    "GAMES",
    "KINDS",
    "LEAVES",
    "LETTER_BITS",
    "LINE_CELLS",
    "MOST_LEAVES",
    "MOST_SEATS",
    "MOVE",
    "PLAYER",
    "RACK_SIZE",
    "SIDE",
    "SQUARES",
    "STATE",
    "ClassicOptions",
    "Index",
    "Wanted",
    "Workspace",
    "Worlds",
    "count_unseen",
    "deal_unseen",
    "find_anchors",
    "guess_worths",
    "keep_move",
    "lay_out",
    "leave_of",
    "list_words",
    "make_move",
    "most_exchanged",
    "multiplies_a_tile",
    "new_tiles",
    "new_workspace",
    "number_leaves",
    "place_tiles",
    "rack_value",
    "rank_words",
    "tile_of",
    "total",
    "worlds_of",
    "write_exchange",
]
