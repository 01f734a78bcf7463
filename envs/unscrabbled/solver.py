"""The moves of any grid, outside a game."""

import functools
from collections.abc import Sequence

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import new_array
from wordzoo.envs.compiled.jit import FALSE, kernel
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.lexicon.lexicon import Lexicon, LexiconSource
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.unscrabbled.generator import generate, new_workspace
from wordzoo.envs.unscrabbled.notation import read_grid, write_move
from wordzoo.envs.unscrabbled.options import UnscrabbledOptions, settings_record
from wordzoo.envs.unscrabbled.state import MOVE, Setup


def legal_moves(grid: Sequence[str] | str, lexicon: LexiconSource = "everyday") -> MoveList:
    """Return every move on a square grid of 4 to 8 rows, given as one string a row, with the standard letter values."""
    words = lexicon if isinstance(lexicon, Lexicon) else Lexicon.load(lexicon)
    cells = read_grid(grid, words.alphabet)
    return MoveList(list_moves(_standard_setup(words), cells, RAREST_TIER), functools.partial(write_move, cells, words))


def list_moves(setup: Setup, grid: Array, vocabulary: int) -> Array:
    """Return the move records `(moves,)` of a grid of codes `(64,)`."""
    return _list_moves(setup.settings, *setup.graph, setup.min_vocabulary, grid, vocabulary)


@functools.lru_cache(maxsize=4)
def _standard_setup(lexicon: Lexicon) -> Setup:
    return Setup(settings_record(UnscrabbledOptions(lexicon=lexicon)), lexicon.graph, lexicon.min_vocabulary)


@kernel
def _list_moves(
    settings: Record, edges: Array, skipped: Array, min_vocabulary: Array, grid: Array, vocabulary: int
) -> Array:
    """It takes plain arrays, which Python passes faster than tuples."""
    setup = Setup(settings, WordGraph(edges, skipped), min_vocabulary)
    work, count = generate(new_workspace(int64(0)), setup, grid, vocabulary, FALSE)
    moves: Array = new_array(count, MOVE)
    for place in range(count):
        moves[place] = work.moves[place]
    return moves
