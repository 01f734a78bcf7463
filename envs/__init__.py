"""Word games as PettingZoo and Gymnasium environments. Importing this registers their ids."""

from wordzoo.envs import unscrabbled
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.errors import IllegalMoveError, InputError
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.registry import register as _register
from wordzoo.envs.unscrabbled.game import Unscrabbled as _Unscrabbled
from wordzoo.envs.unscrabbled.game import UnscrabbledDuel as _UnscrabbledDuel

__all__ = ["GameBatch", "IllegalMoveError", "InputError", "Lexicon", "unscrabbled"]

_register(_Unscrabbled)
_register(_UnscrabbledDuel)
