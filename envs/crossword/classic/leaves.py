"""A leave is what a move keeps of the rack. A rack has at most 128 different ones, so each gets a number.

The number has a digit for each kind of tile on the rack, which counts the copies that are kept. So 0 keeps nothing, the
last number keeps all, and playing a tile takes that tile's `step` off the number. Any value of leaves is then a table.
"""

import functools

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.crossword.board.layout import tile_of
from wordzoo.envs.crossword.board.racks import SLOT_SETS, TILE_KINDS
from wordzoo.envs.crossword.board.records import BLANK, KINDS, RACK_SIZE, TILE_WIDTH
from wordzoo.envs.lexicon.lexicon import Lexicon

MOST_LEAVES = SLOT_SETS
LEAVES = record_type(
    ("whole", "i8"),  # the number of the whole rack, which is the last
    ("steps", "i8", TILE_KINDS),  # by tile
    # The rest are by leave. Each leave but 0 is its `parent` and one more tile, the `copies`-th of its `kind`.
    ("tiles", "i8", MOST_LEAVES),  # packed as in a move
    ("sizes", "u1", MOST_LEAVES),
    ("vowels", "u1", MOST_LEAVES),
    ("blanks", "u1", MOST_LEAVES),
    ("parents", "u1", MOST_LEAVES),
    ("kinds", "u1", MOST_LEAVES),
    ("copies", "u1", MOST_LEAVES),
)

# The rule of thumb, in points.
_BLANK_WORTH, _WORTH_OF_USE, _WORTH_OF_VALUE = 26.0, 6.0, 0.45
_COST_OF_A_COPY, _COST_OF_IMBALANCE, _BEST_VOWEL_SHARE = 3.5, 2.5, 0.4
_SCARCEST, _COMMONEST = 0.1, 3.0


@helper
def number_leaves(settings: Record, rack: Array, leaves: Record) -> None:
    """Fill in a `LEAVES` record. `settings` are the board's."""
    count = 1
    leaves.tiles[0] = leaves.sizes[0] = leaves.vowels[0] = leaves.blanks[0] = 0
    for kind in range(KINDS):
        leaves.steps[kind] = step = count
        for copies in range(1, rack[kind] + 1):
            for leave in range(count, count + step):
                parent = uint64(leave - step)
                leaves.tiles[leave] = leaves.tiles[parent] | kind << TILE_WIDTH * int64(leaves.sizes[parent])
                leaves.sizes[leave] = leaves.sizes[parent] + 1
                leaves.vowels[leave] = leaves.vowels[parent] + ((settings.vowels >> kind) & 1)
                leaves.blanks[leave] = leaves.blanks[parent] + (kind == BLANK)
                leaves.parents[leave], leaves.kinds[leave], leaves.copies[leave] = parent, kind, copies
            count += step
    for tile in range(KINDS, TILE_KINDS):
        leaves.steps[tile] = leaves.steps[BLANK]
    leaves.whole = count - 1


@inlined
def leave_of(leaves: Record, move: Record) -> int:
    leave = leaves.whole + (RACK_SIZE - move.count) * leaves.steps[0]  # a place with no tile reads as tile 0
    for place in range(RACK_SIZE):
        leave -= leaves.steps[uint64(tile_of(move, place))]
    return leave  # type: ignore[no-any-return]


@inlined
def write_exchange(leaves: Record, leave: int, move: Record) -> None:
    """Make `move` the exchange that keeps this leave, or the pass if the leave is the whole rack."""
    given = leaves.whole - leave
    move.tiles, move.count = leaves.tiles[given], leaves.sizes[given]
    move.score = move.word = move.square = move.before = move.length = 0
    move.down = move.repeats_score = move.repeats_word = False


@helper
def guess_worths(settings: Record, bag_size: int, leaves: Record, worths: Array) -> None:
    """Fill in each leave's worth by the menu's rule of thumb. Tiles are a burden once the bag is empty."""
    worths[0] = 0
    for leave in range(1, leaves.whole + 1):
        kind, earlier_copies = leaves.kinds[leave], int64(leaves.copies[leave]) - 1
        worth = settings.tile_worths[kind] - _COST_OF_A_COPY * earlier_copies
        worths[leave] = worths[leaves.parents[leave]] + (worth if bag_size else -2 * settings.board.values[kind] - 1)
    for leave in range(leaves.whole + 1 if bag_size else 0):
        letters = int64(leaves.sizes[leave]) - int64(leaves.blanks[leave])
        surplus = leaves.vowels[leave] - _BEST_VOWEL_SHARE * letters
        worths[leave] -= _COST_OF_IMBALANCE * surplus * surplus


def tile_worths(lexicon: Lexicon, tiles: Array, values: Array) -> Array:
    """A letter is worth keeping if long words use it more often than the bag supplies it, or if it scores well."""
    supply = (tiles[:BLANK] + 1e-9) / (tiles[:BLANK].sum() + 1e-9)
    use = np.log(np.clip(_shares_in_long_words(lexicon) / supply, _SCARCEST, _COMMONEST))
    # Rounding keeps the menu the same on machines whose logarithms differ in the last bit.
    return np.append(_WORTH_OF_USE * use + _WORTH_OF_VALUE * (values[:BLANK] - 1), _BLANK_WORTH).round(2)


@functools.lru_cache(maxsize=8)
def _shares_in_long_words(lexicon: Lexicon) -> Array:
    spellings = lexicon.spellings
    long_words = spellings[(spellings[:, RACK_SIZE - 1] != 0) & (spellings[:, RACK_SIZE + 1] == 0)]
    counts = np.bincount(long_words.ravel(), minlength=KINDS)[1:KINDS] + 1
    shares: Array = counts / counts.sum()
    return shares
