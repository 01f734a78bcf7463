"""One turn of DreamOriginal as a game of its own. An item is a word with a score, and a mixture gives each item's
chance of being on a seat's list. That is all that matters to the others, since each item is split separately.
"""

import functools

import numpy as np

from wordzoo.envs.arrays import Array

_BISECTIONS = 48


def expected_share(chances: Array, players: int) -> Array:
    """Return what a seat keeps of an item that each of the others lists with this chance."""
    share: Array = np.mean([(1 - chances) ** others for others in range(players)], axis=0)
    return share


def best_response(words: Array, worths: Array, length: int) -> Array:
    """Return the items of the list that is worth most, best first."""
    order = np.argsort(-worths, kind="stable")
    return order[np.sort(np.unique(words[order], return_index=True)[1])[:length]]


def equilibrium(words: Array, scores: Array, players: int, length: int) -> Array:
    """Return the symmetric mixture against which no list gains."""
    return _solve(words.astype(np.int64).tobytes(), scores.astype(np.float64).tobytes(), players, length)


@functools.lru_cache(maxsize=1024)  # every seat asks again for each word of its list
def _solve(word_bytes: bytes, score_bytes: bytes, players: int, length: int) -> Array:
    """Every item in use pays one price, except those of a word that is always listed, which pay more."""
    words, scores = np.frombuffer(word_bytes, np.int64), np.frombuffer(score_bytes)
    chances, top = np.zeros(len(words)), best_response(words, scores, length)
    if players == 1 or not len(top):
        chances[top] = 1
        return chances
    least_price = scores[top[-1]] / players if len(top) == length else 0
    useful = np.flatnonzero(scores > least_price)
    scores, groups = scores[useful], np.unique(words[useful], return_inverse=True)[1]
    tabled = np.linspace(1, 0, 2049)
    shares = expected_share(tabled, players)

    def demand(prices: Array | float) -> Array:
        wanted: Array = np.interp(prices / scores, shares, tabled)
        return wanted

    low, high = np.zeros(groups.max(initial=0) + 1), np.full(groups.max(initial=0) + 1, scores.max(initial=0))
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        crowded = np.bincount(groups, demand(middle[groups]), len(low)) > 1
        low, high = np.where(crowded, middle, low), np.where(crowded, high, middle)
    floors, cheap, dear = high[groups], 0.0, scores.max(initial=0)
    for _ in range(_BISECTIONS):
        price = (cheap + dear) / 2
        cheap, dear = (price, dear) if demand(np.maximum(price, floors)).sum() > length else (cheap, price)
    chances[useful] = demand(np.maximum(dear, floors))
    return chances
