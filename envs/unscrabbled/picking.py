"""One move for each seat of a batch, for scripted policies, and the check on what they answer."""

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.letters import LONGEST_WORD
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.unscrabbled.generator import generate, new_workspace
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
        player = players[games[row], seats[row]]
        known = min(vocabulary, player.vocabulary)
        work, count = generate(work, graph, needed, rules.values, player.grid, known, best)
        if not count:  # there is no pass, so a policy that knows no word here plays one that its seat knows
            work, count = generate(work, graph, needed, rules.values, player.grid, max(0, player.vocabulary), best)
        choice = draws[row] % count
        if best:
            for move in range(count):
                if work.moves[move].score >= work.moves[choice].score:
                    choice = move
        picked[row] = work.moves[choice]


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
