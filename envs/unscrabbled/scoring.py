"""What a word earns."""

from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import choose_bits, count_bits, lowest_bit, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined, kernel
from wordzoo.envs.unscrabbled.marks import DOUBLE_LETTER, DOUBLE_WORD, EXTRA_TURN

MOST_POINTS = 10**15
"""The options keep a plain word below this. Marks could double it past any integer, so they stop here."""


@inlined
def word_score(settings: Record, total_value: int, length: int, same_ends: bool) -> int:
    """Return a word's score before any `double_word` marks."""
    base = settings.bases[uint64(length)]
    rounded = uint64(2 * total_value * base + length) // uint64(2 * length)  # unsigned is quicker
    return int64(rounded) * choose_bits(same_ends, settings.same_ends, int64(1))  # type: ignore[no-any-return]


@inlined
def doubled(score: int, times: int) -> int:
    return MOST_POINTS if score > MOST_POINTS >> times else score << times


@inlined
def tile_value(settings: Record, grid: Array, marks: Array, cell: int) -> int:
    return settings.values[grid[cell]] << ((marks[DOUBLE_LETTER] >> cell) & 1)  # type: ignore[no-any-return]


@helper
def value_of_tiles(settings: Record, grid: Array, marks: Array, tiles: int) -> int:
    total = 0
    while tiles:
        total, tiles = total + tile_value(settings, grid, marks, lowest_bit(tiles)), without_lowest_bit(tiles)
    return total


@kernel
def score_tiles(settings: Record, grid: Array, marks: Array, tiles: int, same_ends: bool) -> int:
    total = value_of_tiles(settings, grid, marks, tiles)
    return doubled(word_score(settings, total, count_bits(tiles), same_ends), count_bits(tiles & marks[DOUBLE_WORD]))


@inlined
def turns_gained(settings: Record, marks: Array, move: Record) -> int:
    extra = count_bits(move.tiles & marks[EXTRA_TURN])
    if move.length < settings.long_word:
        return extra - 1
    return extra + (move.length - settings.long_word + 1 if settings.scaled_bonus else 0)
