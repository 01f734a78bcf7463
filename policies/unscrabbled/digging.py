"""A beam search for the clears that dig a target into place.

It plays only tiles that are on the grid now. Refills land above those, so a line that it completes is certain to work.
Worths are logs of points.
"""

from typing import NamedTuple

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.intrinsics import count_bits, lowest_bit, stack_array, without_lowest_bit
from wordzoo.envs.compiled.jit import FALSE, allocating, helper, kernel
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.unscrabbled import (
    CELLS,
    EMPTY,
    MOVE,
    SIDE,
    Setup,
    Workspace,
    generate,
    let_fall,
    new_workspace,
    turns_gained,
)
from wordzoo.policies.unscrabbled.targets import DIG_COST, FIRST_COLUMN, TARGET, Words, digs_needed, find_targets

POSITION = record_type(("grid", "i1", CELLS), ("turns", "i8"), ("words_left", "i8"), ("vocabulary", "i8"))
CANDIDATE = record_type(("worth", "f8"), ("move", MOVE))
"""A move to play now, with the worth of the best line that starts with it."""

_LINE = record_type(
    ("promise", "f8"),
    ("key", "i8"),  # lines that leave one target in the same cells share it
    ("target", "i8"),
    ("points", "f8"),
    ("spent", "f8"),
    ("turns", "i8"),
    ("first", MOVE),
    ("grid", "i1", CELLS),  # the target's own tiles are `EMPTY`, so that no clear takes them
    ("cells", "i1", LONGEST_WORD),
)
_DEEPEST, _MOST_DIGS = 8, 14
_WORD_COST = 0.05
_TURN_COST = 1.0
_LAST_TURN_COST = 20.0
_DOUBT = 1.5
"""What a line loses if it ends with tiles still to dig."""
_DOUBT_PER_DIG = 0.1
_JUNK_WORTH = 0.01


class Knowledge(NamedTuple):
    """What the search knows of the rules and the lexicon."""

    setup: Setup
    words: Words
    junk: Array
    """By letter, how much rarer it is in long words than the average refill."""


@kernel
def find_lines(start: int, stop: int, known: Knowledge, width: int, positions: Array, candidates: Array) -> None:
    """Fill each position's row of `candidates`, in no order. A place with no move has a worth of minus infinity."""
    work, targets, beams = new_workspace(int64(0)), np.empty(2 * width, TARGET), np.empty((2, 2 * width), _LINE)
    for row in range(start, stop):
        position = positions[row]
        work, moves = generate(work, known.setup, position.grid, position.vocabulary, FALSE)
        _offer_points_now(known, position, work.moves[:moves], candidates[row])
        most_digs = min(_MOST_DIGS, 3 * (position.words_left - 1))
        count = find_targets(known.words, position.grid, known.setup.settings.size, most_digs, targets)
        _open_lines(position, targets[:count], beams[0])
        for depth in range(1, min(_DEEPEST + 1, position.words_left)):
            lines, longer = beams[(depth - 1) % 2], beams[depth % 2, :width]
            work, count = _deepen(work, known, position, targets, depth, lines[:count], longer, candidates[row])


@allocating
def _deepen(
    work: Workspace,
    known: Knowledge,
    position: Record,
    targets: Array,
    depth: int,
    lines: Array,
    longer: Array,
    candidates: Array,
) -> tuple[Workspace, int]:
    for place in range(len(longer)):
        longer[place].promise, longer[place].key = -np.inf, -1
    for place in range(len(lines)):
        line = lines[place]
        work, moves = generate(work, known.setup, line.grid, position.vocabulary, FALSE)
        for move in work.moves[:moves]:
            _try_clear(known, position.words_left, targets[line.target], depth, line, move, longer, candidates)
    count = 0
    for place in range(len(longer)):
        count += longer[place].promise > -np.inf
    return work, count


@helper
def _cost_of(known: Knowledge, grid: Array, move: Record, turns: int, words_left: int) -> float:
    """Return what a clear uses up. Turns are dearer when few, and free if there is one for each word left."""
    cost, tiles, turns_left = _WORD_COST, move.tiles, turns + turns_gained(known.setup.settings, int64(move.length))
    while tiles:
        cost, tiles = cost - _JUNK_WORTH * known.junk[grid[lowest_bit(tiles)]], without_lowest_bit(tiles)
    if turns_left < min(turns, words_left - 1):
        cost += _TURN_COST * min(words_left / 50, 1.0) / turns_left if turns_left else _LAST_TURN_COST
    return cost


@helper
def _offer_points_now(known: Knowledge, position: Record, moves: Array, candidates: Array) -> None:
    for place in range(len(candidates)):
        candidates[place].worth = -np.inf
    for move in moves:
        cost = _cost_of(known, position.grid, move, position.turns, position.words_left)
        _offer(move, np.log1p(move.score) - cost * (position.words_left > 1), candidates)


@helper
def _offer(move: Record, worth: float, candidates: Array) -> None:
    """It takes the place of the same move, or else of the worst."""
    chosen = 0
    for place in range(len(candidates)):
        if candidates[place].move.tiles == move.tiles and candidates[place].move.word == move.word:
            chosen = place
            break
        if candidates[place].worth < candidates[chosen].worth:
            chosen = place
    if worth > candidates[chosen].worth:
        candidates[chosen].worth, candidates[chosen].move = worth, move


@helper
def _open_lines(position: Record, targets: Array, lines: Array) -> None:
    for place in range(len(targets)):
        line, target = lines[place], targets[place]
        line.target, line.points, line.spent, line.turns = place, 0, _WORD_COST, position.turns
        for cell in range(CELLS):
            line.grid[cell] = position.grid[cell]
        for letter in range(target.length):
            line.cells[letter], line.grid[target.cells[letter]] = target.cells[letter], EMPTY


@helper
def _try_clear(
    known: Knowledge,
    words_left: int,
    target: Record,
    depth: int,
    line: Record,
    move: Record,
    longer: Array,
    candidates: Array,
) -> None:
    after, key, moved = stack_array(1, _LINE)[0], line.target, 0
    for letter in range(target.length):
        cell = line.cells[letter]
        drop = count_bits(move.tiles & FIRST_COLUMN << cell)
        after.cells[letter], key, moved = cell + SIDE * drop, key * 67 + cell + SIDE * drop, moved + drop
    after.turns = line.turns + turns_gained(known.setup.settings, int64(move.length))
    if after.turns <= 0 or (not moved and move.length < 5):
        return
    digs = digs_needed(after.cells, target.length, known.setup.settings.size)
    if digs > 3 * (words_left - depth - 1) or digs > _MOST_DIGS:
        return
    after.key, after.target, after.points = key, line.target, line.points + move.score
    after.spent = line.spent + _cost_of(known, line.grid, move, line.turns, words_left - depth + 1)
    after.first = move if depth == 1 else line.first
    after.promise = np.log(target.score + after.points) - DIG_COST * digs - after.spent
    if not digs:
        _offer(after.first, after.promise, candidates)
        return
    if depth + digs + 3 <= words_left:
        _offer(after.first, after.promise - _DOUBT - _DOUBT_PER_DIG * digs, candidates)
    if after.promise > longer[-1].promise:
        _clear(known.setup.settings.size, line.grid, move.tiles, after.grid)
        _rank(after, longer)


@helper
def _clear(size: int, grid: Array, tiles: int, cleared: Array) -> None:
    for cell in range(CELLS):
        cleared[cell] = grid[cell]
    for column in range(size):
        for row in range(let_fall(cleared, size, column, tiles)):
            cleared[row * SIDE + column] = EMPTY


@helper
def _rank(line: Record, lines: Array) -> None:
    """Keep the lines best first, with one for each key."""
    place = 0
    while place < len(lines) - 1 and lines[place].key != line.key and lines[place].promise > -np.inf:
        place += 1
    if lines[place].promise < line.promise:
        while place and lines[place - 1].promise < line.promise:
            lines[place] = lines[place - 1]
            place -= 1
        lines[place] = line
