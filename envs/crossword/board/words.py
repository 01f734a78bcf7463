"""Which word a move makes, and what it does to a board."""

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.crossword.board.layout import tile_of
from wordzoo.envs.crossword.board.records import BLANK, BLANK_FLAG, LETTER_BITS, SIDE
from wordzoo.envs.lexicon.graph import NO_WORD, ROOT_EDGE, WordGraph, edge_of


@helper
def word_of(graph: WordGraph, board: Array, move: Record) -> int:
    """Return the id of a legal move's main word."""
    if move.word != NO_WORD:
        return move.word  # type: ignore[no-any-return]
    stride = SIDE if move.down else 1
    node, word, placed = graph.edges[ROOT_EDGE], 0, 0
    for place in range(move.length):
        tile = board[move.square + (place - move.before) * stride]
        edge = edge_of(node, (tile if tile >= 0 else tile_of(move, int64(placed))) & LETTER_BITS)
        node, word, placed = graph.edges[edge], word + graph.skipped[edge], placed + (tile < 0)
    return word


@helper
def place_tiles(board: Array, rack: Array, move: Record) -> None:
    """Take a move's tiles from a rack and put them on the board."""
    square, stride = move.square, SIDE if move.down else 1
    for place in range(move.count):
        while board[square] >= 0:
            square += stride
        board[square] = tile = tile_of(move, place)
        rack[BLANK if tile >= BLANK_FLAG else tile] -= 1
