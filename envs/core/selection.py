"""Choosing which moves a menu keeps."""

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.jit import helper


@helper
def _outranks(moves: Array, first: int, second: int) -> bool:
    """Ties go to the later move, so that the order is total."""
    return bool(
        moves[first].score > moves[second].score or (moves[first].score == moves[second].score and first > second)
    )


@helper
def _insert(moves: Array, move: int, kept: Array, place: int) -> None:
    while place and _outranks(moves, move, kept[place - 1]):
        kept[place] = kept[place - 1]
        place -= 1
    kept[place] = move


@helper
def keep_best_and_spread(moves: Array, count: int, kept: Array, slots: int, best_slots: int) -> int:
    """Fill `kept` with indices, best points first: the best moves, then others evenly spaced through the list."""
    best_slots = min(count, slots if count <= slots else best_slots)
    for seen in range(count):
        move = count - 1 - seen  # generators find short words first, so from the end most are turned away at once
        if seen < best_slots:
            _insert(moves, move, kept, seen)
        elif _outranks(moves, move, kept[best_slots - 1]):
            _insert(moves, move, kept, best_slots - 1)
    filled, others, owed = best_slots, count - best_slots, 0
    if others:
        last_best = kept[best_slots - 1]
        for move in range(count - 1, -1, -1):
            owed += (slots - best_slots) * _outranks(moves, last_best, move)
            if owed >= others:
                owed -= others
                _insert(moves, move, kept, filled)
                filled += 1
    return filled
