"""The endgame of two seats. With the bag empty each knows the other's rack, so alpha-beta search applies.

A value is the margin that the mover gains from a position to the end. The search always goes to the end of the game,
and saves work by trying only the `width` likeliest moves, half as many at each deeper turn. If it left none out, its
value is exact.
"""

from typing import NamedTuple

import numpy as np
from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import borrowed, clear, new_array, stack_array
from wordzoo.envs.compiled.jit import allocating, helper, kernel
from wordzoo.envs.crossword.classic import (
    KINDS,
    LEAVES,
    MOST_LEAVES,
    MOVE,
    PLAYER,
    SQUARES,
    STATE,
    Workspace,
    Worlds,
    keep_move,
    leave_of,
    list_words,
    make_move,
    new_workspace,
    number_leaves,
    place_tiles,
    rack_value,
)

UNBOUNDED = 2**40
EFFORT = record_type(("work", "i8"), ("limit", "i8"), ("left_out", "?"))
"""A unit of work is about the time to list one move. A search stops, with no value, once its work passes its limit."""

_WORK_A_POSITION = 450
_MOST_TURNS = 32  # 14 tiles, with a pass before each
_ROOM = 2**14
_COST_OF_A_TURN, _COST_OF_BEING_STUCK = 12, 10
_NO_WORD = -UNBOUNDED
_TURN = record_type(
    ("alpha", "i8"),
    ("beta", "i8"),
    ("best", "i8"),
    ("next", "i8"),  # the moves from here up to `end` are still to be tried
    ("end", "i8"),
    ("passes_left", "i8"),  # this many in a row end the game
    ("rack", "i2", KINDS),
    ("other_rack", "i2", KINDS),
    ("board", "i1", SQUARES),
)


class Stacks(NamedTuple):
    """The moves of every turn of the line in hand, end to end, and how promising each is."""

    moves: Array
    promises: Array


@allocating
def new_stacks() -> Stacks:
    return Stacks(new_array(_ROOM + _MOST_TURNS, MOVE), new_array(_ROOM + _MOST_TURNS, np.float32))


@kernel
def first_moves(worlds: Worlds, game: int) -> Array:
    """Return the mover's words and the pass, likeliest first."""
    state, players, turn = worlds.games[game], worlds.players[game], stack_array(1, _TURN)[0]
    _start(worlds.settings, state, players, turn)
    work, vocabulary = new_workspace(int64(0)), int64(players[state.mover].vocabulary)
    work, count = list_words(work, worlds.settings.board, worlds.lexicon, turn.board, turn.rack, vocabulary)
    moves, promises = np.zeros(count + 1, MOVE), np.empty(count + 1, np.float32)
    for place in range(count):
        moves[place] = work.moves[place]
    _find_promises(worlds.settings, turn, moves, promises)
    return moves[np.argsort(-promises, kind="mergesort")]


@kernel
def value_moves(
    start: int,
    stop: int,
    worlds: Worlds,
    game: int,
    moves: Array,
    alpha: int,
    width: int,
    efforts: Array,
    values: Array,
) -> None:
    """Value some first moves. A value that is no more than `alpha` is only an upper bound."""
    worlds = borrowed(worlds)
    work, stacks = new_workspace(int64(0)), new_stacks()
    after, players, seat = stack_array(1, STATE), stack_array(2, PLAYER), worlds.games[game].mover
    for place in range(start, stop):
        after[0], players[0], players[1] = worlds.games[game], worlds.players[game, 0], worlds.players[game, 1]
        players[0].score = players[1].score = 0
        make_move(worlds.settings, after[0], players, moves[place])
        values[place] = gain = int64(players[seat].score - players[1 - seat].score)
        if not after[0].over:
            work, reply = solve(work, stacks, worlds, after[0], players, gain - alpha, width, efforts[place])
            values[place] -= reply


@allocating
def solve(
    work: Workspace,
    stacks: Stacks,
    worlds: Worlds,
    state: Record,
    players: Array,
    beta: int,
    width: int,
    effort: Record,
) -> tuple[Workspace, int]:
    """Return the value of a position to its mover. A value of `beta` or more is only a lower bound."""
    settings, turns, depth = worlds.settings, stack_array(_MOST_TURNS, _TURN), 0
    _start(settings, state, players, turns[0])
    turns[0].alpha, turns[0].beta, turns[0].next = -UNBOUNDED, beta, 0
    is_new = True
    while effort.work <= effort.limit:
        turn = turns[depth]
        if is_new:
            vocabulary = int64(players[(state.mover + depth) % 2].vocabulary)
            work, count = list_words(work, settings.board, worlds.lexicon, turn.board, turn.rack, vocabulary)
            effort.work += _WORK_A_POSITION + count
            effort.left_out |= _open(settings, turn, work.moves[:count], max(width >> depth, 1), stacks)
        is_new = turn.next < turn.end and turn.best < turn.beta
        if is_new:
            _play(settings, turn, stacks.moves[turn.next], turns[depth + 1])
            depth += 1
        elif depth:
            depth -= 1
            turns[depth].best = max(turns[depth].best, stacks.moves[turns[depth].next].score - turn.best)
            turns[depth].next += 1
        else:
            break
    return work, turns[0].best


@helper
def _start(settings: Record, state: Record, players: Array, turn: Record) -> None:
    for kind in range(KINDS):
        turn.rack[kind], turn.other_rack[kind] = players[state.mover].rack[kind], players[1 - state.mover].rack[kind]
    for square in range(SQUARES):
        turn.board[square] = state.board[square]
    # If both seats pass, each faces the same choice again, so further passes change nothing.
    turn.passes_left = min(settings.max_idle_turns - state.idle_turns, 2)


@helper
def _play(settings: Record, turn: Record, move: Record, after: Record) -> None:
    for kind in range(KINDS):
        after.rack[kind], after.other_rack[kind] = turn.other_rack[kind], turn.rack[kind]
    for square in range(SQUARES):
        after.board[square] = turn.board[square]
    place_tiles(after.board, after.other_rack, move)
    after.alpha, after.beta, after.next = move.score - turn.beta, move.score - max(turn.alpha, turn.best), turn.end
    after.passes_left = min(settings.max_idle_turns, 2) if move.count else turn.passes_left - 1


@helper
def _open(settings: Record, turn: Record, words: Array, width: int, stacks: Stacks) -> bool:
    """Value the moves that end the game, and stack the likeliest of the others. Return whether any was left out."""
    leaves, plans, a_pass = stack_array(1, LEAVES)[0], stack_array(MOST_LEAVES, np.int64), stack_array(1, MOVE)
    own, others = rack_value(settings, turn.rack), rack_value(settings, turn.other_rack)
    best_out = _plan(settings, turn, words, leaves, plans)
    turn.best = max(best_out + 2 * others, others - own if turn.passes_left == 1 else -UNBOUNDED)
    turn.end = turn.next
    if turn.best >= turn.beta:
        return False
    room = max(min(width, (_ROOM - turn.next) // 2), 1)
    moves, promises, kept, count = stacks.moves[turn.next :][:room], stacks.promises[turn.next :][:room], int64(0), 0
    for place in range(len(words)):
        leave = leave_of(leaves, words[place])
        promise, count = np.float32(words[place].score + plans[uint64(leave)]), count + (leave > 0)
        if leave and (kept < room or promise > promises[room - 1]):
            kept = keep_move(moves, promises, kept, words[place], promise)
    if turn.passes_left > 1:
        clear(a_pass)
        kept, count = keep_move(moves, promises, kept, a_pass[0], np.float32(plans[leaves.whole])), count + 1
    turn.end += kept
    return bool(kept < count)


@helper
def _find_promises(settings: Record, turn: Record, moves: Array, promises: Array) -> None:
    leaves, plans = stack_array(1, LEAVES)[0], stack_array(MOST_LEAVES, np.int64)
    _plan(settings, turn, moves[:-1], leaves, plans)
    for place in range(len(moves)):
        promises[place] = moves[place].score + plans[leave_of(leaves, moves[place])]


@helper
def _plan(settings: Record, turn: Record, words: Array, leaves: Record, plans: Array) -> int:
    """Guess each leave's worth from the words that its tiles make now. Return the top score of a word that goes out."""
    tops, slots = stack_array(MOST_LEAVES, np.int64), stack_array(MOST_LEAVES, np.int64)
    values, playable, count = stack_array(MOST_LEAVES, np.int64), stack_array(MOST_LEAVES, np.int64), 0
    number_leaves(settings.board, turn.rack, leaves)
    for tiles in range(leaves.whole + 1):
        tops[tiles] = _NO_WORD
    for place in range(len(words)):
        tiles = leaves.whole - leave_of(leaves, words[place])
        tops[uint64(tiles)] = max(tops[uint64(tiles)], words[place].score)
    plans[0], slots[0], values[0], slot = rack_value(settings, turn.other_rack) + _COST_OF_A_TURN, 0, 0, 0
    for leave in range(1, leaves.whole + 1):
        # `slots` has a bit for each tile of the rack, so that one leave lies within another if its bits do.
        parent, kind = leaves.parents[leave], leaves.kinds[leave]
        slot += (kind, leaves.copies[leave]) != (leaves.kinds[leave - 1], leaves.copies[leave - 1]) or leave == 1
        slots[leave], values[leave] = slots[parent] | 1 << slot, values[parent] + settings.board.values[kind]
        playable[count], count = leave, count + (tops[leave] > _NO_WORD)
        best = -2 * values[leave] - _COST_OF_BEING_STUCK
        for tiles in playable[:count]:
            if not slots[uint64(tiles)] & ~slots[leave]:
                best = max(best, tops[uint64(tiles)] + plans[uint64(leave - tiles)] - _COST_OF_A_TURN)
        plans[leave] = best
    return tops[leaves.whole]  # type: ignore[no-any-return]
