"""Depth-first searches on a grid that stop as soon as they have found enough."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits, lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import helper, inlined, kernel
from wordzoo.envs.errors import InputError
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, letter_at
from wordzoo.envs.lexicon.graph import ROOT_EDGE, edge_of, ends_word
from wordzoo.envs.unscrabbled.generator import MOST_PATHS, TOO_MANY_PATHS
from wordzoo.envs.unscrabbled.state import EMPTY, NEIGHBOURS, Setup

ALL_TILES = -1
_DEPTHS = LONGEST_WORD + 1


@inlined
def is_playable(setup: Setup, player: Record, node: int, word: int, length: int) -> bool:
    """Return whether a path at this node spells a word that is long enough, and that the player knows."""
    if not ends_word(node) or length < setup.settings[0].min_letters:
        return False
    return setup.min_vocabulary[word] <= player.vocabulary  # type: ignore[no-any-return]


@inlined
def reaches_word(setup: Setup, player: Record, node: int, word: int, used: int, first: int) -> bool:
    """Return whether a path at this node can go on, by one of the tiles in `first`, to a playable word."""
    return count_words(setup, player, node, word, used, first, int64(1)) > 0


@helper
def count_words(setup: Setup, player: Record, node: int, word: int, used: int, first: int, enough: int) -> int:
    """As `reaches_word`, but return in how many ways, up to `enough`."""
    graph, spelled, count = setup.graph, count_bits(used), 0
    nodes, words = stack_array(_DEPTHS, np.int64), stack_array(_DEPTHS, np.int64)
    paths, untried = stack_array(_DEPTHS, np.int64), stack_array(_DEPTHS, np.int64)
    depth, nodes[0], words[0], paths[0], untried[0] = 0, node, word, used, first
    for _ in range(8 * MOST_PATHS):
        while not untried[depth]:
            depth -= 1
            if depth < 0:
                return count
        cell, untried[depth] = lowest_bit(untried[depth]), without_lowest_bit(untried[depth])
        letter = int64(player.grid[cell])
        if letter == EMPTY or not (nodes[depth] >> letter) & 1:
            continue
        edge = edge_of(nodes[depth], letter)
        depth += 1
        nodes[depth], words[depth] = graph.edges[edge], words[depth - 1] + graph.skipped[edge]
        if is_playable(setup, player, nodes[depth], words[depth], spelled + depth):
            count += 1
            if count == enough:
                return count
        paths[depth] = paths[depth - 1] | 1 << cell
        untried[depth] = NEIGHBOURS[cell] & ~paths[depth]
    raise InputError(TOO_MANY_PATHS)


@helper
def has_word(setup: Setup, player: Record) -> bool:
    return reaches_word(setup, player, setup.graph.edges[ROOT_EDGE], int64(0), int64(0), int64(ALL_TILES))


@kernel
def trace(grid: Array, spelling: Array, tiles: int, path: Array) -> bool:
    """Find the first path that spells a word on exactly these tiles."""
    length = count_bits(tiles)
    if not 0 < length <= LONGEST_WORD or (length < LONGEST_WORD and spelling[length]):
        return False
    untried = stack_array(_DEPTHS, np.int64)
    depth, untried[0], free = 0, tiles, tiles
    while depth < length:
        if not untried[depth]:
            if not depth:
                return False
            depth -= 1
            free |= 1 << path[depth]
            continue
        cell, untried[depth] = lowest_bit(untried[depth]), without_lowest_bit(untried[depth])
        if grid[cell] == letter_at(spelling, depth):
            path[depth], free = cell, free & ~(1 << cell)
            depth += 1
            untried[depth] = NEIGHBOURS[cell] & free
    return True
