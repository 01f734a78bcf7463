"""Which word a move makes, and whether a seat may still list it."""

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.crossword.layout import tile_of
from wordzoo.envs.crossword.records import LETTER_BITS, SIDE
from wordzoo.envs.lexicon.graph import NO_WORD, ROOT_EDGE, WordGraph, edge_of
from wordzoo.envs.lexicon.tiers import RAREST_TIER


@helper
def word_of(graph: WordGraph, board: Array, move: Record) -> int:
    if move.word != NO_WORD:
        return move.word  # type: ignore[no-any-return]
    stride = SIDE if move.down else 1
    node, word, placed = graph.edges[ROOT_EDGE], 0, 0
    for place in range(move.length):
        tile = board[move.square + (place - move.before) * stride]
        edge = edge_of(node, (tile if tile >= 0 else tile_of(move, placed)) & LETTER_BITS)
        node, word, placed = graph.edges[edge], word + graph.skipped[edge], placed + (tile < 0)
    return word


@inlined
def may_list(graph: WordGraph, needed: Array, board: Array, vocabulary: int, listed: Array, move: Record) -> bool:
    """`listed` is the seat's list so far. Where that can hold a move, every move's word is already known."""
    allowed = vocabulary >= RAREST_TIER or needed[word_of(graph, board, move)] <= vocabulary
    for place in range(len(listed)):
        allowed &= listed[place].word != move.word
    return bool(allowed)
