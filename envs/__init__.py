"""Word games as PettingZoo and Gymnasium environments. Importing this registers their ids."""

from wordzoo.envs import crossword, lucky, registry, unscrabbled
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.crossword import classic, shared_rack
from wordzoo.envs.errors import IllegalMoveError, InputError
from wordzoo.envs.lexicon.lexicon import Lexicon

__all__ = ["GameBatch", "IllegalMoveError", "InputError", "Lexicon", "crossword", "registry", "unscrabbled"]

for _game in (*unscrabbled.GAMES, *shared_rack.GAMES, *lucky.GAMES, *classic.GAMES):
    registry.register(_game)
