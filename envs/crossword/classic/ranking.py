"""The best few words by points plus the worth of their leaves, found without listing all the others."""

from typing import NamedTuple

import numpy as np
from numba import float64, int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import allocating, helper, inlined
from wordzoo.envs.crossword.board.bounds import BOUND, EXTRAS, bound_anchors, take_best_anchor
from wordzoo.envs.crossword.board.generator import new_workspace, prepare
from wordzoo.envs.crossword.board.growth import OVERFLOW, Workspace, grow_moves
from wordzoo.envs.crossword.board.layout import CELLS
from wordzoo.envs.crossword.board.racks import SLOT_SETS, TILE_KINDS, RackTables, index_rack
from wordzoo.envs.crossword.board.records import RACK_SIZE
from wordzoo.envs.crossword.classic.leaves import leave_of
from wordzoo.envs.crossword.classic.legality import knows
from wordzoo.envs.crossword.classic.state import Index


class Wanted(NamedTuple):
    """What to rank the words by, and which of them to keep."""

    leaves: Record
    worths: Array
    """float32, by leave."""
    vocabulary: int
    margin: float
    """A word that is this much worse than the best is dropped."""
    moves: Array
    """It gets the words, best first. Its length is the most that are kept."""
    values: Array
    """It gets each one's points plus worth, as float32."""


@allocating
def rank_words(
    work: Workspace, settings: Record, index: Index, board: Array, rack: Array, wanted: Wanted
) -> tuple[Workspace, int]:
    """Return the workspace, grown if need be, and how many words were kept. `settings` are the board's."""
    while True:
        count = _rank(work, settings, index, board, rack, wanted)
        if count != OVERFLOW:
            return work, count
        work = new_workspace(2 * len(work.moves))


@helper
def _rank(work: Workspace, settings: Record, index: Index, board: Array, rack: Array, wanted: Wanted) -> int:
    """Try anchors from the highest bound down, until none could give a word that would be kept."""
    playable, slots = stack_array(SLOT_SETS, np.int64), stack_array(TILE_KINDS, np.int64)
    to_go_left, to_turn = stack_array(SLOT_SETS, np.int64), stack_array(SLOT_SETS, np.int64)
    tables = RackTables(playable, slots, index_rack(rack, playable, slots), to_go_left, to_turn)
    anchors, bounds = stack_array(CELLS, np.int64), stack_array(CELLS, BOUND)
    anchors = anchors[: prepare(work, settings, index.gaddag, board, rack, tables, anchors)]
    extras = stack_array(1, EXTRAS)[0]
    base = _best_worths(wanted, tables.size, extras)
    bound_anchors(settings, index.anagrams, rack, work.cells, anchors, extras, bounds)
    kept, floor = int64(0), float64(-np.inf)
    while True:
        place = take_best_anchor(bounds[: len(anchors)], int64(max(floor - base + 1, 0.0)), tables)
        if place < 0:
            return kept  # type: ignore[no-any-return]
        count = grow_moves(settings, index.gaddag, tables, work, anchors[place : place + 1], int64(0))
        if count == OVERFLOW:
            return OVERFLOW
        for found in range(count):
            move = work.moves[found]
            value = np.float32(move.score + wanted.worths[uint64(leave_of(wanted.leaves, move))])
            if value > floor and knows(index, board, wanted.vocabulary, move):
                kept = keep_move(wanted.moves, wanted.values, kept, move, value)
                while wanted.values[kept - 1] < wanted.values[0] - wanted.margin:
                    kept -= 1
                floor = wanted.values[kept - 1] if kept == len(wanted.moves) else wanted.values[0] - wanted.margin


@inlined
def _best_worths(wanted: Wanted, rack_size: int, extras: Record) -> int:
    """Fill in `extras`, counting from a base that makes none of them negative, and return that."""
    leaves, base = wanted.leaves, int64(0)
    for placed in range(RACK_SIZE + 1):
        extras.any[placed] = extras.with_a_blank[placed] = 0
    for leave in range(leaves.whole + 1):
        base = min(base, int64(wanted.worths[leave]) - 1)
    for leave in range(leaves.whole + 1):
        placed, extra = rack_size - int64(leaves.sizes[leave]), int64(np.ceil(wanted.worths[leave])) - base
        extras.any[placed] = max(extras.any[placed], extra)
        if leaves.blanks[leave] < leaves.blanks[leaves.whole]:
            extras.with_a_blank[placed] = max(extras.with_a_blank[placed], extra)
    return base  # type: ignore[no-any-return]


@helper
def keep_move(moves: Array, values: Array, kept: int, move: Record, value: np.float32) -> int:
    """Put a move in its place among the `kept` best so far, if there is room for it. Return their new number."""
    place = kept
    while place and values[place - 1] < value:
        if place < len(moves):
            moves[place], values[place] = moves[place - 1], values[place - 1]
        place -= 1
    if place < len(moves):
        moves[place], values[place] = move, value
    return min(kept + 1, len(moves))
