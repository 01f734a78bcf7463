"""The moves of any grid, outside a game."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import new_array
from wordzoo.envs.compiled.jit import FALSE, kernel
from wordzoo.envs.core.moves import MoveList
from wordzoo.envs.core.views import split_rows
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.lexicon.lexicon import Lexicon, LexiconSource
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.unscrabbled.generator import generate, new_workspace
from wordzoo.envs.unscrabbled.notation import (
    checked_marks,
    checked_rows,
    checked_size,
    read_grid,
    read_marks,
    write_move,
)
from wordzoo.envs.unscrabbled.options import SMALLEST_SIZE, UnscrabbledOptions, settings_record
from wordzoo.envs.unscrabbled.state import MARK_KINDS, MOVE, SIDE, Setup
from wordzoo.envs.validation import checked

_NO_MARKS = np.zeros(MARK_KINDS, np.int64)


def legal_moves(
    grid: Sequence[str] | str,
    lexicon: LexiconSource = "everyday",
    *,
    marks: Sequence[str] | str | None = None,
    **options: Any,
) -> MoveList:
    """Return every move on a square grid of 4 to 8 rows, given as one string a row.

    `marks` are as in a view, and `options` are the game's, such as `length_scores`.
    """
    if marks is None and not options:
        words = lexicon if isinstance(lexicon, Lexicon) else Lexicon.load(lexicon)
        setup, cells, sets = _standard_setup(words), read_grid(grid, words.alphabet), _NO_MARKS
    else:
        size = len(split_rows(grid, "A grid"))
        implied = {"lexicon": lexicon, "size": min(max(size, SMALLEST_SIZE), SIDE)}
        rules = checked(UnscrabbledOptions, implied | options, "legal_moves", kind="option")
        words, setup = rules.lexicon, setup_of(rules)
        cells = read_grid(checked_size(checked_rows(grid, words.alphabet), rules.size, "The grid"), words.alphabet)
        sets = _NO_MARKS if marks is None else read_marks(checked_marks(marks, size))
        setup.settings[0]["has_marks"] = marks is not None
    return MoveList(list_moves(setup, cells, sets, RAREST_TIER), functools.partial(write_move, cells, words))


def list_moves(setup: Setup, grid: Array, marks: Array, vocabulary: int) -> Array:
    """Return the move records `(moves,)` of a grid of codes `(64,)`, with its sets of marks `(4,)`."""
    return _list_moves(setup.settings, *setup.graph, setup.min_vocabulary, grid, marks, vocabulary)


def setup_of(options: UnscrabbledOptions) -> Setup:
    return Setup(np.array([settings_record(options)]), options.lexicon.graph, options.lexicon.min_vocabulary)


@functools.lru_cache(maxsize=4)
def _standard_setup(lexicon: Lexicon) -> Setup:
    return setup_of(UnscrabbledOptions(lexicon=lexicon))


@kernel
def _list_moves(
    settings: Array, edges: Array, skipped: Array, min_vocabulary: Array, grid: Array, marks: Array, vocabulary: int
) -> Array:
    """It takes plain arrays, which Python passes faster than tuples."""
    setup = Setup(settings, WordGraph(edges, skipped), min_vocabulary)
    work, count = generate(new_workspace(int64(0)), setup, grid, marks, vocabulary, FALSE)
    moves: Array = new_array(count, MOVE)
    for place in range(count):
        moves[place] = work.moves[place]
    return moves
