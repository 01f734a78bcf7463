"""The fields that every game's state has, and the containers that the core and the kernels fill for each other."""

from typing import Any, NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array, record_type

# What a step does for one seat.
WAITS, SPELLS, PLAYS, FORFEITS, FAILS_TO_WAIT = range(5)


def state_type(*own_fields: tuple[Any, ...]) -> np.dtype[np.void]:
    """The record of one game."""
    return record_type(("seed", "i8"), ("turn", "i8"), ("over", "?"), ("truncated", "?"), *own_fields)


def player_type(longest_spelling: int, *own_fields: tuple[Any, ...]) -> np.dtype[np.void]:
    """The record of one seat in one game."""
    return record_type(
        ("score", "f8"),
        ("paid", "f8"),  # the rewards collected so far
        ("decisions", "i4"),
        ("moves", "i4"),
        ("illegal", "i4"),
        ("to_act", "?"),
        ("vocabulary", "i1"),
        ("spelled", "i2"),
        ("steps", "i2", longest_spelling),  # the first `spelled` are the unfinished move
        *own_fields,
    )


class Menu(NamedTuple):
    """Zeroed arrays for a menu kernel to fill, for each row whose seat is to act."""

    moves: Array
    """By game, seat and slot, since the core keeps it until the seat acts. The rest are by row."""
    features: Array
    mask: Array
    totals: Array
    """How many legal moves there are, on the menu or not."""


class GreedySeats(NamedTuple):
    """The seats that a kernel is to play for."""

    games: Array
    """Each game in which one of them is to act, once."""
    owned: Array
    """By game and seat."""
    vocabulary: int
    turn_limit: int


class Choices(NamedTuple):
    """Zeroed arrays, by row and action, for a `spell` kernel to fill for each row whose seat is to act."""

    features: Array
    mask: Array
