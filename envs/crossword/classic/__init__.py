"""The classic crossword game, with private racks. `game.py` sums up the family.

These names are for the family's own policies, studies and page.
"""

from wordzoo.envs.crossword.classic.game import GAMES

__all__ = ["GAMES"]
