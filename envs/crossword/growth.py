"""Growing words out from anchors along the GADDAG: leftwards, then rightwards.

Paths grow breadth first from one queue, and a tile on the board is a step with one choice. So the loop has no branch
that depends on the letters, and its loads, which mostly miss the cache, do not wait on one another.
"""

from typing import NamedTuple

from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import count_bits, lowest_bit, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.crossword.anchors import follow_tiles, with_blanks
from wordzoo.envs.crossword.layout import is_down, square_at, total
from wordzoo.envs.crossword.racks import RackTables
from wordzoo.envs.crossword.records import LETTER_BITS, TILE_WIDTH
from wordzoo.envs.lexicon.graph import NO_WORD, ROOT_EDGE, TURN, edge_of, ends_word

OVERFLOW = -1
PATH = record_type(
    ("node", "i8"),
    ("untried", "i8"),
    ("tally", "i8"),
    ("tiles", "i8"),
    ("slots", "u2"),  # those still on the rack
    ("cell", "u2"),  # the next to fill
    ("other_end", "u2"),  # the cell just outside the word on the other side
    ("anchor", "u2"),
)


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
        _store(work.leftward[starts], node, untried, tally, int64(0), all_slots, anchor, anchor + after + 1, anchor)
        starts += untried != 0
    turned, words = _grow(rules, gaddag, rack, work, work.leftward, starts, int64(0), True)
    if words != OVERFLOW:
        _, words = _grow(rules, gaddag, rack, work, work.rightward, turned, words, False)
    if words == OVERFLOW or count + words > len(work.moves):
        return OVERFLOW
    for word in range(words):
        count += _write_move(rules, work.cells, rack.size, work.finished[word], work.moves[count])
    return count


@inlined
def _grow(
    rules: Record, gaddag: Array, rack: RackTables, work: Workspace, queue: Array, tail: int, words: int, leftward: bool
) -> tuple[int, int]:
    """Run a queue dry. Returns how many paths have turned rightwards, and how many words are finished."""
    head = turned = 0
    while head < tail:
        if max(tail, turned, words) == len(queue):
            return turned, OVERFLOW
        path = queue[uint64(head)]
        tile, untried = lowest_bit(path.untried), without_lowest_bit(path.untried)
        path.untried = untried
        head += untried == 0
        cell, node = work.cells[path.cell], gaddag[uint64(edge_of(path.node, tile & LETTER_BITS))]
        tally, from_rack = path.tally + cell.base + cell.weight * rules.values[tile], -int64(cell.given == 0)
        holders = int64(path.slots) & rack.slots[tile] & from_rack
        slots = int64(path.slots) & ~(holders & -holders)
        if leftward:
            tiles, onto = path.tiles << (TILE_WIDTH & from_rack) | tile & from_rack, int64(path.cell) - 1
        else:
            tiles, onto = (
                path.tiles | (tile & from_rack) << TILE_WIDTH * (rack.size - count_bits(path.slots)),
                int64(path.cell) + 1,
            )
        following, playable = work.cells[uint64(onto)], rack.playable[uint64(slots)]
        other_end, anchor = int64(path.other_end), int64(path.anchor)
        # Each list is always written to, and grows only if the entry is wanted.
        _store(work.finished[uint64(words)], node, untried, tally, tiles, slots, onto, other_end, anchor)
        words += ends_word(node) & (following.given == 0)
        onward = (
            with_blanks(node) & (following.fits_leftward if leftward else following.fits) & (playable | following.given)
        )
        _store(queue[uint64(tail)], node, onward, tally, tiles, slots, onto, other_end, anchor)
        tail += onward != 0
        if leftward:
            may_turn = -((node >> TURN) & (following.given == 0))
            node = gaddag[uint64(edge_of(node, TURN) & may_turn)]
            onward = with_blanks(node) & work.cells[uint64(other_end)].fits & playable & may_turn
            _store(work.rightward[uint64(turned)], node, onward, tally, tiles, slots, other_end, onto, anchor)
            turned += onward != 0
    return turned, words


@inlined
def _store(
    path: Record, node: int, untried: int, tally: int, tiles: int, slots: int, cell: int, other_end: int, anchor: int
) -> None:
    path.node, path.untried, path.tally, path.tiles = node, untried, tally, tiles
    path.slots, path.cell, path.other_end, path.anchor = slots, cell, other_end, anchor


@inlined
def _write_move(rules: Record, cells: Array, rack_size: int, path: Record, move: Record) -> bool:
    """Returns whether the move counts: a single tile belongs to the longer of its words, or else to the one across."""
    first, after_last = int64(min(path.cell, path.other_end)) + 1, int64(max(path.cell, path.other_end))
    anchor, down = cells[path.anchor], is_down(first)
    move.tiles, move.count, move.length = path.tiles, rack_size - count_bits(path.slots), after_last - first
    move.score, move.word, move.down = total(rules, path.tally, move.count), NO_WORD, down
    move.before, move.square = anchor.run_before, square_at(first + anchor.run_before)
    move.repeats_score = move.repeats_word = False
    return bool((move.count > 1) | (move.length > anchor.crossing + down))
