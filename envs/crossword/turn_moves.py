"""Each game's legal moves for the turn: generated once, when first needed, and shared by all its seats."""

import itertools
from typing import Any, NamedTuple

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import helper, inlined, kernel
from wordzoo.envs.compiled.threads import HEAVY_SLICE, run_sliced
from wordzoo.envs.crossword.generator import generate, new_workspace
from wordzoo.envs.crossword.records import MOVE
from wordzoo.envs.crossword.words import word_of
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.lexicon.lexicon import Lexicon

_STALE = -1
_GAMES_AT_ONCE = 1024  # their lists are held twice for a moment
_DIGIT_BITS = 8
_DIGITS = 1 << _DIGIT_BITS
_RAW_MOVE = np.dtype((np.void, MOVE.itemsize))  # numpy copies records field by field, and raw bytes at once


class Pool(NamedTuple):
    """All games' lists, end to end. Each is sorted by score, lowest first."""

    moves: Array
    starts: Array
    counts: Array


@inlined
def moves_of(pool: Pool, game: int) -> tuple[int, int]:
    return pool.starts[game], pool.starts[game] + pool.counts[game]


class TurnMoves:
    def __init__(self, games: int) -> None:
        self._pool = Pool(np.empty(0, MOVE), np.zeros(games, np.int64), np.zeros(games, np.int64))
        self._turns = np.full(games, _STALE)
        self._used = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return TurnMoves, (len(self._turns),)

    def forget(self, games: Array) -> None:
        self._turns[games] = _STALE

    def covering(self, games: Array, rules: Record, lexicon: Lexicon, states: Array) -> Pool:
        """The pool, with the lists of these games up to date."""
        stale = _stale_games(states, self._turns, games)
        if len(stale):
            counts = self._pool.counts
            expected = int(counts[stale].sum()) if len(counts) > 1 else 0
            counts[stale] = 0
            self._make_room(expected)  # now, while there is least to move
            index = lexicon.gaddag, lexicon.anagram_filter, lexicon.graph
            for first in range(0, len(stale), _GAMES_AT_ONCE):
                some = stale[first : first + _GAMES_AT_ONCE]
                found = np.empty(len(some), np.int64)
                given = rules, *index, states, some, found
                self._append(run_sliced(_list_turns, len(some), *given, smallest=HEAVY_SLICE))
                _register(self._pool, self._turns, states, some, found, self._used)
        return self._pool

    def _append(self, parts: list[Array]) -> None:
        if len(self._turns) == 1:
            self._pool, self._used = self._pool._replace(moves=parts[0]), len(parts[0])
            return
        sizes = [len(part) for part in parts]
        self._make_room(sum(sizes))
        edges = list(itertools.accumulate(sizes, initial=self._used))
        moves, self._used = self._pool.moves.view(_RAW_MOVE), edges[-1]

        def copy(start: int, stop: int) -> None:
            for part in range(start, stop):
                moves[edges[part] : edges[part + 1]] = parts[part].view(_RAW_MOVE)

        run_sliced(copy, len(parts), smallest=2)

    def _make_room(self, size: int) -> None:
        """If this many moves do not fit, drop the stale lists. If they then barely fit, take a larger array."""
        old = self._pool.moves
        if self._used + size > len(old):
            self._used = _compact(self._pool, self._pool.starts.argsort())
            if 5 * (self._used + size) > 4 * len(old):
                self._pool = self._pool._replace(moves=np.empty(3 * (self._used + size) // 2, MOVE))
                self._pool.moves.view(_RAW_MOVE)[: self._used] = old.view(_RAW_MOVE)[: self._used]


@kernel
def _stale_games(states: Array, turns: Array, games: Array) -> Array:
    stale, seen, count = np.empty(min(len(games), len(turns)), np.int64), np.zeros(len(turns), np.bool_), 0
    for game in games:
        if turns[game] != states[game].turn and not (seen[game] or states[game].over or states[game].truncated):
            stale[count], seen[game], count = game, True, count + 1
    return stale[:count]


@kernel
def _register(pool: Pool, turns: Array, states: Array, games: Array, counts: Array, end: int) -> None:
    """Note the lists that were just appended, up to `end`."""
    for row in range(len(games) - 1, -1, -1):
        end -= counts[row]
        pool.starts[games[row]], pool.counts[games[row]], turns[games[row]] = end, counts[row], states[games[row]].turn


@kernel
def _compact(pool: Pool, games_by_start: Array) -> int:
    used = 0
    for game in games_by_start:
        moves, lower = pool.moves[pool.starts[game] :], pool.moves[used:]
        for place in range(pool.counts[game] if used < pool.starts[game] else 0):
            lower[place] = moves[place]
        pool.starts[game], used = used, used + pool.counts[game]
    return used


@kernel
def _list_turns(
    start: int,
    stop: int,
    rules: Record,
    gaddag: Array,
    anagrams: Array,
    graph: WordGraph,
    states: Array,
    games: Array,
    counts: Array,
) -> Array:
    work, listed, used = new_workspace(int64(0), int64(0)), np.empty(0, MOVE), 0
    for row in range(start, stop):
        state = states[games[row]]
        work, count = generate(work, rules, gaddag, anagrams, state.board, state.rack, False)
        if not rules.top_takes_all:
            count = _keep_listable(rules, graph, state.board, work.moves, count)
        if used + count > len(listed):
            earlier, listed = listed, np.empty(2 * used + count + 1024 * (stop - row - 1), MOVE)
            for place in range(used):
                listed[place] = earlier[place]
        _sort_by_score(work.moves[:count], listed[used : used + count])
        if not rules.top_takes_all:
            _mark_repeats(listed[used : used + count], np.empty(4 * count, np.int32))
        counts[row], used = count, used + count
    return listed[:used]


@helper
def _keep_listable(rules: Record, graph: WordGraph, board: Array, moves: Array, count: int) -> int:
    kept = 0
    for place in range(count):
        moves[kept] = moves[place]
        kept += (moves[kept].length >= rules.min_letters) | (moves[kept].score >= rules.min_points)
    for place in range(kept):
        moves[place].word = word_of(graph, board, moves[place])
    return kept


@helper
def _sort_by_score(moves: Array, ordered: Array) -> None:
    """A stable radix sort, which nearly always takes one pass. It spoils `moves`."""
    starts, top, shift = stack_array(_DIGITS, np.int64), 0, 0
    for place in range(len(moves)):
        top = max(top, moves[place].score)
    while True:
        for digit in range(_DIGITS):
            starts[digit] = 0
        for place in range(len(moves)):
            starts[(moves[place].score >> shift) & (_DIGITS - 1)] += 1
        before = 0
        for digit in range(_DIGITS):
            starts[digit], before = before, before + starts[digit]
        for place in range(len(moves)):
            digit = (moves[place].score >> shift) & (_DIGITS - 1)
            ordered[starts[digit]] = moves[place]
            starts[digit] += 1
        shift += _DIGIT_BITS
        if not top >> shift:
            return
        for place in range(len(moves)):
            moves[place] = ordered[place]


@helper
def _mark_repeats(moves: Array, latest: Array) -> None:
    """Going down from the top score, compare each move with the last one that had its word."""
    slots = 1
    while 2 * slots <= len(latest):
        slots *= 2
    for slot in range(len(latest)):
        latest[slot] = -1
    for place in range(len(moves) - 1, -1, -1):
        move = moves[place]
        slot = (move.word * 40_503 >> 3) & (slots - 1)
        while latest[slot] >= 0 and moves[latest[slot]].word != move.word:
            slot = (slot + 1) & (slots - 1)
        move.repeats_word = latest[slot] >= 0
        move.repeats_score = move.repeats_word and moves[latest[slot]].score == move.score
        latest[slot] = place
