"""A seat's legal moves: all of them, or one for a scripted policy."""

from typing import NamedTuple

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import (
    borrowed,
    count_bits,
    lowest_bit,
    new_array,
    stack_array,
    without_lowest_bit,
)
from wordzoo.envs.compiled.jit import allocating, helper, kernel
from wordzoo.envs.lexicon.alphabet import MOST_LETTERS
from wordzoo.envs.lucky.extensions import list_extensions
from wordzoo.envs.lucky.fitting import blank_move
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.new_words import WordSets, best_new_word, find_words, move_at, new_word_sets, outranks
from wordzoo.envs.lucky.state import DISCARD, DRAW, EXTEND, LAY, MOVE, TAKE, Arrays
from wordzoo.envs.lucky.supply import SUPPLY, gather, is_wild


class FoundMoves(NamedTuple):
    """A seat's moves, with its new words left in their sets."""

    end: int
    """The position before which the sets hold."""
    new_words: int
    extensions: Array
    others: Array
    """The draw, or the discards."""


@allocating
def find_moves(
    settings: Record,
    index: Index,
    arrays: Arrays,
    game: int,
    seat: int,
    vocabulary: int,
    supply: Record,
    sets: WordSets,
) -> FoundMoves:
    """Find a seat's moves. This leaves its new words in `sets`, and the cards for them in `supply`."""
    state, player = arrays.states[game], arrays.players[game, seat]
    gather(settings, state, player, int64(EXTEND), vocabulary, supply)
    extensions = list_extensions(settings, index, supply, arrays.words[game, seat, : player.word_count * state.drawn])
    gather(settings, state, player, int64(LAY if state.drawn else TAKE), vocabulary, supply)
    end, new_words = find_words(settings, index, supply, sets)
    others, count = new_array(MOST_LETTERS, MOVE), 0
    for card in range(MOST_LETTERS if state.drawn else 1):
        blank_move(others[count], int64(DISCARD if state.drawn else DRAW), int64(0), int64(0))
        others[count].card = card
        count += player.hand[card] > 0 or not state.drawn
    return FoundMoves(end, new_words, extensions, others[:count])


@kernel
def list_moves(settings: Record, index: Index, arrays: Arrays, game: int, seat: int, vocabulary: int) -> Array:
    supply, sets = stack_array(1, SUPPLY)[0], new_word_sets(index)
    found = find_moves(settings, index, arrays, game, seat, vocabulary, supply, sets)
    moves, count = np.empty(found.new_words + len(found.extensions) + len(found.others), MOVE), 0
    for block in range((found.end + 63) // 64):
        members = sets.legal[block]
        while members:
            move_at(settings, index, supply, block * 64 + lowest_bit(members), moves[count])
            members, count = without_lowest_bit(members), count + 1
    for listed in (found.extensions, found.others):
        for place in range(len(listed)):
            moves[count], count = listed[place], count + 1
    return moves


@kernel
def pick_moves(
    start: int,
    stop: int,
    settings: Record,
    index: Index,
    arrays: Arrays,
    games: Array,
    seats: Array,
    vocabulary: int,
    draws: Array,
    best: bool,
    picked: Array,
) -> None:
    index, arrays = borrowed((index, arrays))
    supply, sets = stack_array(1, SUPPLY)[0], new_word_sets(index)
    for row in range(start, stop):
        found = find_moves(settings, index, arrays, games[row], seats[row], vocabulary, supply, sets)
        if best:
            pick_best(settings, index, arrays.players[games[row], seats[row]], supply, sets, found, picked[row:])
        else:
            _pick_at_random(settings, index, supply, sets, found, draws[row], picked[row:])


@helper
def pick_best(
    settings: Record, index: Index, player: Record, supply: Record, sets: WordSets, found: FoundMoves, picked: Array
) -> None:
    """With no word to lay, it discards what it has most of, and a wild last."""
    choice, most = 0, 0
    for place in range(len(found.others)):
        card = found.others[place].card
        spare = 1 if is_wild(settings, int64(card)) else 1 + player.hand[card]
        if spare >= most:
            choice, most = place, spare
    picked[0] = found.others[choice]
    if found.new_words:
        best_new_word(settings, index, supply, sets, found.end, picked)
    for place in range(len(found.extensions)):
        extension = found.extensions[place]  # it loses points if the longer word has a lower price
        if extension.score >= 0 and (picked[0].kind == DISCARD or outranks(extension, picked[0])):
            picked[0] = extension


@helper
def _pick_at_random(
    settings: Record, index: Index, supply: Record, sets: WordSets, found: FoundMoves, draw: int, picked: Array
) -> None:
    choice = draw % (found.new_words + len(found.extensions) + len(found.others))
    for listed in (found.extensions, found.others):
        if choice < len(listed):
            picked[0] = listed[choice]
            return
        choice -= len(listed)
    block = 0
    while choice >= count_bits(sets.legal[block]):
        choice, block = choice - count_bits(sets.legal[block]), block + 1
    members = sets.legal[block]
    for _ in range(choice):
        members = without_lowest_bit(members)
    move_at(settings, index, supply, block * 64 + lowest_bit(members), picked[0])
