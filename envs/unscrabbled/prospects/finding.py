"""Which words are a position's prospects.

How far a word may be from the grid depends on how long the player will wait. So words are ranked for three horizons,
which take turns to pick, and the player is left to choose between a sure word and a great one.
"""

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.byte_grids import UNREACHABLE
from wordzoo.envs.compiled.intrinsics import clear, new_array, stack_array
from wordzoo.envs.compiled.jit import allocating, helper, inlined
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.unscrabbled.prospects.reach import Clears
from wordzoo.envs.unscrabbled.prospects.records import DEAREST, PROSPECT, TILE_PRICE, Knowledge
from wordzoo.envs.unscrabbled.prospects.tracing import GUESS_UNIT, GUESSES, guess_letters, guess_word, trace_paths

HORIZONS = 3
_WORDS_AHEAD = np.array([[20, 40, 8], [3, 6, 2]])
"""The second row is for the duel, where a prospect seldom lasts, and for flat tables, where none repays a wait."""
_WORDS_OF_A_LENGTH = 4000
"""In a large lexicon, only those that score most are tried."""
_LENGTHS = LONGEST_WORD + 1
_SPARE_WORDS = 8
_GUESS_SHORTFALL = 1.3
"""About how much dearer a word turns out than its guess."""
_RANKED = record_type(("promise", "f8"), ("place", "i8"))


def _doubts() -> Array:
    """Return by words left and price how much of a prospect's log points a horizon writes off."""
    words, tiles = np.arange(_WORDS_AHEAD.max() + 1)[:, None], np.arange(DEAREST + 1) / TILE_PRICE
    spare = (0.55 * np.maximum(words - 1, 0) - tiles + 0.5) / (0.37 + 0.16 * tiles)
    doubts: Array = (0.09 * tiles + np.logaddexp(0, -spare)).round(4).astype(np.float32)
    return doubts


_DOUBTS = _doubts()


@inlined
def doubt(settings: Record, horizon: int, words_left: int, price: int) -> float:
    words = min(words_left, _WORDS_AHEAD[int64(not settings.builds_giants), horizon])
    return float(_DOUBTS[uint64(words), uint64(min(price, DEAREST))])


@allocating
def find_prospects(known: Knowledge, board: Record, seat: Record, clears: Clears, wanted: int) -> Array:
    """Return up to `wanted` prospects, in the order of their unmarked scores, which gives no advice."""
    guesses, kept = stack_array(1, GUESSES)[0], wanted + min(wanted, _SPARE_WORDS)
    ranked, found, count = new_array(HORIZONS * kept, _RANKED), new_array(HORIZONS * kept, PROSPECT), 0
    guess_letters(known.letters, known.setup.settings[0].size, board, guesses)
    _rank_words(known, seat, guesses, ranked, kept)
    place = _next_place(ranked, int64(-1))
    while place < len(known.words.ids):
        _trace(known, board, guesses, clears, place, found[count])
        count, place = count + (found[count].paths > 0), _next_place(ranked, place)
    chosen = new_array(count, np.bool_)
    likeliest: Array = found[: _keep_likeliest(known.setup.settings[0], seat.words_left, found[:count], wanted, chosen)]
    return likeliest


@helper
def _rank_words(known: Knowledge, seat: Record, guesses: Record, ranked: Array, kept: int) -> None:
    """Fill `ranked` with each horizon's `kept` best words by their guesses, best first."""
    words, settings = known.words, known.setup.settings[0]
    tried, limits = stack_array(_LENGTHS, np.int64), stack_array(HORIZONS, np.int64)
    clear(tried)
    for place in range(len(ranked)):
        ranked[place].promise, ranked[place].place, limits[place // kept] = -np.inf, len(words.ids), UNREACHABLE
    limit, limited_for = 0, np.inf
    for place in range(len(words.ids)):
        length, points = uint64(words.lengths[place]), words.log_points[place]
        if tried[length] == _WORDS_OF_A_LENGTH or (
            seat.vocabulary < RAREST_TIER and known.setup.min_vocabulary[words.ids[place]] > seat.vocabulary
        ):
            continue
        tried[length] += 1
        if points != limited_for:  # many words in a row score the same
            limit, limited_for = _lower_limits(settings, seat, points, ranked, kept, limits), points
        if limit < 0:
            return
        guess = guess_word(guesses, words.letters[place], int64(length), limit)
        if guess > limit:
            continue
        limited_for = np.inf
        for horizon in range(HORIZONS):
            if guess <= limits[horizon]:
                promise = points - _guessed_doubt(settings, horizon, seat, guess)
                _insert(ranked[horizon * kept : (horizon + 1) * kept], promise, place)


@helper
def _lower_limits(settings: Record, seat: Record, points: float, ranked: Array, kept: int, limits: Array) -> int:
    """Set the dearest guess with which each horizon would still take a word of these points, and return the highest."""
    highest = -1
    for horizon in range(HORIZONS):  # points only fall and bars only rise, so a limit never has to grow again
        bar = ranked[horizon * kept + kept - 1].promise
        while limits[horizon] >= 0 and points - _guessed_doubt(settings, horizon, seat, limits[horizon]) <= bar:
            limits[horizon] -= 1
        highest = max(highest, limits[horizon])
    return highest


@inlined
def _guessed_doubt(settings: Record, horizon: int, seat: Record, guess: int) -> float:
    return doubt(settings, horizon, seat.words_left, int64(guess * GUESS_UNIT * _GUESS_SHORTFALL))


@helper
def _insert(ranked: Array, promise: float, place: int) -> None:
    rank = len(ranked) - 1
    while rank and ranked[rank - 1].promise < promise:
        ranked[rank], rank = ranked[rank - 1], rank - 1
    ranked[rank].promise, ranked[rank].place = promise, place


@helper
def _next_place(ranked: Array, after: int) -> int:
    place = 2**62
    for rank in range(len(ranked)):
        place = min(place, ranked[rank].place) if ranked[rank].place > after else place
    return place


@helper
def _trace(known: Knowledge, board: Record, guesses: Record, clears: Clears, place: int, prospect: Record) -> None:
    words = known.words
    prospect.word, prospect.length, prospect.log_points = (
        words.ids[place],
        words.lengths[place],
        words.log_points[place],
    )
    spelling = words.letters[place]
    prospect.value, prospect.same_ends = 0, spelling[0] == spelling[prospect.length - 1]
    for letter in spelling[: prospect.length]:
        prospect.value += known.setup.settings[0].values[letter]
    trace_paths(known, board, clears, guesses, spelling, prospect)


@helper
def _keep_likeliest(settings: Record, words_left: int, found: Array, wanted: int, chosen: Array) -> int:
    """Move the horizons' picks to the front, in their old order, and return how many there are."""
    clear(chosen)
    for pick in range(min(wanted, len(found))):
        best, most = 0, -np.inf
        for place in range(len(found)):
            promise = found[place].log_points - doubt(settings, pick % HORIZONS, words_left, found[place].price)
            if not chosen[place] and promise > most:
                best, most = place, promise
        chosen[best] = True
    count = 0
    for place in range(len(found)):
        found[count] = found[place]
        count += chosen[place]
    return count
