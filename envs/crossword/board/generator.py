"""Listing every legal move of a position, or only the best."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import choose_bits, new_array, stack_array
from wordzoo.envs.compiled.jit import allocating, helper, inlined
from wordzoo.envs.crossword.board.anchors import find_anchors
from wordzoo.envs.crossword.board.bounds import BOUNDS_AN_ANCHOR, bound_anchors
from wordzoo.envs.crossword.board.growth import OVERFLOW, PATH, Workspace, grow_moves
from wordzoo.envs.crossword.board.layout import CELL, CELLS, lay_out
from wordzoo.envs.crossword.board.racks import SLOT_SETS, TILE_KINDS, RackTables, index_rack, narrow_tables
from wordzoo.envs.crossword.board.records import BLANK, MOVE, RACK_SIZE
from wordzoo.envs.errors import InputError
from wordzoo.envs.lexicon.alphabet import ALL_LETTERS

MOST_PATHS = 2**23
_TOO_MANY_PATHS = f"This position has more than the limit of {MOST_PATHS:,} moves, or of paths to them."
_FIRST_CAPACITY = 2**13
_MOST_BOUNDS = CELLS * BOUNDS_AN_ANCHOR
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
    while True:
        count = _find_all(work, settings, gaddag, board, rack)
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
def _prepare(
    work: Workspace, settings: Record, gaddag: Array, board: Array, rack: Array, tables: RackTables, anchors: Array
) -> int:
    """Lay out the board's cells, list its anchors, and return how many there are."""
    lay_out(settings, board, work.cells)
    usable = int64(ALL_LETTERS) if rack[BLANK] else tables.playable[(1 << tables.size) - 1]
    return find_anchors(gaddag, work.cells, usable, anchors)


@helper
def _find_all(work: Workspace, settings: Record, gaddag: Array, board: Array, rack: Array) -> int:
    playable, slots = stack_array(SLOT_SETS, np.int64), stack_array(TILE_KINDS, np.int64)
    tables = RackTables(playable, slots, index_rack(rack, playable, slots), playable, playable)
    anchors = stack_array(CELLS, np.int64)
    anchors, count = anchors[: _prepare(work, settings, gaddag, board, rack, tables, anchors)], int64(0)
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
    anchors, bounds = stack_array(CELLS, np.int64), stack_array(_MOST_BOUNDS, np.int64)
    anchors = anchors[: _prepare(work, settings, gaddag, board, rack, tables, anchors)]
    bound_anchors(settings, anagrams, rack, work.cells, anchors, bounds)
    ties, best = int64(0), 0
    for _ in range(len(anchors)):
        place, highest = 0, -1
        for other in range(len(anchors)):
            bound = bounds[other * BOUNDS_AN_ANCHOR + RACK_SIZE]
            place, highest = choose_bits(bound > highest, other, place), max(bound, highest)
        if highest < best:
            break
        own, reaches = bounds[place * BOUNDS_AN_ANCHOR :], 0
        for left in range(RACK_SIZE):
            reaches |= (own[left] >= best) << left
        own[RACK_SIZE] = -1
        narrow_tables(tables, int64(reaches))
        count = grow_moves(settings, gaddag, tables, work, anchors[place : place + 1], ties)
        if count == OVERFLOW:
            return OVERFLOW
        for move in range(ties, count):
            if work.moves[move].score >= best:
                ties = ties if work.moves[move].score == best else 0
                best, work.moves[ties] = work.moves[move].score, work.moves[move]
                ties += 1
    return ties  # type: ignore[no-any-return]
