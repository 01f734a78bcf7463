"""LUCKY and its long form: a card game of laying and extending words. `game.py` sums up the family.

These names are for the family's own policies, studies and page. The prices among them are the designer's, and
those in force are in the options.
"""

from wordzoo.envs.lucky.features import MENU, STATUS
from wordzoo.envs.lucky.game import GAMES
from wordzoo.envs.lucky.inspection import Positions, laid_points, positions
from wordzoo.envs.lucky.options import LuckyOptions
from wordzoo.envs.lucky.scoring import BONUS_LETTERS, CARD_PENALTY, LETTER_BONUS, OUT_BONUS, PRICES
from wordzoo.envs.lucky.state import LONG_WORD

__all__ = [
    "BONUS_LETTERS",
    "CARD_PENALTY",
    "GAMES",
    "LETTER_BONUS",
    "LONG_WORD",
    "MENU",
    "OUT_BONUS",
    "PRICES",
    "STATUS",
    "LuckyOptions",
    "Positions",
    "laid_points",
    "positions",
]
