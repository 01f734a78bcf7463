"""Building minimal word graphs from sorted strings, in one pass."""

import numpy as np

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import count_bits
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.compiled.randomness import mix
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, letter_at
from wordzoo.envs.lexicon.graph import EDGES_SHIFT, ROOT_EDGE, TURN, WORD_END, WordGraph, first_edge

LONGEST_BOARD_WORD = 15

_SYMBOLS = (1 << WORD_END) - 1
_FLAGS = (1 << EDGES_SHIFT) - 1
# A node on the path of the latest string, which may still gain children.
_OPEN_NODE = record_type(("flags", "i8"), ("words", "i8"), ("children", "i8", TURN + 1), ("skipped", "i8", TURN + 1))


def build_word_graph(words: Array) -> WordGraph:
    """Return the graph of sorted spellings."""
    lengths = np.strings.str_len(words)
    rows = np.frombuffer(words.tobytes(), np.int8).reshape(len(words), -1)
    shared = np.zeros(len(words), np.int64)
    shared[1:] = (rows[1:] != rows[:-1]).argmax(axis=1)
    most_edges = int((lengths - shared).sum()) + 1
    edges, skipped = np.empty(most_edges, np.int64), np.zeros(most_edges, np.int32)
    known = np.zeros(2 << most_edges.bit_length(), np.int64)
    used = _minimise(rows, lengths, shared, np.zeros(LONGEST_WORD + 1, _OPEN_NODE), edges, skipped, known)
    return WordGraph(edges[:used].copy(), skipped[:used].copy())


def build_gaddag(words: Array) -> Array:
    """Return the edges of a graph that spells each word from each of its letters: leftwards, then rightwards."""
    lengths = np.strings.str_len(words)
    letters = words.view(np.int8).reshape(len(words), -1)
    paths = []
    for length in range(2, LONGEST_BOARD_WORD + 1):
        rows = letters[lengths == length, :length]
        for head in range(1, length + 1):
            path = np.zeros((len(rows), LONGEST_BOARD_WORD + 1), np.int8)
            path[:, :head] = rows[:, head - 1 :: -1]
            if head < length:
                path[:, head] = TURN + 1
                path[:, head + 1 : length + 1] = rows[:, head:]
            paths.append(path)
    strings = np.concatenate(paths).view(f"S{LONGEST_BOARD_WORD + 1}").reshape(-1)
    strings.sort(kind="stable")
    return build_word_graph(strings).edges if len(strings) else np.zeros(1, np.int64)


@kernel
def _minimise(
    rows: Array, lengths: Array, shared: Array, path: Array, edges: Array, skipped: Array, known: Array
) -> int:
    used, depth = ROOT_EDGE + 1, 0
    for row in range(len(rows) + 1):
        while depth > (shared[row] if row < len(rows) else 0):
            node, used = _close(path[depth], edges, skipped, known, used)
            _adopt(path[depth - 1], letter_at(rows[row - 1], depth - 1), node, path[depth].words)
            path[depth].flags = path[depth].words = 0
            depth -= 1
        if row < len(rows):
            depth = lengths[row]
            path[depth].flags, path[depth].words = 1 << WORD_END, 1
    edges[ROOT_EDGE], used = _close(path[0], edges, skipped, known, used)
    return used


@helper
def _adopt(parent: Record, symbol: int, child: int, words: int) -> None:
    place = count_bits(parent.flags & _SYMBOLS)
    parent.children[place], parent.skipped[place] = child, parent.words
    parent.flags |= 1 << symbol
    parent.words += words


@helper
def _close(node: Record, edges: Array, skipped: Array, known: Array, used: int) -> tuple[int, int]:
    """Return the finished node, which is an earlier one if that has the same children, and the edges now in use."""
    children, key = count_bits(node.flags & _SYMBOLS), node.flags
    for place in range(children):
        key = mix(key, node.children[place])
    slot = key & (len(known) - 1)
    while known[slot]:
        if _equals(node, children, known[slot], edges):
            return known[slot], used
        slot = (slot + 1) & (len(known) - 1)
    known[slot] = node.flags | used << EDGES_SHIFT
    for place in range(children):
        edges[used + place], skipped[used + place] = node.children[place], node.skipped[place]
    return known[slot], used + children


@helper
def _equals(node: Record, children: int, earlier: int, edges: Array) -> bool:
    if earlier & _FLAGS != node.flags:
        return False
    place = 0
    while place < children and edges[first_edge(earlier) + place] == node.children[place]:
        place += 1
    return place == children
