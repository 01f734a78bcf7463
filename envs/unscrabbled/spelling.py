"""Unscrabbled one tile at a time. Action `row * size + column` picks a tile, and the one after the last submits."""

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits, lowest_bit, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.core.full import MOST_WAYS
from wordzoo.envs.core.records import PLAYS, SPELLS, Choices, Plan
from wordzoo.envs.lexicon.alphabet import ALL_LETTERS
from wordzoo.envs.lexicon.graph import ROOT_EDGE, WordGraph, edge_of, ends_word, follow
from wordzoo.envs.unscrabbled.features import CHOICES
from wordzoo.envs.unscrabbled.paths import ALL_TILES, count_words, is_playable, reaches_word
from wordzoo.envs.unscrabbled.scoring import score_tiles, tile_value
from wordzoo.envs.unscrabbled.state import NEIGHBOURS, SIDE, Setup

_write = CHOICES.writer()


@helper
def _cell_of(action: int, size: int) -> int:
    return action // size * SIDE + action % size


@helper
def _follow_steps(graph: WordGraph, player: Record, size: int) -> tuple[int, int, int, int]:
    """Return the node, the word id and the tiles of the path so far, and the tiles that could come next."""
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
    setup: Setup,
    players: Array,
    games: Array,
    seats: Array,
    choices: Choices,
    path: Array,
) -> None:
    settings, graph, size = setup.settings[0], setup.graph, setup.settings[0].size
    for row in range(start, stop):
        player = players[games[row], seats[row]]
        if not player.to_act:
            continue
        for step in range(player.spelled):
            path[row, player.steps[step] // size, player.steps[step] % size] = (step + 1) / player.spelled
        node, word, tiles, onward = _follow_steps(graph, player, size)
        if is_playable(setup, player, node, word, int64(player.spelled)):
            choices.mask[row, size * size] = 1
            _write(choices.features[row, size * size], "submits", 1)
            _write(choices.features[row, size * size], "length", player.spelled)
        while onward:
            cell, onward = lowest_bit(onward), without_lowest_bit(onward)
            if reaches_word(setup, player, node, word, tiles, 1 << cell):
                action = cell // SIDE * size + cell % SIDE
                choices.mask[row, action] = 1
                _describe(
                    settings, player, cell, follow(graph.edges, node, player.grid[cell]), choices.features[row, action]
                )


@helper
def _describe(settings: Record, player: Record, cell: int, node: int, row: Array) -> None:
    letter = player.grid[cell]
    _write(row, "length", player.spelled + 1)
    _write(row, "value", tile_value(settings, player.grid, player.marks, cell))
    _write(row, "vowel", (settings.vowels >> letter) & 1)
    _write(row, "matches_first", player.spelled > 0 and letter == player.grid[_cell_of(player.steps[0], settings.size)])
    _write(row, "makes_word", ends_word(node) & (player.spelled + 1 >= settings.min_letters))
    _write(row, "next_letters", count_bits(node & ALL_LETTERS))
    _write(row, "depth", cell // SIDE / (settings.size - 1))


@kernel
def count_ways(
    start: int, stop: int, setup: Setup, players: Array, games: Array, seats: Array, mask: Array, ways: Array
) -> None:
    size = setup.settings[0].size
    for row in range(start, stop):
        player = players[games[row], seats[row]]
        node, word, tiles, _ = _follow_steps(setup.graph, player, size)
        for action in range(size * size):
            if mask[row, action]:
                first = 1 << _cell_of(action, size)
                ways[row, action] = count_words(setup, player, node, word, tiles, first, int64(MOST_WAYS))
        ways[row, size * size] = mask[row, size * size]


@kernel
def finish_spelling(setup: Setup, players: Array, plan: Plan) -> None:
    size = setup.settings[0].size
    for row in range(len(plan.games)):
        if plan.outcomes[row] == SPELLS and plan.actions[row] == size * size:
            player, move = players[plan.games[row], plan.seats[row]], plan.moves[row]
            _, move.word, move.tiles, _ = _follow_steps(setup.graph, player, size)
            first, last = _cell_of(player.steps[0], size), _cell_of(player.steps[player.spelled - 1], size)
            move.length, same_ends = player.spelled, player.grid[first] == player.grid[last]
            move.score = score_tiles(setup.settings[0], player.grid, player.marks, move.tiles, same_ends)
            plan.outcomes[row] = PLAYS
