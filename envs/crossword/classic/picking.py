"""A seat's moves: all of them, or one for a scripted policy."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import borrowed, clear, stack_array
from wordzoo.envs.compiled.jit import allocating, helper, kernel
from wordzoo.envs.crossword.board.generator import generate, new_workspace
from wordzoo.envs.crossword.board.growth import Workspace
from wordzoo.envs.crossword.board.records import MOVE
from wordzoo.envs.crossword.classic.leaves import LEAVES, MOST_LEAVES, number_leaves, write_exchange
from wordzoo.envs.crossword.classic.legality import knows
from wordzoo.envs.crossword.classic.ranking import Wanted, rank_words
from wordzoo.envs.crossword.classic.rules import most_exchanged
from wordzoo.envs.crossword.classic.state import Arrays, Index
from wordzoo.envs.lexicon.tiers import RAREST_TIER


@allocating
def list_words(
    work: Workspace, settings: Record, index: Index, board: Array, rack: Array, vocabulary: int
) -> tuple[Workspace, int]:
    """As `generate`, but only the words within a vocabulary. `settings` are the board's."""
    work, count = generate(work, settings, index.gaddag, board, rack)
    return work, keep_known(index, board, vocabulary, work.moves[:count])


@helper
def keep_known(index: Index, board: Array, vocabulary: int, moves: Array) -> int:
    if vocabulary >= RAREST_TIER:
        return len(moves)
    kept = 0
    for place in range(len(moves)):
        moves[kept] = moves[place]
        kept += knows(index, board, vocabulary, moves[kept])
    return kept


@helper
def list_exchanges(settings: Record, state: Record, leaves: Record, moves: Array) -> int:
    """Write every exchange and then the pass, and return their number."""
    count = 0
    for leave in range(leaves.whole + 1):
        write_exchange(leaves, leave, moves[count])
        count += moves[count].count <= most_exchanged(settings, state)
    return count


@kernel
def list_moves(settings: Record, index: Index, arrays: Arrays, game: int, seat: int) -> Array:
    state, player, leaves = arrays.states[game], arrays.players[game, seat], stack_array(1, LEAVES)[0]
    work, vocabulary = new_workspace(int64(0)), int64(player.vocabulary)
    work, words = list_words(work, settings.board, index, state.board, player.rack, vocabulary)
    moves = np.zeros(words + MOST_LEAVES, MOVE)
    for place in range(words):
        moves[place] = work.moves[place]
    number_leaves(settings.board, player.rack, leaves)
    return moves[: words + list_exchanges(settings, state, leaves, moves[words:])]


@kernel
def pick_moves(
    start: int,
    stop: int,
    settings: Record,
    index: Index,
    arrays: Arrays,
    games: Array,
    seats: Array,
    vocabulary: int,
    draws: Array,
    best: bool,
    picked: Array,
) -> None:
    index, arrays = borrowed((index, arrays))
    work, leaves, others = new_workspace(int64(0)), stack_array(1, LEAVES)[0], stack_array(MOST_LEAVES, MOVE)
    for row in range(start, stop):
        state, player = arrays.states[games[row]], arrays.players[games[row], seats[row]]
        known = min(vocabulary, int64(player.vocabulary))
        if best:
            work = pick_best(work, settings, index, state, player, known, picked[row : row + 1])
            continue
        work, words = list_words(work, settings.board, index, state.board, player.rack, known)
        number_leaves(settings.board, player.rack, leaves)
        place = draws[row] % (words + list_exchanges(settings, state, leaves, others))
        picked[row] = work.moves[place] if place < words else others[place - words]


@allocating
def pick_best(
    work: Workspace, settings: Record, index: Index, state: Record, player: Record, vocabulary: int, picked: Array
) -> Workspace:
    """Put the top-scoring word in `picked` `(1,)`. With no word, exchange as many tiles as is allowed, or pass."""
    leaves, worths, value = stack_array(1, LEAVES)[0], stack_array(MOST_LEAVES, np.float32), stack_array(1, np.float32)
    number_leaves(settings.board, player.rack, leaves)
    clear(worths)
    wanted = Wanted(leaves, worths, vocabulary, 0.0, picked, value)
    work, found = rank_words(work, settings.board, index, state.board, player.rack, wanted)
    if not found:
        leave = 0
        while leaves.sizes[leaves.whole - leave] > most_exchanged(settings, state):
            leave += 1
        write_exchange(leaves, leave, picked[0])
    return work
