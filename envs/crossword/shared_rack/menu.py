"""The shared-rack menu: the best moves, a spread of others, and the pass. DreamOriginal has a row a word and score."""

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import clear, stack_array
from wordzoo.envs.compiled.jit import helper, inlined, kernel
from wordzoo.envs.crossword.board.layout import tile_of
from wordzoo.envs.crossword.board.records import BLANK, BLANK_FLAG, RACK_SIZE, SIDE, TILE_BITS
from wordzoo.envs.crossword.shared_rack.features import DREAM_MENU
from wordzoo.envs.crossword.shared_rack.picking import TurnArrays, has_listed, knows
from wordzoo.envs.crossword.shared_rack.pool import moves_of, top_score
from wordzoo.envs.lexicon.tiers import RAREST_TIER

_LOG_RANKS = np.log2(np.arange(1, 1025))
_TILES = TILE_BITS + 1
_FILTER_SIZE = 1024
# A tile's traits are one integer, so that a move's are one sum: its value in the low half, then vowels, then blanks.
_VOWELS_SHIFT, _BLANKS_SHIFT = 32, 40
_write = DREAM_MENU.writer()


@helper
def fill_menu(
    settings: Record, turn: TurnArrays, game: int, seat: int, scratch: Array, menu: Array, rows: Array
) -> tuple[int, int]:
    """Fill in a seat's menu and its rows. Return its length, and the number of legal moves.

    `scratch` has room for two integers for each move of the turn.
    """
    (first, end), slots = moves_of(turn.pool, game), len(menu) - 1
    all_are_candidates = settings.top_takes_all and turn.players[game, seat].vocabulary >= RAREST_TIER
    legal, count = (end - first, end - first) if all_are_candidates else _find_candidates(turn, game, seat, scratch)
    traits, top = stack_array(_TILES, np.int64), max(top_score(turn.pool, game), int64(1))
    rack_traits = _find_traits(settings.board, turn.states[game].rack, traits)
    length, best_slots = min(count, slots), slots - slots // 5
    for slot in range(length):
        choice = slot
        if slot >= best_slots and count > slots:
            choice = best_slots - 1 + (slot + 1 - best_slots) * (count - best_slots) // (slots - best_slots)
        place, rank = (choice, choice) if all_are_candidates else (scratch[2 * choice], scratch[2 * choice + 1])
        move = turn.pool.moves[uint64(end - 1 - place)]
        menu[slot] = move
        _describe(move, top, rank, traits, rack_traits, rows[slot])
        _describe_word(settings, turn, move, rows[slot])
    clear(menu[length : length + 1])  # a move of no tiles is the pass
    _write(rows[length], "passes", 1)
    return length + 1, legal + 1


@kernel
def describe_menu(settings: Record, turn: TurnArrays, moves: Array, rows: Array) -> None:
    """Fill in the rows of any legal moves in game 0."""
    (first, end), traits = moves_of(turn.pool, int64(0)), stack_array(_TILES, np.int64)
    rack_traits, rank = _find_traits(settings.board, turn.states[0].rack, traits), int64(0)
    top = max(top_score(turn.pool, int64(0)), int64(1))
    for place in range(end - 1, first - 1, -1):
        move = turn.pool.moves[place]
        for row in range(len(moves)):
            if (moves[row].tiles, moves[row].count, moves[row].square, moves[row].down) == (
                move.tiles, move.count, move.square, move.down
            ):  # fmt: skip
                _describe(move, top, rank, traits, rack_traits, rows[row])
                _describe_word(settings, turn, move, rows[row])
        rank += not move.repeats_score
    for row in range(len(moves)):
        _write(rows[row], "passes", not moves[row].count)


@inlined
def _describe_word(settings: Record, turn: TurnArrays, move: Record, row: Array) -> None:
    if not settings.top_takes_all:
        _write(row, "lower_placement", move.repeats_word)
        _write(row, "tier", turn.min_vocabulary[uint64(move.word)])


@helper
def _find_candidates(turn: TurnArrays, game: int, seat: int, found: Array) -> tuple[int, int]:
    """Return how many moves the seat has, and how many of them repeat no other's word and score.

    `found` gets two numbers for each of those, best first: its place from the top of the turn's list, and its rank.
    """
    player, (first, end) = turn.players[game, seat], moves_of(turn.pool, game)
    vocabulary, may_be_listed = int64(player.vocabulary), stack_array(_FILTER_SIZE, np.bool_)
    clear(may_be_listed)  # it spares nearly every move a look through the seat's list
    for place in range(player.listed):
        may_be_listed[turn.lists[game, seat, place].word & (_FILTER_SIZE - 1)] = True
    legal = count = rank = 0
    for place in range(end - first):
        move = turn.pool.moves[uint64(end - 1 - place)]
        allowed, distinct = knows(turn, game, vocabulary, move), not move.repeats_score
        if may_be_listed[move.word & (_FILTER_SIZE - 1)]:
            allowed &= not has_listed(turn, game, seat, move)
        found[uint64(2 * count)], found[uint64(2 * count + 1)] = place, rank
        legal, count, rank = legal + allowed, count + (allowed & distinct), rank + distinct
    return legal, count


@helper
def _find_traits(settings: Record, rack: Array, traits: Array) -> int:
    """Fill in each tile's traits, and return the sum of those of the rack's natural tiles."""
    total = 0
    for letter in range(BLANK):
        traits[letter] = settings.values[letter] + (((settings.vowels >> letter) & 1) << _VOWELS_SHIFT)
        traits[BLANK_FLAG + letter] = -1 << _BLANKS_SHIFT  # negative, so that taking it away counts a blank
        total += rack[letter] * traits[letter]
    return total


@inlined
def _describe(move: Record, top: int, rank: int, traits: Array, rack_traits: int, row: Array) -> None:
    left = rack_traits + (RACK_SIZE - move.count) * traits[0]  # a place with no tile reads as tile 0
    for place in range(RACK_SIZE):
        left -= traits[tile_of(move, place)]
    _write(row, "points", move.score)
    _write(row, "share_of_best", move.score / top)
    _write(row, "log_rank", _LOG_RANKS[uint64(min(rank, len(_LOG_RANKS) - 1))])
    _write(row, "length", move.length)
    _write(row, "tiles", move.count)
    _write(row, "blanks", left >> _BLANKS_SHIFT)
    _write(row, "value_left", left & 0xFFFFFFFF)
    _write(row, "vowels_left", (left >> _VOWELS_SHIFT) & 0xFF)
    _write(row, "row", uint64(move.square) // uint64(SIDE))
    _write(row, "column", uint64(move.square) % uint64(SIDE))
    _write(row, "down", move.down)
