"""What a word earns."""

from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import inlined, kernel

LONG_WORD = 5


@inlined
def base_points(length: int) -> int:
    return (1 if length < 4 else 2) << length


@inlined
def word_score(total_value: int, length: int, same_ends: bool) -> int:
    rounded = uint64(2 * total_value * base_points(length) + length) // uint64(2 * length)  # unsigned is quicker
    return int64(rounded) << same_ends  # type: ignore[no-any-return]


@inlined
def turns_gained(settings: Record, length: int) -> int:
    if length < LONG_WORD:
        return -1
    return length - (LONG_WORD - 1) if settings.scaled_bonus else 0


@kernel
def score_letters(values: Array, letters: Array) -> int:
    total = 0
    for letter in letters:
        total += values[letter]
    return word_score(total, len(letters), letters[0] == letters[-1])
