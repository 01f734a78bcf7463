"""Unscrabbled and its duel: trace words on a grid of falling tiles. `game.py` sums up the family.

Of these names, `legal_moves` is public. The rest are for the family's own policies, studies and page.
"""

from wordzoo.envs.unscrabbled.features import AFTER, MENU, PROSPECTS, SEATS
from wordzoo.envs.unscrabbled.game import GAMES
from wordzoo.envs.unscrabbled.generator import Workspace, generate, new_workspace
from wordzoo.envs.unscrabbled.inspection import Positions, kernel_setup, positions
from wordzoo.envs.unscrabbled.letter_statistics import statistics_of_letters
from wordzoo.envs.unscrabbled.options import UnscrabbledOptions
from wordzoo.envs.unscrabbled.rules import let_fall
from wordzoo.envs.unscrabbled.scoring import LONG_WORD, turns_gained
from wordzoo.envs.unscrabbled.solver import legal_moves, list_moves
from wordzoo.envs.unscrabbled.state import CELLS, EMPTY, MOVE, SIDE, Setup

__all__ = [
    "AFTER",
    "CELLS",
    "EMPTY",
    "GAMES",
    "LONG_WORD",
    "MENU",
    "MOVE",
    "PROSPECTS",
    "SEATS",
    "SIDE",
    "Positions",
    "Setup",
    "UnscrabbledOptions",
    "Workspace",
    "generate",
    "kernel_setup",
    "legal_moves",
    "let_fall",
    "list_moves",
    "new_workspace",
    "positions",
    "statistics_of_letters",
    "turns_gained",
]
