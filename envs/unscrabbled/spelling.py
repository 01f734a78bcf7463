"""Unscrabbled one tile at a time. Action `row * size + column` picks a tile, and the one after the last submits."""

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits, lowest_bit, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.core.records import PLAYS, SPELLS, Choices
from wordzoo.envs.letters import ALL_LETTERS, VOWEL_MASK
from wordzoo.envs.lexicon.graph import ROOT_EDGE, WordGraph, edge_of, ends_word, follow
from wordzoo.envs.unscrabbled.paths import ALL_TILES, reaches_word
from wordzoo.envs.unscrabbled.records import NEIGHBOURS, SIDE
from wordzoo.envs.unscrabbled.scoring import score_letters

CHOICE_FEATURES = ("submits", "length", "value", "vowel", "matches_first", "makes_word", "next_letters", "depth")


@helper
def _cell_of(action: int, size: int) -> int:
    return action // size * SIDE + action % size


@helper
def _follow_steps(graph: WordGraph, player: Record, size: int) -> tuple[int, int, int, int]:
    """The node, the word id and the tiles of the path so far, and the tiles that could come next."""
    node, word, tiles, onward = graph.edges[ROOT_EDGE], 0, 0, ALL_TILES
    for step in range(player.spelled):
        cell = _cell_of(player.steps[step], size)
        edge = edge_of(node, player.grid[cell])
        node, word, tiles = graph.edges[edge], word + graph.skipped[edge], tiles | 1 << cell
        onward = NEIGHBOURS[cell] & ~tiles
    return node, word, tiles, onward


@kernel
def fill_choices(
    start: int,
    stop: int,
    rules: Record,
    graph: WordGraph,
    needed: Array,
    players: Array,
    games: Array,
    seats: Array,
    choices: Choices,
    path: Array,
) -> None:
    size = rules.size
    for row in range(start, stop):
        player = players[games[row], seats[row]]
        if not player.to_act:
            continue
        for step in range(player.spelled):
            path[row, player.steps[step] // size, player.steps[step] % size] = (step + 1) / player.spelled
        node, word, tiles, onward = _follow_steps(graph, player, size)
        if ends_word(node) and needed[word] <= player.vocabulary:
            choices.mask[row, size * size] = 1
            choices.features[row, size * size, 0], choices.features[row, size * size, 1] = 1, player.spelled / 10
        while onward:
            cell, onward = lowest_bit(onward), without_lowest_bit(onward)
            if reaches_word(graph, needed, player, node, word, tiles, 1 << cell):
                action = cell // SIDE * size + cell % SIDE
                choices.mask[row, action] = 1
                _describe(
                    rules, player, cell, follow(graph.edges, node, player.grid[cell]), choices.features[row, action]
                )


@helper
def _describe(rules: Record, player: Record, cell: int, node: int, row: Array) -> None:
    letter = player.grid[cell]
    row[1] = (player.spelled + 1) / 10
    row[2] = rules.values[letter] / 10
    row[3] = (VOWEL_MASK >> letter) & 1
    row[4] = player.spelled > 0 and letter == player.grid[_cell_of(player.steps[0], rules.size)]
    row[5] = ends_word(node)
    row[6] = count_bits(node & ALL_LETTERS) / 10
    row[7] = cell // SIDE / (rules.size - 1)


@kernel
def finish_spelling(
    rules: Record,
    graph: WordGraph,
    players: Array,
    games: Array,
    seats: Array,
    actions: Array,
    moves: Array,
    outcomes: Array,
) -> None:
    for row in range(len(games)):
        if outcomes[row] == SPELLS and actions[row] == rules.size**2:
            player, move = players[games[row], seats[row]], moves[row]
            _, move.word, move.tiles, _ = _follow_steps(graph, player, rules.size)
            letters = np.empty(player.spelled, np.int8)
            for step in range(player.spelled):
                letters[step] = player.grid[_cell_of(player.steps[step], rules.size)]
            move.length, move.score, outcomes[row] = player.spelled, score_letters(rules.values, letters), PLAYS
