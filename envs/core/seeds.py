"""Which seed each episode gets."""

import functools
import secrets

import numpy as np

from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.compiled.randomness import mix_each
from wordzoo.envs.errors import InputError, quoted

SEED_LIMIT = 2**64
EVALUATION_SEED_LIMIT = 2**32
"""Seeds below this are for evaluation and daily boards. No derived seed is among them."""

_DERIVED = 1 << 62


def checked_seed(seed: object, limit: int = SEED_LIMIT) -> int:
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or not 0 <= int(seed) < limit:
        raise InputError(f"A seed must be a whole number from 0 to {limit - 1:,}, not {quoted(seed)}.")
    return int(seed)


def seed_array(seeds: Array | list[int]) -> Array:
    """Seeds as kernels hold them: the same 64 bits, signed."""
    if isinstance(seeds, np.ndarray) and seeds.dtype.kind in "iu" and seeds.ndim == 1:
        return seeds.astype(np.int64)
    return np.array([checked_seed(seed) for seed in seeds], np.uint64).view(np.int64)


def derived_seeds(seeds: Array, counters: Array) -> Array:
    return mix_each(seeds, counters) | _DERIVED


def training_seed(seed: int, step: int = 0) -> int:
    """Return the first seed of a run's round. Its slots count up from it, and stay clear of evaluation seeds."""
    return int(derived_seeds(seed_array([seed]), indices(-1 - step))[0])


class EpisodeSeeds:
    """Slot `i` starts with `seed + i`. Its later episodes hash that with their number.

    Without a seed, entropy is drawn at the first use and no sooner, so that copies of a new env deal different games.
    """

    def __init__(self, slots: int) -> None:
        self._slots = np.arange(slots)
        self._episodes = np.zeros(slots, np.int64)

    @functools.cached_property
    def _first(self) -> Array:
        return (secrets.randbits(62) | _DERIVED) + self._slots

    def restart(self, seed: int | list[int | None], slots: Array | slice = slice(None)) -> None:
        """Start these slots again, from one seed or from a list for all. A slot whose seed is None carries on."""
        every = self._slots
        if not isinstance(seed, list | tuple):
            self._first[slots], self._episodes[slots] = seed_array([seed]) + every[slots], 0
            return
        if len(seed) != len(every):
            raise InputError(f"There are {len(seed)} seeds for {len(every)} games.")
        given = {slot: first for slot in every[slots].tolist() if (first := seed[slot]) is not None}
        self._first[list(given)], self._episodes[list(given)] = seed_array(list(given.values())), 0

    def take(self, slots: Array) -> Array:
        """Return the seed of each of these slots' next episode."""
        first, episodes = self._first[slots], self._episodes[slots]
        self._episodes[slots] = episodes + 1
        return np.where(episodes == 0, first, derived_seeds(first, episodes)) if np.count_nonzero(episodes) else first
