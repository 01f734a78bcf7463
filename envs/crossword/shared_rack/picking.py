"""Which of the turn's moves a seat may play: all of them, one for a scripted policy, or the check on one."""

from typing import NamedTuple

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper, inlined, kernel
from wordzoo.envs.compiled.randomness import mix
from wordzoo.envs.crossword.board.records import MOVE
from wordzoo.envs.crossword.board.words import word_of
from wordzoo.envs.crossword.shared_rack.pool import Pool, moves_of
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.lexicon.tiers import RAREST_TIER


class TurnArrays(NamedTuple):
    """All that decides which moves a seat may play."""

    pool: Pool
    graph: WordGraph
    min_vocabulary: Array
    states: Array
    players: Array
    lists: Array


@inlined
def knows(turn: TurnArrays, game: int, vocabulary: int, move: Record) -> bool:
    if vocabulary >= RAREST_TIER:
        return True
    return bool(turn.min_vocabulary[word_of(turn.graph, turn.states[game].board, move)] <= vocabulary)


@inlined
def has_listed(turn: TurnArrays, game: int, seat: int, move: Record) -> bool:
    """Return whether the move's word is on the seat's list. Where lists hold several, every word's id is filled in."""
    listed = False
    for place in range(turn.players[game, seat].listed):
        listed |= turn.lists[game, seat, place].word == move.word
    return listed


@inlined
def is_open(turn: TurnArrays, game: int, seat: int, vocabulary: int, place: int) -> bool:
    """Return whether the seat may play the move at this place in the pool, within its own vocabulary and another."""
    known, move = min(vocabulary, int64(turn.players[game, seat].vocabulary)), turn.pool.moves[place]
    return knows(turn, game, known, move) and not has_listed(turn, game, seat, move)


@kernel
def list_open(turn: TurnArrays, game: int, seat: int, vocabulary: int) -> Array:
    """Return the seat's moves, best first, then the pass."""
    first, end = moves_of(turn.pool, game)
    moves, count = np.zeros(end - first + 1, MOVE), 0
    for place in range(end - 1, first - 1, -1):
        if is_open(turn, game, seat, vocabulary, place):
            moves[count], count = turn.pool.moves[place], count + 1
    return moves[: count + 1]


@kernel
def pick_moves(
    start: int,
    stop: int,
    turn: TurnArrays,
    games: Array,
    seats: Array,
    vocabulary: int,
    draws: Array,
    best: bool,
    picked: Array,
) -> None:
    for row in range(start, stop):
        first, end = moves_of(turn.pool, games[row])
        # The place before the first stands for the pass. Drawing again until a move is open keeps the draw uniform.
        attempt = 0
        while True:
            place = end - 1 - (attempt if best else mix(draws[row], attempt) % (end - first + 1))
            if place < first or is_open(turn, games[row], seats[row], vocabulary, place):
                break
            attempt += 1
        if place >= first:
            picked[row] = turn.pool.moves[place]


@kernel
def are_legal(
    start: int, stop: int, turn: TurnArrays, games: Array, seats: Array, vocabulary: int, moves: Array, legal: Array
) -> None:
    for row in range(start, stop):
        move, (place, end) = moves[row], moves_of(turn.pool, games[row])
        legal[row], beyond = move.count == 0 and move.score == 0, end
        while place < beyond:
            middle = (place + beyond) // 2
            place, beyond = (middle + 1, beyond) if turn.pool.moves[middle].score < move.score else (place, middle)
        while place < end and turn.pool.moves[place].score == move.score and not legal[row]:
            legal[row] = _same(turn.pool.moves[place], move) and is_open(
                turn, games[row], seats[row], vocabulary, place
            )
            place += 1


@helper
def _same(listed: Record, given: Record) -> bool:
    return bool(
        (listed.tiles, listed.square, listed.down) == (given.tiles, given.square, given.down)
        and (listed.count, listed.before, listed.length) == (given.count, given.before, given.length)
        and (listed.word < 0 or listed.word == given.word)
    )
