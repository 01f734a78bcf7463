"""Unscrabbled's menu: the best moves and a spread of others, each with what it scores and the grid that it leaves."""

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits, lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.unscrabbled.features import MENU
from wordzoo.envs.unscrabbled.fit import GRID_FIT, fit_after_clearing, measure_fit
from wordzoo.envs.unscrabbled.marks import cleared_by
from wordzoo.envs.unscrabbled.scoring import turns_gained
from wordzoo.envs.unscrabbled.selection import SCRATCH_A_MOVE, keep_best_and_spread
from wordzoo.envs.unscrabbled.state import EMPTY, SIDE

_BALANCED_VOWEL_SHARE = 0.4
_write = MENU.writer()


@helper
def scratch_size(moves: int, slots: int) -> int:
    return slots + SCRATCH_A_MOVE * moves


@helper
def fill_menu(
    settings: Record, statistics: Record, player: Record, moves: Array, scratch: Array, menu: Array, rows: Array
) -> int:
    """Put some of the moves in the menu and its rows, and return how many. `scratch_size` sizes the scratch."""
    kept = scratch[: len(menu)]
    length = keep_best_and_spread(moves, scratch[len(menu) :], kept)
    for slot in range(length):
        menu[slot] = moves[kept[slot]]
    describe_menu(settings, statistics, player, menu[:length], rows)
    return length


@helper
def describe_menu(settings: Record, statistics: Record, player: Record, menu: Array, rows: Array) -> None:
    """The menu's first move must be its best."""
    now = stack_array(1, GRID_FIT)[0]
    measure_fit(statistics, player.grid, settings.size, now)
    for slot in range(len(menu)):
        _describe(settings, statistics, player, menu[slot], menu[0].score, now, rows[slot])


@helper
def _describe(
    settings: Record, statistics: Record, player: Record, move: Record, best: int, now: Record, row: Array
) -> None:
    cleared = cleared_by(settings, player.marks, move.tiles)
    value, depth, vowels, commonness, tiles = 0, 0, 0.0, 0.0, cleared
    while tiles:
        cell, tiles = lowest_bit(tiles), without_lowest_bit(tiles)
        letter = player.grid[cell]
        value, depth = value + settings.values[letter], depth + cell // SIDE
        vowels += statistics.vowel[EMPTY] - statistics.vowel[letter]
        commonness += statistics.commonness[EMPTY] - statistics.commonness[letter]
    moved, pair_fit, chain_fit = fit_after_clearing(statistics, settings.size, cleared, now)
    gained = turns_gained(settings, player.marks, move)
    _write(row, "points", move.score)
    _write(row, "log_points", np.log2(1.0 + move.score))
    _write(row, "share_of_best", move.score / best if best else 0.0)
    _write(row, "length", move.length)
    _write(row, "turns_gained", gained)
    _write(row, "ends_play", (player.turns + gained <= 0) | (player.words + 1 >= settings.max_words))
    _write(row, "value_cleared", value)
    _write(row, "depth_cleared", depth / (count_bits(cleared) * (settings.size - 1)))
    _write(row, "tiles_moved", moved)
    _write(row, "vowel_change", vowels)
    _write(row, "vowel_imbalance", abs((now.vowels + vowels) / (settings.size * settings.size) - _BALANCED_VOWEL_SHARE))
    _write(row, "commonness_change", commonness)
    _write(row, "pair_fit_change", pair_fit)
    _write(row, "chain_fit_change", chain_fit)
