"""One move for each seat of a batch, for scripted policies, and the check on what they answer."""

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.letters import LONGEST_WORD
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.unscrabbled.generator import Workspace, generate, new_workspace
from wordzoo.envs.unscrabbled.paths import trace
from wordzoo.envs.unscrabbled.scoring import score_letters


@kernel
def pick_moves(
    start: int,
    stop: int,
    rules: Record,
    graph: WordGraph,
    needed: Array,
    players: Array,
    games: Array,
    seats: Array,
    vocabulary: int,
    draws: Array,
    best: bool,
    picked: Array,
) -> None:
    work = new_workspace(0)
    for row in range(start, stop):
        work, count = list_known(work, rules, graph, needed, players[games[row], seats[row]], vocabulary, best)
        picked[row] = work.moves[last_best(work.moves, count) if best else draws[row] % count]


@kernel
def list_known(
    work: Workspace, rules: Record, graph: WordGraph, needed: Array, player: Record, vocabulary: int, best: bool
) -> tuple[Workspace, int]:
    """There is no pass, so a policy that knows no word here gets those that its seat knows."""
    work, count = generate(work, graph, needed, rules.values, player.grid, min(vocabulary, player.vocabulary), best)
    if not count:
        return generate(work, graph, needed, rules.values, player.grid, max(0, player.vocabulary), best)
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
    rules: Record,
    spellings: Array,
    needed: Array,
    players: Array,
    games: Array,
    seats: Array,
    moves: Array,
    legal: Array,
) -> None:
    path, letters = np.empty(LONGEST_WORD, np.int64), np.empty(LONGEST_WORD, np.int8)
    for row in range(start, stop):
        player, move = players[games[row], seats[row]], moves[row]
        if not 0 <= move.word < len(needed) or needed[move.word] > player.vocabulary:
            continue
        if move.length == count_bits(move.tiles) and trace(player.grid, spellings[move.word], move.tiles, path):
            for place in range(move.length):
                letters[place] = player.grid[path[place]]
            legal[row] = move.score == score_letters(rules.values, letters[: move.length])
