"""Growing words out from anchors along the GADDAG: leftwards, then rightwards.

Paths grow breadth first from one queue, and a tile on the board is a step with one choice. So no loop has a branch that
depends on the letters. The graph's nodes mostly miss the cache, so short loops load them, many at a time.
"""

from typing import NamedTuple

from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import count_bits, lowest_bit, prefetch, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.crossword.anchors import follow_tiles, with_blanks
from wordzoo.envs.crossword.layout import is_down, square_at, total
from wordzoo.envs.crossword.racks import RackTables
from wordzoo.envs.crossword.records import LETTER_BITS, TILE_WIDTH
from wordzoo.envs.lexicon.graph import NO_WORD, ROOT_EDGE, TURN, edge_of, ends_word

OVERFLOW = -1
PATH = record_type(("node", "i8"), ("untried", "i8"), ("tally", "i8"), ("tiles", "i8"), ("place", "i8"))
# A place has four parts: the slots that are still on the rack, the next cell to fill, the cell just outside the word on
# the other side, and the anchor.
_SLOTS, _CELL, _OTHER_END, _ANCHOR = range(0, 64, 16)
_STEP = record_type(("edge", "u8"), ("path", "u4"), ("tile", "u4"))
_STEPS_AT_ONCE = 128


class Workspace(NamedTuple):
    cells: Array
    leftward: Array
    rightward: Array
    finished: Array
    moves: Array


@helper
def grow_moves(rules: Record, gaddag: Array, rack: RackTables, work: Workspace, anchors: Array, count: int) -> int:
    """Add the moves from these anchors to the `count` that are listed, and return the new count."""
    starts, all_slots = 0, (1 << rack.size) - 1
    for anchor in anchors:
        after, tally = work.cells[anchor].run_after, 0
        for cell in range(anchor + 1, anchor + after + 1):
            tally += work.cells[cell].base
        node = follow_tiles(gaddag, gaddag[ROOT_EDGE], work.cells, anchor + after, after, -1)
        untried = with_blanks(node) & work.cells[anchor].fits & rack.playable[all_slots]
        place = all_slots | anchor << _CELL | anchor + after + 1 << _OTHER_END | anchor << _ANCHOR
        _store(work.leftward[starts], node, untried, tally, int64(0), place)
        starts += untried != 0
    turning, words = _grow(rules, gaddag, rack, work, work.leftward, starts, int64(0), True)
    if words != OVERFLOW:
        _, words = _grow(
            rules, gaddag, rack, work, work.rightward, _turn(gaddag, work.rightward, turning), words, False
        )
    if words == OVERFLOW or count + words > len(work.moves):
        return OVERFLOW
    for word in range(words):
        count += _write_move(rules, work.cells, rack.size, work.finished[word], work.moves[uint64(count)])
    return count


@inlined
def _grow(
    rules: Record, gaddag: Array, rack: RackTables, work: Workspace, queue: Array, tail: int, words: int, leftward: bool
) -> tuple[int, int]:
    """Run a queue dry. Returns how many paths may turn rightwards, and how many words are finished."""
    steps, head, turning = stack_array(_STEPS_AT_ONCE, _STEP), int64(0), 0
    while head < tail:
        head, taken = _take_steps(gaddag, queue, head, tail, steps)
        if max(tail, turning, words) + taken > len(queue):
            return turning, OVERFLOW
        for step in range(taken):
            node, path, tile = gaddag[steps[step].edge], queue[steps[step].path], int64(steps[step].tile)
            place, index = path.place, _part(path.place, _CELL)
            cell, following = work.cells[index], work.cells[index - uint64(1) if leftward else index + uint64(1)]
            tally, from_rack = path.tally + cell.base + cell.weight * rules.values[tile], cell.empty
            holders = place & rack.slots[tile] & from_rack
            if leftward:
                tiles = path.tiles << (TILE_WIDTH & from_rack) | tile & from_rack
            else:
                tiles = path.tiles | (tile & from_rack) << TILE_WIDTH * (rack.size - count_bits(_part(place, _SLOTS)))
            place += ((-1 if leftward else 1) << _CELL) - (holders & -holders)
            playable = rack.playable[_part(place, _SLOTS)]
            # Each list is always written to, and grows only if the entry is wanted.
            word = work.finished[uint64(words)]
            word.tally, word.tiles, word.place = tally, tiles, place
            words += ends_word(node & following.empty)
            fits = following.fits_leftward if leftward else following.fits
            onward = with_blanks(node) & fits & (playable | following.given)
            _store(queue[uint64(tail)], node, onward, tally, tiles, place)
            tail += onward != 0
            if leftward:
                onward = work.cells[_part(place, _OTHER_END)].fits & playable & following.empty
                _store(work.rightward[uint64(turning)], node, onward, tally, tiles, place)
                turning += (node >> TURN) & (onward != 0)
    return turning, words


@inlined
def _take_steps(gaddag: Array, queue: Array, head: int, tail: int, steps: Array) -> tuple[int, int]:
    """Follow the next untried tiles in the queue. Returns its new head, and the number of steps."""
    taken = 0
    while head < tail and taken < _STEPS_AT_ONCE:
        path, step = queue[uint64(head)], steps[uint64(taken)]
        tile, untried = lowest_bit(path.untried), without_lowest_bit(path.untried)
        edge = edge_of(path.node, tile & LETTER_BITS)
        prefetch(gaddag, edge)
        step.edge, step.path, step.tile, path.untried = edge, head, tile, untried
        head, taken = head + (untried == 0), taken + 1
    return head, taken


@inlined
def _turn(gaddag: Array, paths: Array, count: int) -> int:
    """Take these paths through the turn, and keep those that can go on."""
    for index in range(count):
        prefetch(gaddag, edge_of(paths[index].node, TURN))
    kept = 0
    for index in range(count):
        path = paths[index]
        node = gaddag[uint64(edge_of(path.node, TURN))]
        onward, ends = with_blanks(node) & path.untried, (path.place >> _CELL ^ path.place >> _OTHER_END) & 0xFFFF
        swapped = path.place ^ ends << _CELL ^ ends << _OTHER_END
        _store(paths[uint64(kept)], node, onward, path.tally, path.tiles, swapped)
        kept += onward != 0
    return kept


@inlined
def _part(place: int, shift: int) -> int:
    return uint64(place >> shift & 0xFFFF)  # type: ignore[no-any-return]


@inlined
def _store(path: Record, node: int, untried: int, tally: int, tiles: int, place: int) -> None:
    path.node, path.untried, path.tally, path.tiles, path.place = node, untried, tally, tiles, place


@inlined
def _write_move(rules: Record, cells: Array, rack_size: int, path: Record, move: Record) -> bool:
    """Returns whether the move counts: a single tile belongs to the longer of its words, or else to the one across."""
    one_end, other_end = int64(_part(path.place, _CELL)), int64(_part(path.place, _OTHER_END))
    first, after_last = min(one_end, other_end) + 1, max(one_end, other_end)
    anchor, down = cells[_part(path.place, _ANCHOR)], is_down(first)
    count, length = rack_size - count_bits(_part(path.place, _SLOTS)), after_last - first
    before, crossing = anchor.run_before, anchor.crossing
    move.tiles, move.count, move.length = path.tiles, count, length
    move.score, move.word, move.down = total(rules, path.tally, count), NO_WORD, down
    move.before, move.square = before, square_at(first + before)
    move.repeats_score = move.repeats_word = False
    return bool((count > 1) | (length > crossing + down))
