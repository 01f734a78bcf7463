"""One move for each seat of a batch, for scripted policies, and the check on what they answer."""

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits, stack_array
from wordzoo.envs.compiled.jit import allocating, helper, kernel
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.unscrabbled.generator import Workspace, generate, new_workspace
from wordzoo.envs.unscrabbled.paths import trace
from wordzoo.envs.unscrabbled.scoring import score_tiles
from wordzoo.envs.unscrabbled.state import Setup


@kernel
def pick_moves(
    start: int,
    stop: int,
    setup: Setup,
    players: Array,
    games: Array,
    seats: Array,
    vocabulary: int,
    draws: Array,
    best: bool,
    picked: Array,
) -> None:
    work = new_workspace(int64(0))
    for row in range(start, stop):
        work, count = list_known(work, setup, players[games[row], seats[row]], vocabulary, best)
        picked[row] = work.moves[last_best(work.moves, count) if best else draws[row] % count]


@allocating
def list_known(work: Workspace, setup: Setup, player: Record, vocabulary: int, best: bool) -> tuple[Workspace, int]:
    """There is no pass, so a policy that knows no word here gets those that its seat knows."""
    work, count = generate(work, setup, player.grid, player.marks, min(vocabulary, int64(player.vocabulary)), best)
    if not count:
        return generate(work, setup, player.grid, player.marks, int64(player.vocabulary), best)
    return work, count


@helper
def last_best(moves: Array, count: int) -> int:
    choice = 0
    for move in range(count):
        if moves[move].score >= moves[choice].score:
            choice = move
    return choice


@kernel
def are_legal(
    start: int,
    stop: int,
    setup: Setup,
    spellings: Array,
    players: Array,
    games: Array,
    seats: Array,
    moves: Array,
    legal: Array,
) -> None:
    settings, min_vocabulary = setup.settings[0], setup.min_vocabulary
    path = stack_array(LONGEST_WORD, np.int64)
    for row in range(start, stop):
        player, move = players[games[row], seats[row]], moves[row]
        if not 0 <= move.word < len(min_vocabulary) or min_vocabulary[move.word] > player.vocabulary:
            continue
        if move.length != count_bits(move.tiles) or move.length < settings.min_letters:
            continue
        if trace(player.grid, spellings[move.word], move.tiles, path):
            same_ends = player.grid[path[0]] == player.grid[path[move.length - 1]]
            legal[row] = move.score == score_tiles(settings, player.grid, player.marks, move.tiles, same_ends)
