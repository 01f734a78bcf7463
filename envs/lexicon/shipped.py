"""The words and tiers of the lists that ship with the package."""

import functools
import gzip
import hashlib
from pathlib import Path

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon import store
from wordzoo.envs.lexicon.alphabet import ENGLISH
from wordzoo.envs.lexicon.tiers import EVERYDAY_TIER, RAREST_TIER, min_vocabulary

_FILE = Path(__file__).parent / "data" / "standard.txt.gz"


@functools.cache
def shipped_list(name: str) -> tuple[Array, Array]:
    """Return the sorted spellings and the tiers of `standard` or `everyday`."""
    packed = _FILE.read_bytes()

    def unpack() -> tuple[Array, Array]:
        fields = gzip.decompress(packed).decode().split()
        words, tiers = ENGLISH.spell_all(fields[::2]), np.array(list(map(int, fields[1::2])), np.int8)
        kept = min_vocabulary(words, tiers) <= (EVERYDAY_TIER if name == "everyday" else RAREST_TIER)
        return words[kept], tiers[kept]

    words, tiers = store.cached(hashlib.sha256(packed).hexdigest()[:32], name, unpack)
    return words, tiers


def standard_tiers(spellings: Array, otherwise: int = RAREST_TIER) -> Array:
    """Return each spelling's tier in `standard`, or `otherwise` if it is not there."""
    words, tiers = shipped_list("standard")
    places = np.minimum(words.searchsorted(spellings), len(words) - 1)
    return np.where(words[places] == spellings, tiers[places], otherwise).astype(np.int8)
