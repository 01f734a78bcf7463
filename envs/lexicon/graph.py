"""Walking a word graph.

A node is one int64:

    bits 0-31   the letters that lead on, by code
    bit 32      in the GADDAG, whether the turn from leftwards to rightwards leads on
    bit 33      whether a word ends here
    bits 34-63  where the node's edges start

An edge holds its child's whole node, so a step is one load.
"""

from typing import NamedTuple

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import count_bits, shifter
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.lexicon.alphabet import MOST_LETTERS

TURN = MOST_LETTERS
WORD_END = TURN + 1
EDGES_SHIFT = WORD_END + 1
ROOT_EDGE = 0
NO_WORD = -1

first_edge = shifter(EDGES_SHIFT)


class WordGraph(NamedTuple):
    edges: Array
    skipped: Array
    """For each edge, the words that sort before it under its node. Along a word's path they add up to its id."""


@inlined
def edge_of(node: int, letter: int) -> int:
    """Return the edge for a letter that the node is known to have."""
    return first_edge(node) + count_bits(node & ((1 << letter) - 1))


@inlined
def follow(edges: Array, node: int, letter: int) -> int:
    """Return the child by a letter, or 0: a node that leads nowhere."""
    return edges[edge_of(node, letter)] if (node >> letter) & 1 else 0


@inlined
def ends_word(node: int) -> int:
    return (node >> WORD_END) & 1


@helper
def walk(graph: WordGraph, letters: Array, length: int) -> tuple[int, int]:
    """Return the node that a prefix leads to, or 0, and the id of the first word that starts with it."""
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
