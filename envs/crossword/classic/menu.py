"""The classic menu: the best words by points, the best by points and leave, some exchanges, and the pass."""

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import choose_bits, clear, stack_array
from wordzoo.envs.compiled.jit import helper, inlined, kernel
from wordzoo.envs.crossword.board.records import MOVE, RACK_SIZE, SIDE
from wordzoo.envs.crossword.classic.features import MENU
from wordzoo.envs.crossword.classic.leaves import LEAVES, MOST_LEAVES, guess_worths, leave_of, number_leaves
from wordzoo.envs.crossword.classic.picking import list_exchanges
from wordzoo.envs.crossword.classic.state import Arrays

_LAST_DRAWS = 2 * RACK_SIZE
_PLACE_BITS = 24
_PLACES = (1 << _PLACE_BITS) - 1
_BUCKETS = 256
_FIRST_OF_ITS_SIZE = 2**14  # more than any leave is worth
_COUNTS_OF_TILES = RACK_SIZE + 1
_write = MENU.writer()


@helper
def fill_menu(
    settings: Record, state: Record, player: Record, words: Array, keys: Array, menu: Array, rows: Array
) -> tuple[int, int]:
    """Fill in a seat's menu and its rows from all its `words`. Return its length, and the number of legal moves.

    `keys` has room for two integers a word. A word's key sorts by its score, and then by its place in `words`.
    """
    leaves, worths = stack_array(1, LEAVES)[0], stack_array(MOST_LEAVES, np.float32)
    others = stack_array(MOST_LEAVES, MOVE)
    number_leaves(settings.board, player.rack, leaves)
    guess_worths(settings, state.bag_size, leaves, worths)
    exchanges = list_exchanges(settings, state, leaves, others) - 1
    exchange_slots = min(exchanges, max(len(menu) // 8, 1, len(menu) - 1 - len(words)))
    length = _choose_words(leaves, worths, words, keys, menu[: min(len(words), len(menu) - 1 - exchange_slots)])
    length += _choose_exchanges(leaves, worths, others[:exchanges], menu[length : length + exchange_slots])
    menu[length] = others[exchanges]
    _describe_all(settings, state, leaves, worths, menu[: length + 1], rows)
    return length + 1, len(words) + exchanges + 1


@kernel
def describe_menu(settings: Record, arrays: Arrays, seat: int, menu: Array, rows: Array) -> None:
    """Fill in the rows of any moves of a seat in game 0. The first must be the best."""
    state, leaves, worths = arrays.states[0], stack_array(1, LEAVES)[0], stack_array(MOST_LEAVES, np.float32)
    number_leaves(settings.board, arrays.players[0, seat].rack, leaves)
    guess_worths(settings, state.bag_size, leaves, worths)
    _describe_all(settings, state, leaves, worths, menu, rows)


@helper
def _describe_all(settings: Record, state: Record, leaves: Record, worths: Array, menu: Array, rows: Array) -> None:
    values, top = stack_array(MOST_LEAVES, np.int64), max(int64(menu[0].score), 1)
    values[0] = 0
    for leave in range(1, leaves.whole + 1):
        values[leave] = values[leaves.parents[leave]] + settings.board.values[leaves.kinds[leave]]
    for slot in range(len(menu)):
        leave = leave_of(leaves, menu[slot])
        _describe(state, menu[slot], top, leaves, leave, rows[slot])
        _write(rows[slot], "leave_worth", worths[leave])
        _write(rows[slot], "value_left", values[leave])


@helper
def _choose_words(leaves: Record, worths: Array, words: Array, keys: Array, menu: Array) -> int:
    """Fill `menu`. Up to half goes to the best word of each of the best leaves, and the rest to the top scores."""
    best_of_leave, top = stack_array(MOST_LEAVES, np.int64), 0
    clear(best_of_leave)
    for place in range(len(words)):
        key, leave = int64(words[place].score) << _PLACE_BITS | _PLACES - place, uint64(leave_of(leaves, words[place]))
        keys[place], best_of_leave[leave], top = key, max(best_of_leave[leave], key), max(top, key)
    by_points, length = keys[len(words) :], (len(menu) + 1) // 2
    _sort_top(keys[: len(words)], len(menu), top, by_points)
    for slot in range(length):
        menu[slot] = words[_PLACES - (by_points[slot] & _PLACES)]
    values, order, count = stack_array(MOST_LEAVES, np.float32), stack_array(MOST_LEAVES, np.int64), int64(0)
    for leave in range(leaves.whole if length else 0):
        values[count], order[count] = (best_of_leave[leave] >> _PLACE_BITS) + worths[leave], best_of_leave[leave]
        count += (best_of_leave[leave] > 0) & (best_of_leave[leave] < by_points[length - 1])
    next_by_points = length
    for rank in range(min(count, len(menu) - length)):
        _bring_best_forward(values, order, rank, count)
        menu[length], length = words[_PLACES - (order[rank] & _PLACES)], length + 1
    while length < len(menu):  # the best word of every leave is on the menu by now
        key, next_by_points = by_points[next_by_points], next_by_points + 1
        menu[length] = words[_PLACES - (key & _PLACES)]
        length += key != best_of_leave[leave_of(leaves, menu[length])]
    return length


@helper
def _sort_top(keys: Array, count: int, top: int, ordered: Array) -> None:
    """Put at least the `count` highest keys in `ordered`, highest first, by a counting sort of those alone."""
    starts, shift = stack_array(_BUCKETS, np.int32), _PLACE_BITS
    while top >> shift >= _BUCKETS:
        shift += 1
    clear(starts)
    for place in range(len(keys)):
        starts[uint64(keys[place] >> shift)] += 1
    lowest, before = (top >> shift) + 1, 0
    while before < count:
        lowest -= 1
        starts[lowest], before = before, before + starts[lowest]
    for place in range(len(keys)):
        key, bucket = keys[place], keys[place] >> shift
        if bucket >= lowest:
            slot, starts[bucket] = int64(starts[bucket]), starts[bucket] + 1
            ordered[slot] = key
    for place in range(1, before if shift > _PLACE_BITS else 0):  # a bucket then holds several scores
        key, slot = ordered[place], place
        while slot and ordered[slot - 1] < key:
            ordered[slot], slot = ordered[slot - 1], slot - 1
        ordered[slot] = key


@helper
def _choose_exchanges(leaves: Record, worths: Array, exchanges: Array, menu: Array) -> int:
    """Fill `menu` with the best exchange of each number of tiles, and then with the next best, by their leaves."""
    values, order = stack_array(MOST_LEAVES, np.float32), stack_array(MOST_LEAVES, np.int64)
    best_of_size = stack_array(_COUNTS_OF_TILES, np.int64)
    for size in range(_COUNTS_OF_TILES):
        best_of_size[size] = -1
    for place in range(len(exchanges)):
        values[place], order[place] = worths[leave_of(leaves, exchanges[place])], place
        best = best_of_size[exchanges[place].count]
        if best < 0 or values[place] > values[best]:
            best_of_size[exchanges[place].count] = place
    for best in best_of_size:
        if best >= 0:
            values[best] += _FIRST_OF_ITS_SIZE
    for slot in range(len(menu)):
        _bring_best_forward(values, order, slot, len(exchanges))
        menu[slot] = exchanges[order[slot]]
    return len(menu)


@inlined
def _bring_best_forward(values: Array, items: Array, first: int, end: int) -> None:
    best, highest = first, values[first]
    for place in range(first + 1, end):
        best, highest = choose_bits(values[place] > highest, place, best), max(values[place], highest)
    values[first], values[best], items[first], items[best] = highest, values[first], items[best], items[first]


@inlined
def _describe(state: Record, move: Record, top: int, leaves: Record, leave: int, row: Array) -> None:
    placed = move.count * (move.length > 0)
    _write(row, "passes", move.count == 0)
    _write(row, "exchanges", move.count != placed)
    _write(row, "points", move.score)
    _write(row, "share_of_best", move.score / top)
    _write(row, "length", move.length)
    _write(row, "tiles", move.count)
    _write(row, "goes_out", (leave == 0) & (state.bag_size == 0))
    _write(row, "bag_after", min(max(state.bag_size - placed, 0), _LAST_DRAWS))
    _write(row, "vowels_left", leaves.vowels[leave])
    _write(row, "blanks_left", leaves.blanks[leave])
    _write(row, "row", uint64(move.square) // uint64(SIDE))
    _write(row, "column", uint64(move.square) % uint64(SIDE))
    _write(row, "down", move.down)
