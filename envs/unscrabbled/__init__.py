"""Unscrabbled and its duel: trace words on a grid of falling tiles. `game.py` sums up the family.

Of these names, `legal_moves` is public. The rest are for the family's own policies, studies and page.
"""

from wordzoo.envs.unscrabbled.effects import effects_of
from wordzoo.envs.unscrabbled.features import AFTER, MENU, PROSPECTS, STATUS
from wordzoo.envs.unscrabbled.game import GAMES
from wordzoo.envs.unscrabbled.inspection import Positions, boards_after, kernel_setup, positions
from wordzoo.envs.unscrabbled.options import UnscrabbledOptions
from wordzoo.envs.unscrabbled.prospects.lines import Goals
from wordzoo.envs.unscrabbled.prospects.records import MOST_WORDS_LEFT, SEAT, knowledge_of
from wordzoo.envs.unscrabbled.solver import legal_moves, list_moves
from wordzoo.envs.unscrabbled.state import EMPTY, Setup

__all__ = [
    "AFTER",
    "EMPTY",
    "GAMES",
    "MENU",
    "MOST_WORDS_LEFT",
    "PROSPECTS",
    "SEAT",
    "STATUS",
    "Goals",
    "Positions",
    "Setup",
    "UnscrabbledOptions",
    "boards_after",
    "effects_of",
    "kernel_setup",
    "knowledge_of",
    "legal_moves",
    "list_moves",
    "positions",
]
