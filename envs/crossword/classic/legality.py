"""Whether a move record is legal and rightly scored, found without listing the moves. It is safe on any record."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import clear, stack_array
from wordzoo.envs.compiled.jit import helper, inlined, kernel
from wordzoo.envs.crossword.board.layout import CELL, CELLS, LINE_CELLS, cell_at, lay_out, square_at, tile_of, total
from wordzoo.envs.crossword.board.records import BLANK, CENTRE, KINDS, LETTER_BITS, RACK_SIZE, SQUARES, TILE_WIDTH
from wordzoo.envs.crossword.board.words import word_of
from wordzoo.envs.crossword.classic.rules import most_exchanged
from wordzoo.envs.crossword.classic.state import Arrays, Index
from wordzoo.envs.lexicon.graph import NO_WORD, ROOT_EDGE, ends_word, follow
from wordzoo.envs.lexicon.tiers import RAREST_TIER


@inlined
def knows(index: Index, board: Array, vocabulary: int, move: Record) -> bool:
    """Return whether a legal placement's word is within a vocabulary."""
    return vocabulary >= RAREST_TIER or bool(index.min_vocabulary[word_of(index.graph, board, move)] <= vocabulary)


@kernel
def are_legal(settings: Record, index: Index, arrays: Arrays, games: Array, seats: Array, moves: Array) -> Array:
    legal, cells = np.zeros(len(games), np.bool_), stack_array(CELLS, CELL)
    for row in range(len(games)):
        state, player, move = arrays.states[games[row]], arrays.players[games[row], seats[row]], moves[row]
        if not _is_on_rack(player.rack, move):
            continue
        if not move.length:
            legal[row] = move.score == 0 and move.count <= most_exchanged(settings, state) and _holds_kinds(move)
        elif move.count and 0 <= move.square < SQUARES and move.word == NO_WORD:
            lay_out(settings.board, state.board, cells)
            is_placement = _is_placement(settings.board, index, cells, move)
            legal[row] = is_placement and knows(index, state.board, int64(player.vocabulary), move)
    return legal


@helper
def _is_on_rack(rack: Array, move: Record) -> bool:
    if not 0 <= move.count <= RACK_SIZE or move.tiles >> TILE_WIDTH * move.count:
        return False
    wanted, held = stack_array(KINDS, np.int64), True
    clear(wanted)
    for place in range(move.count):
        kind = min(tile_of(move, place), BLANK)
        wanted[kind] += 1
        held &= wanted[kind] <= rack[kind]
    return held


@helper
def _holds_kinds(move: Record) -> bool:
    """A blank that is exchanged stands for no letter."""
    plain = True
    for place in range(move.count):
        plain &= tile_of(move, place) <= BLANK
    return plain


@helper
def _is_placement(settings: Record, index: Index, cells: Array, move: Record) -> bool:
    first = cell_at(move.square, int64(move.down))
    if cells[first].tile >= 0 or cells[first].run_before != move.before:
        return False
    cell, node, placed, sums, joins = first - move.before, index.graph.edges[ROOT_EDGE], int64(0), int64(0), False
    while cell % LINE_CELLS and (cells[cell].tile >= 0 or placed < move.count):
        tile = int64(cells[cell].tile)
        joins |= tile >= 0 or cells[cell].crossing > 0 or square_at(cell) == CENTRE
        if tile < 0:
            tile, placed = tile_of(move, placed), placed + 1
            if cells[cell].crossing and not _makes_word(index, cells, cell_at(square_at(cell), 1 - move.down), tile):
                return False
        node = follow(index.graph.edges, node, tile & LETTER_BITS)
        sums, cell = sums + cells[cell].base + cells[cell].weight * settings.values[tile], cell + 1
    # A single tile belongs to the longer of its words, or else to the one across.
    is_own_word = move.length > 1 and (placed > 1 or move.length > cells[first].crossing + move.down)
    is_as_stated = placed == move.count and cell - first + move.before == move.length
    return bool(
        joins and ends_word(node) and is_own_word and is_as_stated and total(settings, sums, placed) == move.score
    )


@helper
def _makes_word(index: Index, cells: Array, gap: int, tile: int) -> bool:
    node = index.graph.edges[ROOT_EDGE]
    for cell in range(gap - cells[gap].run_before, gap + cells[gap].run_after + 1):
        node = follow(index.graph.edges, node, (tile if cell == gap else cells[cell].tile) & LETTER_BITS)
    return bool(ends_word(node))
