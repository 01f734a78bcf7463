"""Listing every legal move of a position, or only the best."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import clear, new_array, stack_array
from wordzoo.envs.compiled.jit import allocating, helper, inlined
from wordzoo.envs.crossword.board.anchors import find_anchors
from wordzoo.envs.crossword.board.bounds import BOUND, EXTRAS, bound_anchors, take_best_anchor
from wordzoo.envs.crossword.board.growth import OVERFLOW, PATH, Workspace, grow_moves
from wordzoo.envs.crossword.board.layout import CELL, CELLS, LINE_CELLS, lay_out
from wordzoo.envs.crossword.board.racks import SLOT_SETS, TILE_KINDS, RackTables, index_rack
from wordzoo.envs.crossword.board.records import BLANK, MOVE
from wordzoo.envs.errors import InputError
from wordzoo.envs.lexicon.alphabet import ALL_LETTERS

MOST_PATHS = 2**23
_TOO_MANY_PATHS = f"This position has more than the limit of {MOST_PATHS:,} moves, or of paths to them."
_FIRST_CAPACITY = 2**13
_ALL_LINES = -1
_ANCHORS_AT_ONCE = 16  # enough to keep loads in flight, and few enough for the queues to stay in the cache


@allocating
def new_workspace(capacity: int) -> Workspace:
    """Return room for this many moves and paths, or for the usual number if that is more."""
    size = max(capacity, int64(_FIRST_CAPACITY))
    if size > MOST_PATHS:
        raise InputError(_TOO_MANY_PATHS)
    queues = new_array(3 * size, PATH)
    return Workspace(
        new_array(CELLS, CELL), queues[:size], queues[size : 2 * size], queues[2 * size :], new_array(size, MOVE)
    )


@allocating
def generate(work: Workspace, settings: Record, gaddag: Array, board: Array, rack: Array) -> tuple[Workspace, int]:
    """Return the workspace, grown if need be, and the number of moves at the start of its list."""
    if rack[BLANK] and len(work.moves) == _FIRST_CAPACITY:  # a blank nearly always outgrows the first
        work = new_workspace(8 * len(work.moves))
    return generate_along(work, settings, gaddag, board, rack, int64(_ALL_LINES))


@allocating
def generate_along(
    work: Workspace, settings: Record, gaddag: Array, board: Array, rack: Array, lines: int
) -> tuple[Workspace, int]:
    """As `generate`, but only along the lines that have a bit in `lines`: the rows, and then the columns."""
    while True:
        count = _find_all(work, settings, gaddag, board, rack, lines)
        if count != OVERFLOW:
            return work, count
        work = new_workspace(2 * len(work.moves))


@allocating
def generate_best(
    work: Workspace, settings: Record, gaddag: Array, anagrams: Array, board: Array, rack: Array
) -> tuple[Workspace, int]:
    """As `generate`, but list only the moves that tie for the top score."""
    while True:
        count = _find_best(work, settings, gaddag, anagrams, board, rack)
        if count != OVERFLOW:
            return work, count
        work = new_workspace(2 * len(work.moves))


@inlined
def prepare(
    work: Workspace, settings: Record, gaddag: Array, board: Array, rack: Array, tables: RackTables, anchors: Array
) -> int:
    """Lay out the board's cells, list its anchors, and return how many there are."""
    lay_out(settings, board, work.cells)
    usable = int64(ALL_LETTERS) if rack[BLANK] else tables.playable[(1 << tables.size) - 1]
    return find_anchors(gaddag, work.cells, usable, anchors)


@helper
def _find_all(work: Workspace, settings: Record, gaddag: Array, board: Array, rack: Array, lines: int) -> int:
    playable, slots = stack_array(SLOT_SETS, np.int64), stack_array(TILE_KINDS, np.int64)
    tables = RackTables(playable, slots, index_rack(rack, playable, slots), playable, playable)
    anchors, kept = stack_array(CELLS, np.int64), 0
    for place in range(prepare(work, settings, gaddag, board, rack, tables, anchors)):
        anchors[kept] = anchors[place]
        kept += (lines >> anchors[place] // LINE_CELLS) & 1
    anchors, count = anchors[:kept], int64(0)
    for first in range(0, len(anchors), _ANCHORS_AT_ONCE):
        if count != OVERFLOW:
            count = grow_moves(settings, gaddag, tables, work, anchors[first : first + _ANCHORS_AT_ONCE], count)
    return count  # type: ignore[no-any-return]


@helper
def _find_best(work: Workspace, settings: Record, gaddag: Array, anagrams: Array, board: Array, rack: Array) -> int:
    """Try anchors from the highest bound down, until none could reach the best score so far."""
    playable, slots = stack_array(SLOT_SETS, np.int64), stack_array(TILE_KINDS, np.int64)
    to_go_left, to_turn = stack_array(SLOT_SETS, np.int64), stack_array(SLOT_SETS, np.int64)
    tables = RackTables(playable, slots, index_rack(rack, playable, slots), to_go_left, to_turn)
    anchors, bounds = stack_array(CELLS, np.int64), stack_array(CELLS, BOUND)
    anchors = anchors[: prepare(work, settings, gaddag, board, rack, tables, anchors)]
    extras = stack_array(1, EXTRAS)
    clear(extras)
    bound_anchors(settings, anagrams, rack, work.cells, anchors, extras[0], bounds)
    ties, best = int64(0), int64(0)
    for _ in range(len(anchors)):
        place = take_best_anchor(bounds[: len(anchors)], best, tables)
        if place < 0:
            break
        count = grow_moves(settings, gaddag, tables, work, anchors[place : place + 1], ties)
        if count == OVERFLOW:
            return OVERFLOW
        for move in range(ties, count):
            if work.moves[move].score >= best:
                ties = ties if work.moves[move].score == best else 0
                best, work.moves[ties] = work.moves[move].score, work.moves[move]
                ties += 1
    return ties  # type: ignore[no-any-return]
