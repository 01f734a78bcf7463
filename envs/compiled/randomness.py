"""Counter-based randomness: each draw is a hash of a seed and a counter, so a copied game draws the same."""

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import high_half
from wordzoo.envs.compiled.jit import helper, kernel

# The constants of SplitMix64.
_INCREMENT = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)


@helper
def _scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MULTIPLIER
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MULTIPLIER
    return bits ^ (bits >> np.uint64(31))


@helper
def mix(seed: int, counter: int) -> int:
    """Return 63 random bits."""
    stream = _scramble(np.uint64(seed) + _INCREMENT)
    return np.int64(_scramble(stream + np.uint64(counter) * _INCREMENT) >> np.uint64(1))  # type: ignore[return-value]


@helper
def random_below(bound: int, seed: int, counter: int) -> int:
    """Return a whole number from 0 up to, and not including, a bound below 2**31."""
    return (high_half(mix(seed, counter)) * bound) >> 31


@kernel
def mix_each(seeds: Array, counters: Array) -> Array:
    mixed = np.empty(len(seeds), np.int64)
    for row in range(len(seeds)):
        mixed[row] = mix(seeds[row], counters[row])
    return mixed


def mix_table(keys: Array, count: int) -> Array:
    """Return `(keys, count)`: each key mixed with each number below `count`."""
    return mix_each(keys.repeat(count), np.tile(np.arange(count), len(keys))).reshape(-1, count)
