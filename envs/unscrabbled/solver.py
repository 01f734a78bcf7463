"""The moves of any grid, outside a game."""

import functools
from collections.abc import Sequence

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.letters import LETTER_VALUES
from wordzoo.envs.lexicon.lexicon import Lexicon, LexiconSource
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.unscrabbled.generator import list_moves
from wordzoo.envs.unscrabbled.notation import read_grid, write_move

_VALUES = np.array(list(LETTER_VALUES.values()))


def legal_moves(grid: Sequence[str] | str, lexicon: LexiconSource = "everyday") -> MoveList:
    """Every move on a grid, given as one string a row."""
    words = lexicon if isinstance(lexicon, Lexicon) else Lexicon.load(lexicon)
    return moves_on(read_grid(grid), words, _VALUES, RAREST_TIER)


def moves_on(grid: Array, lexicon: Lexicon, values: Array, vocabulary: int) -> MoveList:
    records = list_moves(*lexicon.graph, lexicon.vocabulary_needed, values, grid, vocabulary)
    return MoveList(records, functools.partial(write_move, grid, lexicon))
