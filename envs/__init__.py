"""Word games as PettingZoo and Gymnasium environments. Importing this registers their ids."""

from wordzoo.envs import crossword, registry, unscrabbled
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.crossword.game import DreamOriginal, OnePercent
from wordzoo.envs.errors import IllegalMoveError, InputError
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.lucky.game import Lucky, LuckyLong
from wordzoo.envs.unscrabbled.game import Unscrabbled, UnscrabbledDuel

__all__ = ["GameBatch", "IllegalMoveError", "InputError", "Lexicon", "crossword", "unscrabbled"]

for _game in (Unscrabbled, UnscrabbledDuel, DreamOriginal, OnePercent, Lucky, LuckyLong):
    registry.register(_game)
