"""Which word a move makes, and what it does to a board."""

from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import choose_bits, stack_array
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.crossword.board.layout import tile_of
from wordzoo.envs.crossword.board.records import BLANK, BLANK_FLAG, LETTER_BITS, SIDE, TILE_WIDTH
from wordzoo.envs.lexicon.graph import NO_WORD, ROOT_EDGE, WordGraph, edge_of

_WALK = record_type(("node", "i8"), ("tiles", "i8"), ("move", "i4"), ("square", "i4"), ("stride", "i4"), ("left", "i4"))
_WALKS_AT_ONCE = 256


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
def find_word_ids(graph: WordGraph, board: Array, moves: Array) -> None:
    """Fill in the `word` of many legal moves. They are walked side by side, so that no load waits for another."""
    walks = stack_array(_WALKS_AT_ONCE, _WALK)
    for first in range(0, len(moves), _WALKS_AT_ONCE):
        walking = min(len(moves) - first, _WALKS_AT_ONCE)
        for place in range(walking):
            walk, move = walks[uint64(place)], moves[uint64(first + place)]
            walk.stride = 1 + (SIDE - 1) * move.down
            walk.node, walk.tiles, walk.move = graph.edges[ROOT_EDGE], move.tiles, first + place
            walk.square, walk.left, move.word = move.square - move.before * walk.stride, move.length, 0
        while walking:
            going_on = 0
            for place in range(walking):
                walk, after = walks[uint64(place)], walks[uint64(going_on)]
                tile, move = int64(board[uint64(walk.square)]), walk.move
                edge = uint64(edge_of(walk.node, choose_bits(tile < 0, walk.tiles, tile) & LETTER_BITS))
                moves[uint64(move)].word += graph.skipped[edge]
                after.node, after.tiles, after.move = graph.edges[edge], walk.tiles >> TILE_WIDTH * (tile < 0), move
                after.square, after.stride, after.left = walk.square + walk.stride, walk.stride, walk.left - 1
                going_on += after.left > 0
            walking = going_on


@helper
def place_tiles(board: Array, rack: Array, move: Record) -> None:
    """Take a move's tiles from a rack and put them on the board."""
    square, stride = move.square, SIDE if move.down else 1
    for place in range(move.count):
        while board[square] >= 0:
            square += stride
        board[square] = tile = tile_of(move, place)
        rack[BLANK if tile >= BLANK_FLAG else tile] -= 1
