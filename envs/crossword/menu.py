"""The crossword menu: the best moves, a spread of others, and the pass. DreamOriginal has a row a word and score."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.core.records import Menu
from wordzoo.envs.crossword.layout import tile_of
from wordzoo.envs.crossword.picking import Turn, is_open
from wordzoo.envs.crossword.records import BLANK, BLANK_FLAG, MOVE, RACK_SIZE, SIDE
from wordzoo.envs.crossword.turn_moves import moves_of
from wordzoo.envs.letters import VOWEL_MASK
from wordzoo.envs.lexicon.tiers import RAREST_TIER

ONE_PERCENT_MENU_FEATURES = (
    "passes",
    "points",
    "share_of_best",
    "log_rank",
    "length",
    "tiles",
    "blanks",
    "value_left",
    "vowels_left",
    "row",
    "column",
    "down",
)
DREAM_MENU_FEATURES = (*ONE_PERCENT_MENU_FEATURES, "lower_placement", "tier")
_LOG_RANKS = np.log2(np.arange(1, 1025)) / 10


@kernel
def fill_menu(start: int, stop: int, rules: Record, turn: Turn, games: Array, seats: Array, menu: Menu) -> None:
    slots, longest = menu.mask.shape[1] - 1, 0
    for row in range(start, stop):
        longest = max(longest, turn.pool.counts[games[row]])
    places, ranks, a_pass = np.empty(longest, np.int64), np.empty(longest, np.int64), np.zeros(1, MOVE)
    for row in range(start, stop):
        game, seat = games[row], seats[row]
        if not turn.players[game, seat].to_act:
            continue
        legal, count = _find_candidates(turn, game, seat, places, ranks)
        filled, best_slots = min(count, slots), slots - slots // 5
        state, top = turn.states[game], turn.pool.moves[moves_of(turn.pool, game)[1] - 1].score if count else 0
        rack_value, rack_vowels = _measure_rack(rules, state.rack)
        for slot in range(filled):
            spread = slot >= best_slots and count > slots
            choice = (
                best_slots - 1 + (slot + 1 - best_slots) * (count - best_slots) // (slots - best_slots)
                if spread
                else slot
            )
            move, features = turn.pool.moves[places[choice]], menu.features[row, slot]
            menu.moves[game, seat, slot], menu.mask[row, slot] = move, 1
            _describe(rules, move, top, ranks[choice], rack_value, rack_vowels, features)
            if not rules.top_takes_all:
                features[-2], features[-1] = move.repeats_word, turn.needed[move.word] / RAREST_TIER
        menu.moves[game, seat, filled], menu.mask[row, filled], menu.features[row, filled, 0] = a_pass[0], 1, 1
        menu.totals[row] = legal + 1


@helper
def _find_candidates(turn: Turn, game: int, seat: int, places: Array, ranks: Array) -> tuple[int, int]:
    """How many moves the seat has, and how many are no repeats: those are listed, best first, with their ranks."""
    first, end = moves_of(turn.pool, game)
    legal = count = rank = 0
    for place in range(end - 1, first - 1, -1):
        allowed, distinct = (
            is_open(turn, game, seat, int64(RAREST_TIER), place),
            not turn.pool.moves[place].repeats_score,
        )
        places[count], ranks[count] = place, rank
        legal, count, rank = legal + allowed, count + (allowed & distinct), rank + distinct
    return legal, count


@helper
def _measure_rack(rules: Record, rack: Array) -> tuple[int, int]:
    value = vowels = 0
    for letter in range(BLANK):
        value, vowels = (
            value + rack[letter] * rules.values[letter],
            vowels + rack[letter] * ((VOWEL_MASK >> letter) & 1),
        )
    return value, vowels


@helper
def _describe(rules: Record, move: Record, top: int, rank: int, value: int, vowels: int, row: Array) -> None:
    blanks = 0
    for place in range(RACK_SIZE):
        tile, used = tile_of(move, place), place < move.count
        blanks += tile >= BLANK_FLAG
        value, vowels = value - used * rules.values[tile], vowels - used * ((VOWEL_MASK >> tile) & 1)
    row[1] = move.score * 0.01
    row[2] = move.score / max(top, 1)
    row[3] = _LOG_RANKS[min(rank, len(_LOG_RANKS) - 1)]
    row[4] = move.length * 0.1
    row[5] = move.count * (1 / RACK_SIZE)
    row[6] = blanks
    row[7] = value * 0.1
    row[8] = vowels * (1 / RACK_SIZE)
    row[9] = move.square // SIDE * (1 / (SIDE - 1))
    row[10] = move.square % SIDE * (1 / (SIDE - 1))
    row[11] = move.down
