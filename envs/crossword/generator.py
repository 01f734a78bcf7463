"""Listing every legal move of a position, or only the best."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.crossword.anchors import find_anchors
from wordzoo.envs.crossword.bounds import bound_anchors
from wordzoo.envs.crossword.growth import OVERFLOW, PATH, Workspace, grow_moves
from wordzoo.envs.crossword.layout import CELL, CELLS, lay_out
from wordzoo.envs.crossword.racks import SLOT_SETS, TILE_KINDS, RackTables, index_rack
from wordzoo.envs.crossword.records import BLANK, MOVE
from wordzoo.envs.errors import InputError
from wordzoo.envs.letters import ALL_LETTERS

MOST_PATHS = 2**23
_TOO_MANY_PATHS = f"This position has more than the limit of {MOST_PATHS:,} moves, or of paths to them."
_FIRST_CAPACITY = 2**13
_ANCHORS_AT_ONCE = 16  # enough to keep loads in flight, and few enough for the queues to stay in the cache


@kernel
def new_workspace(capacity: int, moves: int) -> Workspace:
    capacity, moves = max(capacity, _FIRST_CAPACITY), max(moves, _FIRST_CAPACITY)
    if max(capacity, moves) > MOST_PATHS:
        raise InputError(_TOO_MANY_PATHS)
    queues = np.empty((3, capacity), PATH)
    return Workspace(np.empty(CELLS, CELL), queues[0], queues[1], queues[2], np.empty(moves, MOVE))


@kernel
def generate(
    work: Workspace, rules: Record, gaddag: Array, anagrams: Array, board: Array, rack: Array, best_only: bool
) -> tuple[Workspace, int]:
    """The workspace, grown if need be, and the number of moves at the start of its list."""
    if rack[BLANK] and len(work.moves) == _FIRST_CAPACITY:  # a blank nearly always outgrows the first
        work = new_workspace(8 * _FIRST_CAPACITY, 8 * _FIRST_CAPACITY)
    while True:
        count = _find_moves(work, rules, gaddag, anagrams, board, rack, best_only)
        if count != OVERFLOW:
            return work, count
        work = new_workspace(2 * len(work.leftward), 2 * len(work.moves))


@kernel
def list_moves(rules: Record, gaddag: Array, anagrams: Array, board: Array, rack: Array, best_only: bool) -> Array:
    work, count = generate(new_workspace(int64(0), int64(0)), rules, gaddag, anagrams, board, rack, best_only)
    return work.moves[:count].copy()


@helper
def _find_moves(
    work: Workspace, rules: Record, gaddag: Array, anagrams: Array, board: Array, rack: Array, best_only: bool
) -> int:
    playable, slots = stack_array(SLOT_SETS, np.int64), stack_array(TILE_KINDS, np.int64)
    tables = RackTables(playable, slots, index_rack(rack, playable, slots))
    usable = ALL_LETTERS if rack[BLANK] else playable[(1 << tables.size) - 1]
    lay_out(rules, board, work.cells)
    anchors = stack_array(CELLS, np.int64)
    anchors = anchors[: find_anchors(gaddag, work.cells, usable, anchors)]
    if best_only:
        bounds = stack_array(CELLS, np.int64)
        bound_anchors(rules, anagrams, rack, work.cells, anchors, bounds)
        return _find_best(work, rules, gaddag, tables, anchors, bounds)
    count = int64(0)
    for first in range(0, len(anchors), _ANCHORS_AT_ONCE):
        if count != OVERFLOW:
            count = grow_moves(rules, gaddag, tables, work, anchors[first : first + _ANCHORS_AT_ONCE], count)
    return count  # type: ignore[no-any-return]


@helper
def _find_best(work: Workspace, rules: Record, gaddag: Array, rack: RackTables, anchors: Array, bounds: Array) -> int:
    """Try anchors from the highest bound down, until none could reach the best score so far."""
    ties, best = int64(0), 0
    for _ in range(len(anchors)):
        place = 0
        for other in range(len(anchors)):
            place = other if bounds[other] > bounds[place] else place
        if bounds[place] < best:
            break
        bounds[place] = -1
        count = grow_moves(rules, gaddag, rack, work, anchors[place : place + 1], ties)
        if count == OVERFLOW:
            return OVERFLOW
        for move in range(ties, count):
            if work.moves[move].score >= best:
                ties = ties if work.moves[move].score == best else 0
                best, work.moves[ties] = work.moves[move].score, work.moves[move]
                ties += 1
    return ties  # type: ignore[no-any-return]
