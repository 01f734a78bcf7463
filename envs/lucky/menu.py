"""Which moves LUCKY's menu offers: the draw or every discard, and a spread of words."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits, prefetch, stack_array
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.compiled.randomness import random_below
from wordzoo.envs.core.records import Menu
from wordzoo.envs.letters import LONGEST_WORD
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.menu_rows import describe_moves
from wordzoo.envs.lucky.new_words import (
    NOWHERE,
    WordSets,
    best_new_word,
    find_natural_words,
    first_in_all,
    move_at,
    new_word_sets,
)
from wordzoo.envs.lucky.picking import Table, survey
from wordzoo.envs.lucky.scoring import card_count
from wordzoo.envs.lucky.supply import SUPPLY

# Nine cards earn the top price, and three the cheapest take. The last stands for all longer words too.
_LENGTHS = (9, 3, 8, 7, 4, 5, 6, 10)
_SORTS = 6
_MEASURES = 4
_MOVES_AHEAD = 16  # the longer words lie far apart in memory


@kernel
def fill_menu(
    start: int, stop: int, rules: Record, index: Index, table: Table, games: Array, seats: Array, menu: Menu
) -> None:
    supply, sets = stack_array(1, SUPPLY)[0], new_word_sets(index)
    for row in range(start, stop):
        game, seat = games[row], seats[row]
        if not table.players[game, seat].to_act:
            continue
        found = survey(rules, index, table, game, seat, int64(RAREST_TIER), supply, sets)
        moves, room = menu.moves[game, seat], menu.mask.shape[1] - len(found.others)
        extensions = min(len(found.extensions), max(room // 2, room - found.new_words))
        count = extensions + min(found.new_words, room - extensions)
        _choose_extensions(index, table.words[game, seat], found.extensions, moves[:extensions])
        _choose_new_words(rules, index, supply, sets, found.end, moves[extensions:count])
        _sort_best_first(moves[:count])
        for place in range(len(found.others)):
            moves[count], count = found.others[place], count + 1
        for slot in range(count):
            menu.mask[row, slot] = 1
        menu.totals[row] = found.new_words + len(found.extensions) + len(found.others)
        describe_moves(rules, index, table, game, seat, moves[:count], menu.features[row])


@helper
def _choose_new_words(rules: Record, index: Index, supply: Record, sets: WordSets, end: int, chosen: Array) -> None:
    """The best, then in turn from each length and each sort: with a bonus, with no wild, able to grow, or any."""
    if not len(chosen):
        return
    best_new_word(rules, index, supply, sets, end, chosen)
    find_natural_words(index, supply, end, sets)
    starts, legal, grows = index.counts.length_starts, sets.legal, index.sets[0]
    count, exhausted, attempt = 1, 0, 0
    while count < len(chosen):
        group, attempt = attempt % (_SORTS * len(_LENGTHS)), attempt + 1
        if (exhausted >> group) & 1:
            continue
        sort, length = group // len(_LENGTHS), _LENGTHS[group % len(_LENGTHS)]
        first, last = starts[length], min(starts[LONGEST_WORD + 1 if length == _LENGTHS[-1] else length + 1], end)
        cheap, special = sets.natural if sort % 2 == 0 else legal, sets.bonus if sort < 2 else legal
        # Searching from a scattered place keeps a large hand's menu from being all words that start with A.
        middle = first + random_below(max(last - first, 0), attempt, attempt)
        position = _first_of_sort(legal, cheap, special, grows, sort >= 4, middle, last)
        if position == NOWHERE:
            position = _first_of_sort(legal, cheap, special, grows, sort >= 4, first, min(middle, last))
        if position == NOWHERE:
            exhausted |= 1 << group
            continue
        legal[position >> 6] &= ~(1 << (position & 63))
        move_at(rules, index, supply, position, chosen[count])
        count += chosen[count].word != chosen[0].word


@helper
def _first_of_sort(
    legal: Array, cheap: Array, special: Array, grows: Array, growing: bool, start: int, end: int
) -> int:
    return first_in_all(legal, cheap, grows, start, end) if growing else first_in_all(legal, cheap, special, start, end)


@kernel
def _choose_extensions(index: Index, words: Array, legal: Array, chosen: Array) -> None:
    """In turn the most points, the best for its cards, the cheapest, and the likeliest to grow."""
    leaders, merits = np.empty((_MEASURES, len(chosen)), np.int64), np.empty((_MEASURES, len(chosen)))
    for place in range(len(legal) if len(chosen) else 0):
        move, old = legal[place], words[legal[place].target]
        prefetch(index.growth, legal[min(place + _MOVES_AHEAD, len(legal) - 1)].word)
        cards, wilds = card_count(move) - card_count(old), count_bits(move.wilds) - count_bits(old.wilds)
        measures = (
            move.score * 100.0 - wilds - cards * 0.01,
            move.score - 20.0 * cards - 15 * wilds,
            move.score * 0.001 - cards - wilds,
            index.growth[move.word] - 3.0 * cards - 3 * wilds,
        )
        for measure in range(_MEASURES):
            if place < len(chosen) or measures[measure] > merits[measure, -1]:
                _rank(leaders[measure], merits[measure], min(place, len(chosen) - 1), place, measures[measure])
    taken = np.zeros(len(legal), np.bool_)
    for slot in range(len(chosen)):
        ranked, rank = leaders[slot % _MEASURES], 0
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
