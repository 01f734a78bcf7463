"""Unscrabbled's menu: the best moves and a spread of others, each with what it scores and the grid that it leaves."""

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import lowest_bit, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.core.records import Menu
from wordzoo.envs.core.selection import keep_best_and_spread
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.unscrabbled.fit import FRAMED_CELLS, Survey, fit_after_clearing, survey
from wordzoo.envs.unscrabbled.generator import generate, new_workspace
from wordzoo.envs.unscrabbled.letter_statistics import LetterStatistics
from wordzoo.envs.unscrabbled.records import EMPTY, SIDE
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
    framed, fits = np.empty(FRAMED_CELLS, np.uint8), np.empty(FRAMED_CELLS, np.float32)
    for row in range(start, stop):
        player = players[games[row], seats[row]]
        if not player.to_act:
            continue
        work, menu.totals[row] = generate(work, graph, needed, rules.values, player.grid, max(0, player.vocabulary))
        now = Survey(framed, fits, survey(letters, player.grid, rules.size, framed, fits))
        for slot in range(keep_best_and_spread(work.moves, menu.totals[row], kept, slots, slots // 2)):
            move = work.moves[kept[slot]]
            menu.moves[games[row], seats[row], slot], menu.mask[row, slot] = move, 1
            _describe(rules, letters, player, move, work.moves[kept[0]].score, now, menu.features[row, slot])


@helper
def _describe(
    rules: Record, letters: LetterStatistics, player: Record, move: Record, best: int, now: Survey, row: Array
) -> None:
    value, depth, vowels, commonness, tiles = 0, 0, 0.0, 0.0, move.tiles
    while tiles:
        cell, tiles = lowest_bit(tiles), without_lowest_bit(tiles)
        letter = player.grid[cell]
        value, depth = value + rules.values[letter], depth + cell // SIDE
        vowels += letters.vowel[EMPTY] - letters.vowel[letter]
        commonness += letters.commonness[EMPTY] - letters.commonness[letter]
    moved, pair_fit, chain_fit = fit_after_clearing(letters, player.grid, rules.size, move.tiles, now)
    gained = turns_gained(rules, move.length)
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
        vowels / 2,
        abs((now.vowels + vowels) / rules.size**2 - _BALANCED_VOWEL_SHARE) * 10,
        commonness / 2,
        pair_fit / 10,
        chain_fit / 400,
    )
    for column in range(len(features)):
        row[column] = features[column]
