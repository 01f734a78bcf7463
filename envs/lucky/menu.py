"""Which moves LUCKY's menu offers: the draw or every discard, and a spread of words."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import clear, count_bits, lowest_bit, new_array, prefetch, stack_array
from wordzoo.envs.compiled.jit import allocating, helper
from wordzoo.envs.compiled.randomness import random_below
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.new_words import (
    NOWHERE,
    WordSets,
    best_new_word,
    find_natural_words,
    first_in_all,
    move_at,
)
from wordzoo.envs.lucky.picking import find_moves
from wordzoo.envs.lucky.scoring import card_count
from wordzoo.envs.lucky.state import LENGTH_RANGES, Arrays
from wordzoo.envs.lucky.supply import SUPPLY

_SORTS = 6
_GROUPS = _SORTS * LENGTH_RANGES
_MEASURES = 4
_MOVES_AHEAD = 16  # the longer words lie far apart in memory


@allocating
def fill_menu(
    settings: Record, index: Index, arrays: Arrays, game: int, seat: int, sets: WordSets, menu: Array
) -> tuple[int, int]:
    """Fill in a seat's menu. Return its length, and the number of legal moves."""
    supply = stack_array(1, SUPPLY)[0]
    found = find_moves(settings, index, arrays, game, seat, int64(RAREST_TIER), supply, sets)
    room = len(menu) - len(found.others)
    extensions = min(len(found.extensions), max(room // 2, room - found.new_words))
    length = extensions + min(found.new_words, room - extensions)
    _choose_extensions(settings, index, arrays.words[game, seat], found.extensions, menu[:extensions])
    _choose_new_words(settings, index, supply, sets, found.end, menu[extensions:length])
    for place in range(len(found.others)):
        menu[length + place] = found.others[place]
    _sort_best_first(menu[: length + len(found.others)])
    return length + len(found.others), found.new_words + len(found.extensions) + len(found.others)


@helper
def _choose_new_words(settings: Record, index: Index, supply: Record, sets: WordSets, end: int, chosen: Array) -> None:
    """Choose the best word, then one of each length and sort in turn: with a bonus, with no wild, able to grow, any."""
    if not len(chosen):
        return
    best_new_word(settings, index, supply, sets, end, chosen)
    find_natural_words(index, supply, end, sets)
    starts, legal, grows = index.counts.length_starts, sets.legal, index.sets[0]
    count, open_groups, attempt = 1, (1 << _GROUPS) - 1, int64(0)
    while count < len(chosen):
        # The groups take turns, and those that have run out are passed over.
        turn = attempt % _GROUPS
        later = open_groups >> turn
        attempt += lowest_bit(later) if later else _GROUPS - turn + lowest_bit(open_groups)
        group, attempt = attempt % _GROUPS, attempt + 1
        sort, lengths = group // LENGTH_RANGES, group % LENGTH_RANGES
        first, last = starts[settings.shortest[lengths]], min(starts[settings.too_long[lengths]], end)
        cheap, special = (
            sets.natural if sort % 2 == 0 else legal,
            sets.bonus if sort < 2 else legal if sort < 4 else grows,
        )
        # Searching from a scattered place keeps a large hand's menu from being all words with one first letter.
        middle = first + random_below(max(last - first, int64(0)), attempt, attempt)
        position = first_in_all(legal, cheap, special, middle, last)
        if position == NOWHERE:
            position = first_in_all(legal, cheap, special, first, min(middle, last))
        if position == NOWHERE:
            open_groups ^= 1 << group
            continue
        legal[position >> 6] &= ~(1 << (position & 63))
        move_at(settings, index, supply, position, chosen[count])
        count += chosen[count].word != chosen[0].word


@allocating
def _choose_extensions(settings: Record, index: Index, words: Array, legal: Array, chosen: Array) -> None:
    """Choose in turn the extension with the most points, the best for its cards, the cheapest, and the best to grow."""
    size = len(chosen)
    if not size:
        return
    leaders, merits = new_array(_MEASURES * size, np.int64), new_array(_MEASURES * size, np.float64)  # a row a measure
    for place in range(len(legal)):
        move, old = legal[place], words[legal[place].target]
        prefetch(index.growth, legal[min(place + _MOVES_AHEAD, len(legal) - 1)].word)
        cards, wilds = card_count(move) - card_count(old), count_bits(move.wilds) - count_bits(old.wilds)
        points = move.score / settings.price_scale
        measures = (
            move.score * 100.0 - wilds - cards * 0.01,
            points - 20.0 * cards - 15 * wilds,
            points * 0.001 - cards - wilds,
            index.growth[move.word] - 3.0 * cards - 3 * wilds,
        )
        for measure in range(_MEASURES):
            row = measure * size
            if place < size or measures[measure] > merits[row + size - 1]:
                _rank(leaders[row:], merits[row:], min(place, size - 1), place, measures[measure])
    taken = new_array(len(legal), np.bool_)
    clear(taken)
    for slot in range(size):
        ranked, rank = leaders[slot % _MEASURES * size :], 0
        while taken[ranked[rank]]:
            rank += 1
        chosen[slot], taken[ranked[rank]] = legal[ranked[rank]], True


@helper
def _rank(leaders: Array, merits: Array, rank: int, place: int, merit: float) -> None:
    """Put a move into a ranking, at this rank or above."""
    while rank and merits[rank - 1] < merit:
        leaders[rank], merits[rank] = leaders[rank - 1], merits[rank - 1]
        rank -= 1
    leaders[rank], merits[rank] = place, merit


@helper
def _sort_best_first(moves: Array) -> None:
    held = stack_array(1, moves.dtype)
    for unsorted in range(1, len(moves)):
        held[0], place = moves[unsorted], unsorted
        while place and moves[place - 1].score < held[0].score:
            moves[place] = moves[place - 1]
            place -= 1
        moves[place] = held[0]
