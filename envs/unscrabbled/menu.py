"""Unscrabbled's menu: the best moves and a spread of others, each with what it scores and the grid that it leaves."""

from typing import NamedTuple

import numpy as np
from numba import uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.core.records import Menu
from wordzoo.envs.core.selection import keep_best_and_spread
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.unscrabbled.generator import generate, new_workspace
from wordzoo.envs.unscrabbled.letter_statistics import LetterStatistics
from wordzoo.envs.unscrabbled.records import CELLS, EMPTY, SIDE
from wordzoo.envs.unscrabbled.rules import let_fall
from wordzoo.envs.unscrabbled.scoring import turns_gained

MENU_FEATURES = (
    "points",
    "log_points",
    "share_of_best",
    "length",
    "turns_gained",
    "ends_play",
    "value_cleared",
    "depth_cleared",
    "tiles_moved",
    "vowel_change",
    "vowel_imbalance",
    "commonness_change",
    "pair_fit_change",
    "chain_fit_change",
)
_BALANCED_VOWEL_SHARE = 0.4


class _GridShape(NamedTuple):
    vowels: float
    commonness: float
    pair_fit: float
    chain_fit: float


@kernel
def fill_menu(
    start: int,
    stop: int,
    rules: Record,
    graph: WordGraph,
    needed: Array,
    letters: LetterStatistics,
    players: Array,
    games: Array,
    seats: Array,
    menu: Menu,
) -> None:
    slots = menu.mask.shape[1]
    work, kept = new_workspace(0), np.empty(slots, np.int64)
    for row in range(start, stop):
        player = players[games[row], seats[row]]
        if not player.to_act:
            continue
        work, menu.totals[row] = generate(work, graph, needed, rules.values, player.grid, max(0, player.vocabulary))
        now = _shape_of(letters, player.grid, rules.size)
        for slot in range(keep_best_and_spread(work.moves, menu.totals[row], kept, slots, slots // 2)):
            move = work.moves[kept[slot]]
            menu.moves[games[row], seats[row], slot], menu.mask[row, slot] = move, 1
            _describe(rules, letters, player, move, work.moves[kept[0]].score, now, menu.features[row, slot])


@helper
def _describe(
    rules: Record, letters: LetterStatistics, player: Record, move: Record, best: int, now: _GridShape, row: Array
) -> None:
    left = stack_array(CELLS, np.int8)
    for cell in range(CELLS):
        left[cell] = player.grid[cell]
    value, depth, columns, tiles = 0, 0, 0, move.tiles
    while tiles:
        cell, tiles = lowest_bit(tiles), without_lowest_bit(tiles)
        value, depth = value + rules.values[player.grid[cell]], depth + cell // SIDE
        columns |= 1 << cell % SIDE
    moved = -move.length
    while columns:
        column, columns = lowest_bit(columns), without_lowest_bit(columns)
        for opened in range(let_fall(left, rules.size, column, move.tiles)):
            left[opened * SIDE + column] = EMPTY
        lowest = rules.size - 1
        while not (move.tiles >> (lowest * SIDE + column)) & 1:
            lowest -= 1
        moved += lowest + 1
    after, cells, gained = _shape_of(letters, left, rules.size), rules.size**2, turns_gained(rules, move.length)
    features = (
        move.score / 1000,
        np.log2(1.0 + move.score) / 10,
        move.score / max(best, 1),
        move.length / 10,
        float(gained),
        1.0 if player.turns + gained <= 0 or player.words + 1 >= rules.max_words else 0.0,
        value / 10,
        depth / (move.length * (rules.size - 1)),
        moved / 10,
        (after.vowels - now.vowels) / 2,
        abs(after.vowels / cells - _BALANCED_VOWEL_SHARE) * 10,
        (after.commonness - now.commonness) / 2,
        (after.pair_fit - now.pair_fit) / 10,
        (after.chain_fit - now.chain_fit) / 400,
    )
    for column in range(len(features)):
        row[column] = features[column]


@helper
def _shape_of(letters: LetterStatistics, grid: Array, size: int) -> _GridShape:
    """Totals over a grid. A tile's fit is the sum over its neighbours, so its square counts chains of three."""
    vowels = commonness = pair_fit = chain_fit = np.float32(0)
    fits = stack_array(CELLS, np.float32)
    for cell in range(CELLS):
        fits[cell] = 0
    for row in range(size):
        for column in range(size):
            cell = uint64(row * SIDE + column)
            letter = uint64(grid[cell])
            with_letter, fit = letters.pair_fit[letter], fits[cell]
            right, below = column + 1 < size, row + 1 < size
            for step, inside in ((1, right), (SIDE - 1, below and column > 0), (SIDE, below), (SIDE + 1, below and right)):
                if inside:
                    pair = with_letter[uint64(grid[cell + uint64(step)])]
                    fits[cell + uint64(step)] += pair
                    fit += pair
            vowels, commonness = vowels + letters.vowel[letter], commonness + letters.commonness[letter]
            pair_fit, chain_fit = pair_fit + fit, chain_fit + fit * fit
    return _GridShape(float(vowels), float(commonness), float(pair_fit) / 2, float(chain_fit))
