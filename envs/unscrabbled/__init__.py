"""Unscrabbled and its duel: trace words on a grid of falling tiles. `game.py` sums up the family.

Of these names, `legal_moves` is public. The rest are for the family's own policies, studies and page.
"""

from wordzoo.envs.unscrabbled.features import AFTER, MENU, PROSPECTS
from wordzoo.envs.unscrabbled.game import GAMES
from wordzoo.envs.unscrabbled.inspection import Positions, kernel_setup, positions
from wordzoo.envs.unscrabbled.options import UnscrabbledOptions
from wordzoo.envs.unscrabbled.prospects.lines import Goals
from wordzoo.envs.unscrabbled.prospects.records import SEAT, knowledge_of
from wordzoo.envs.unscrabbled.scoring import LONG_WORD
from wordzoo.envs.unscrabbled.solver import legal_moves, list_moves
from wordzoo.envs.unscrabbled.state import CELLS, EMPTY, SIDE, Setup

__all__ = [
    "AFTER",
    "CELLS",
    "EMPTY",
    "GAMES",
    "LONG_WORD",
    "MENU",
    "PROSPECTS",
    "SEAT",
    "SIDE",
    "Goals",
    "Positions",
    "Setup",
    "UnscrabbledOptions",
    "kernel_setup",
    "knowledge_of",
    "legal_moves",
    "list_moves",
    "positions",
]
