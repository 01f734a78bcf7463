"""Growing words out from anchors along the GADDAG: leftwards, then rightwards.

Paths grow breadth first from one queue, and a tile on the board is a step with one choice. So no loop has a branch that
depends on the letters. The graph's nodes mostly miss the cache, so short loops load them, many at a time.
"""

from typing import NamedTuple

from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import (
    bit_field,
    choose_bits,
    count_bits,
    lowest_bit,
    prefetch,
    stack_array,
    without_lowest_bit,
)
from wordzoo.envs.compiled.jit import FALSE, TRUE, helper, inlined
from wordzoo.envs.crossword.board.anchors import follow_tiles, with_blanks
from wordzoo.envs.crossword.board.layout import is_down, square_at, total
from wordzoo.envs.crossword.board.racks import RackTables
from wordzoo.envs.crossword.board.records import LETTER_BITS, TILE_WIDTH
from wordzoo.envs.lexicon.graph import NO_WORD, ROOT_EDGE, TURN, edge_of, ends_word

OVERFLOW = -1
PATH = record_type(("node", "i8"), ("untried", "i8"), ("sums", "i8"), ("tiles", "i8"), ("place", "i8"))
# A place has four parts: the slots that are still on the rack, the next cell to fill, the cell just outside the word on
# the other side, and the anchor.
_CELL, _OTHER_END, _ANCHOR = 16, 32, 48
_slots_of, _cell_of, _other_end_of, _anchor_of = (bit_field(first, 16) for first in range(0, 64, 16))
_STEP = record_type(("edge", "u8"), ("path", "u4"), ("tile", "u4"))
_STEPS_AT_ONCE = 128


class Workspace(NamedTuple):
    cells: Array
    leftward: Array
    rightward: Array
    finished: Array
    moves: Array


@helper
def grow_moves(settings: Record, gaddag: Array, rack: RackTables, work: Workspace, anchors: Array, count: int) -> int:
    """Add the moves from these anchors to the `count` that are listed, and return the new count."""
    starts, all_slots = int64(0), (1 << rack.size) - 1
    for anchor in anchors:
        after, sums = int64(work.cells[anchor].run_after), int64(0)
        for cell in range(anchor + 1, anchor + after + 1):
            sums += work.cells[cell].base
        node = follow_tiles(gaddag, gaddag[ROOT_EDGE], work.cells, anchor + after, after, int64(-1))
        untried = with_blanks(node) & work.cells[anchor].fits & rack.playable[all_slots]
        place = all_slots | anchor << _CELL | anchor + after + 1 << _OTHER_END | anchor << _ANCHOR
        _store(work.leftward[starts], node, untried, sums, int64(0), place)
        starts += untried != 0
    turning, words = _grow(settings, gaddag, rack, work, work.leftward, starts, int64(0), TRUE)
    if words != OVERFLOW:
        _, words = _grow(
            settings, gaddag, rack, work, work.rightward, _turn(gaddag, work.rightward, turning), words, FALSE
        )
    if words == OVERFLOW or count + words > len(work.moves):
        return OVERFLOW
    for word in range(words):
        count += _write_move(settings, work.cells, rack.size, work.finished[word], work.moves[uint64(count)])
    return count


@inlined
def _grow(
    settings: Record,
    gaddag: Array,
    rack: RackTables,
    work: Workspace,
    queue: Array,
    tail: int,
    words: int,
    leftward: bool,
) -> tuple[int, int]:
    """Run a queue dry. Return how many paths may turn rightwards, and how many words are finished."""
    steps, head, turning = stack_array(_STEPS_AT_ONCE, _STEP), int64(0), int64(0)
    while head < tail:
        head, taken = _take_steps(gaddag, queue, head, tail, steps)
        if max(max(tail, turning), words) + taken >= len(queue):
            return turning, OVERFLOW
        for step in range(taken):
            node, path, tile = gaddag[steps[step].edge], queue[steps[step].path], int64(steps[step].tile)
            place, index = path.place, _cell_of(path.place)
            cell, following = work.cells[index], work.cells[index - uint64(1) if leftward else index + uint64(1)]
            sums, from_rack = path.sums + cell.base + cell.weight * settings.values[tile], cell.empty
            holders = place & rack.slots[tile] & from_rack
            if leftward:
                tiles = path.tiles << (TILE_WIDTH & from_rack) | tile & from_rack
            else:
                tiles = path.tiles | (tile & from_rack) << TILE_WIDTH * (
                    rack.size - count_bits(int64(_slots_of(place)))
                )
            place += ((-1 if leftward else 1) << _CELL) - (holders & -holders)
            playable = rack.to_go_left[_slots_of(place)] if leftward else rack.playable[_slots_of(place)]
            # Each list is always written to, and grows only if the entry is wanted.
            word = work.finished[uint64(words)]
            word.sums, word.tiles, word.place = sums, tiles, place
            words += ends_word(node & following.empty)
            fits = following.fits_leftward if leftward else following.fits
            onward = with_blanks(node) & fits & (playable | following.given)
            _store(queue[uint64(tail)], node, onward, sums, tiles, place)
            tail += onward != 0
            if leftward:
                onward = work.cells[_other_end_of(place)].fits & rack.to_turn[_slots_of(place)] & following.empty
                _store(work.rightward[uint64(turning)], node, onward, sums, tiles, place)
                turning += (node >> TURN) & (onward != 0)
    return turning, words


@inlined
def _take_steps(gaddag: Array, queue: Array, head: int, tail: int, steps: Array) -> tuple[int, int]:
    """Follow the next untried tiles in the queue. Return its new head, and the number of steps."""
    taken, untried = 0, queue[uint64(head)].untried
    while head < tail and taken < _STEPS_AT_ONCE:
        step, waiting = steps[uint64(taken)], queue[uint64(head + 1)].untried  # read early, though it may not be needed
        tile, untried = lowest_bit(untried), without_lowest_bit(untried)
        edge = edge_of(queue[uint64(head)].node, tile & LETTER_BITS)
        prefetch(gaddag, edge)
        step.edge, step.path, step.tile = edge, head, tile
        head, taken, untried = head + (untried == 0), taken + 1, choose_bits(untried == 0, waiting, untried)
    queue[uint64(head)].untried = untried
    return head, taken


@inlined
def _turn(gaddag: Array, paths: Array, count: int) -> int:
    """Take these paths through the turn, and keep those that can go on."""
    for index in range(count):
        prefetch(gaddag, edge_of(paths[index].node, int64(TURN)))
    kept = 0
    for index in range(count):
        path = paths[index]
        node = gaddag[uint64(edge_of(path.node, int64(TURN)))]
        onward, ends = with_blanks(node) & path.untried, (path.place >> _CELL ^ path.place >> _OTHER_END) & 0xFFFF
        swapped = path.place ^ ends << _CELL ^ ends << _OTHER_END
        _store(paths[uint64(kept)], node, onward, path.sums, path.tiles, swapped)
        kept += onward != 0
    return kept


@inlined
def _store(path: Record, node: int, untried: int, sums: int, tiles: int, place: int) -> None:
    path.node, path.untried, path.sums, path.tiles, path.place = node, untried, sums, tiles, place


@inlined
def _write_move(settings: Record, cells: Array, rack_size: int, path: Record, move: Record) -> bool:
    """Return whether the move counts: a single tile belongs to the longer of its words, or else to the one across."""
    one_end, other_end = int64(_cell_of(path.place)), int64(_other_end_of(path.place))
    first, after_last = (one_end + 1, other_end) if one_end < other_end else (other_end + 1, one_end)
    anchor, down = cells[_anchor_of(path.place)], is_down(first)
    count, length = rack_size - count_bits(_slots_of(path.place)), after_last - first
    before, crossing = anchor.run_before, anchor.crossing
    move.tiles, move.count, move.length = path.tiles, count, length
    move.score, move.word, move.down = total(settings, path.sums, count), NO_WORD, down
    move.before, move.square = before, square_at(first + before)
    move.repeats_score = move.repeats_word = False
    return bool((count > 1) | (length > crossing + down))
