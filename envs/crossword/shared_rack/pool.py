"""Each game's legal moves for the turn: generated once, when first needed, and shared by all its seats."""

from typing import Any, NamedTuple

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import add_atomically, clear, new_array, stack_array
from wordzoo.envs.compiled.jit import helper, inlined, kernel, step_kernel
from wordzoo.envs.compiled.threads import HEAVY_SLICE, run_sliced
from wordzoo.envs.crossword.board.generator import generate, new_workspace
from wordzoo.envs.crossword.board.records import BLANK, MOVE
from wordzoo.envs.crossword.board.words import find_word_ids
from wordzoo.envs.crossword.shared_rack.rules import is_listable
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.lexicon.lexicon import Lexicon

_STALE = -1
_ENTRY = record_type(("start", "i8"), ("count", "i8"), ("turn", "i8"))
_USUAL_MOVES = np.array([500, 4000, 20_000, 60_000])
"""By the number of blanks on the rack. It is only a first guess at the room that a list needs."""
_DIGIT_BITS = 8
_DIGITS = 1 << _DIGIT_BITS
_RAW_MOVE = np.dtype((np.void, MOVE.itemsize))  # numpy copies records field by field, and raw bytes at once


class Pool(NamedTuple):
    """All games' lists, end to end. Each is sorted by score, lowest first."""

    moves: Array
    entries: Array
    """For each game, where its list is, and the turn that it was made for."""


@inlined
def moves_of(pool: Pool, game: int) -> tuple[int, int]:
    """Return where a game's list starts and ends."""
    entry = pool.entries[game]
    return entry.start, entry.start + entry.count


@helper
def top_score(pool: Pool, game: int) -> int:
    first, end = moves_of(pool, game)
    return int64(pool.moves[end - 1].score if end > first else 0)  # type: ignore[no-any-return]


class PoolKeeper:
    """It keeps a batch's pool up to date. A copy or a pickle starts empty, since the lists can be made again."""

    def __init__(self, games: int) -> None:
        self._pool = Pool(np.empty(0, MOVE), np.zeros(games, _ENTRY))
        self._turns, self._used = self._pool.entries["turn"], np.zeros(1, np.int64)
        self._turns[:] = _STALE

    def __reduce__(self) -> tuple[Any, ...]:
        return PoolKeeper, (len(self._turns),)

    def forget(self, games: Array) -> None:
        self._turns[games] = _STALE

    def covering(self, games: Array, settings: Record, lexicon: Lexicon, states: Array) -> Pool:
        """Return the pool, with the lists of these games up to date."""
        if len(states) == 1 and self._turns.item() == states["turn"].item():
            return self._pool
        caution = 1
        while True:
            stale = np.empty(len(games), np.int64)
            count, expected = _release_stale(states, self._pool.entries, self._used, games, stale)
            if not count:
                return self._pool
            self._make_room(caution * expected)
            given = settings, lexicon.gaddag, lexicon.graph, states, stale, self._pool, self._used
            if all(run_sliced(_list_turns, count, *given, smallest=HEAVY_SLICE)):
                return self._pool
            caution *= 2

    def _make_room(self, size: int) -> None:
        """If this many moves do not fit, drop the stale lists. If they then barely fit, take a larger array."""
        old, used = self._pool.moves, self._used.item()
        if used + size > len(old):
            if used:
                self._used[0] = used = _compact(self._pool, self._pool.entries["start"].argsort())
            if 5 * (used + size) > 4 * len(old):
                self._pool = self._pool._replace(moves=np.empty(3 * (used + size) // 2, MOVE))
                self._pool.moves.view(_RAW_MOVE)[:used] = old.view(_RAW_MOVE)[:used]


@kernel
def _release_stale(states: Array, entries: Array, used: Array, games: Array, stale: Array) -> tuple[int, int]:
    """List in `stale` the games whose lists are out of date. Return their number, and the room that they may need."""
    count = expected = largest = 0
    for game in games:
        state, entry = states[game], entries[game]
        if entry.turn != state.turn and entry.count >= 0 and not (state.over or state.truncated):
            usual = _USUAL_MOVES[state.rack[BLANK]]
            stale[count], entry.count = game, -1  # so that a game is listed once, however many rows name it
            count, expected, largest = count + 1, expected + usual, max(largest, usual)
    for place in range(count):
        entries[stale[place]].count = 0
    if count == len(entries):
        used[0] = 0
    return count, expected + 4 * largest


@kernel
def _compact(pool: Pool, games_by_start: Array) -> int:
    used = 0
    for game in games_by_start:
        entry = pool.entries[game]
        for place in range(entry.count if used < entry.start else 0):
            pool.moves[used + place] = pool.moves[entry.start + place]
        entry.start, used = used, used + entry.count
    return used


@step_kernel
def _list_turns(
    start: int,
    stop: int,
    settings: Record,
    gaddag: Array,
    graph: WordGraph,
    states: Array,
    games: Array,
    pool: Pool,
    used: Array,
) -> bool:
    """Return False if the pool is too small. The caller then grows it, and tries again for the games that are left."""
    work = new_workspace(int64(0))
    for row in range(start, stop):
        state, entry = states[games[row]], pool.entries[games[row]]
        work, count = generate(work, settings.board, gaddag, state.board, state.rack)
        if not settings.top_takes_all:
            count = _keep_listable(settings, graph, state.board, work.moves, count)
        first = add_atomically(used, count)
        if first + count > len(pool.moves):
            return False
        _sort_by_score(work.moves[:count], pool.moves[first : first + count])
        if not settings.top_takes_all:
            _mark_repeats(pool.moves[first : first + count], new_array(4 * count, np.int32))
        entry.start, entry.count, entry.turn = first, count, state.turn
    return True


@helper
def _keep_listable(settings: Record, graph: WordGraph, board: Array, moves: Array, count: int) -> int:
    kept = 0
    for place in range(count):
        moves[kept] = moves[place]
        kept += is_listable(settings, moves[kept])
    find_word_ids(graph, board, moves[:kept])
    return kept


@helper
def _sort_by_score(moves: Array, ordered: Array) -> None:
    """A stable radix sort, which nearly always takes one pass. It spoils `moves`."""
    starts, top, shift = stack_array(_DIGITS, np.int64), 0, 0
    for place in range(len(moves)):
        top = max(top, int64(moves[place].score))
    while True:
        clear(starts)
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
