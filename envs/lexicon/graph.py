"""Walking a word graph.

A node is one int64: bits 0-25 say which letters lead on, bit 26 the same of the GADDAG's turn, bit 27 that a word ends
here, and the high half where its edges start. An edge holds its child's whole node, so a step is one load.
"""

from typing import NamedTuple

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import count_bits, high_half
from wordzoo.envs.compiled.jit import helper, inlined

TURN = 26
WORD_END = 27
ROOT_EDGE = 0
NO_WORD = -1


class WordGraph(NamedTuple):
    edges: Array
    skipped: Array
    """For each edge, the words that sort before it under its node. Along a word's path they add up to its id."""


@inlined
def edge_of(node: int, letter: int) -> int:
    """The edge for a letter that the node is known to have."""
    return high_half(node) + count_bits(node & ((1 << letter) - 1))


@inlined
def follow(edges: Array, node: int, letter: int) -> int:
    """The child by a letter, or 0: a node that leads nowhere."""
    return edges[edge_of(node, letter)] if (node >> letter) & 1 else 0


@inlined
def ends_word(node: int) -> int:
    return (node >> WORD_END) & 1


@helper
def walk(graph: WordGraph, letters: Array, length: int) -> tuple[int, int]:
    """The node that a prefix leads to, or 0, and the id of the first word that starts with it."""
    node, first_word = graph.edges[ROOT_EDGE], 0
    for place in range(length):
        if not (node >> letters[place]) & 1:
            return 0, NO_WORD
        edge = edge_of(node, letters[place])
        node, first_word = graph.edges[edge], first_word + graph.skipped[edge]
    return node, first_word


@helper
def word_id(graph: WordGraph, letters: Array, length: int) -> int:
    node, word = walk(graph, letters, length)
    return word if ends_word(node) else NO_WORD
