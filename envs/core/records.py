"""The fields that every game's state has, and the containers that the core and the kernels fill for each other."""

from typing import Any, NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array, record_type

# An outcome is what an action does for one seat. The last two are illegal.
WAITS, SPELLS, PLAYS, FORFEITS, FAILS_TO_WAIT = range(5)
NO_LIMIT = 2**62
"""It stands in kernels for an option that is None."""


def state_type(*own_fields: tuple[Any, ...]) -> np.dtype[np.void]:
    """Return the record type of one game: `seed`, `turn`, `over`, `truncated` and the game's own fields."""
    return record_type(("seed", "i8"), ("turn", "i8"), ("over", "?"), ("truncated", "?"), *own_fields)


def player_type(longest_spelling: int, *own_fields: tuple[Any, ...]) -> np.dtype[np.void]:
    """Return the record type of one seat in one game. `longest_spelling` is the most `spell` steps in a move."""
    return record_type(
        ("score", "f8"),
        ("paid", "f8"),  # the rewards collected so far
        ("decisions", "i4"),  # the actions taken, counting each step of a spelled move
        ("moves", "i4"),
        ("illegal", "i4"),
        ("to_act", "?"),
        ("cut_short", "?"),  # it was to act when the game was truncated
        ("vocabulary", "i1"),
        ("spelled", "i2"),
        ("steps", "i2", longest_spelling),  # the first `spelled` are the unfinished move
        *own_fields,
    )


class Plan(NamedTuple):
    """What some actions would do, in vectors `(rows,)`. Making one changes nothing, so a step can be refused whole."""

    games: Array
    seats: Array
    actions: Array
    moves: Array
    """The move of each row that `PLAYS`."""
    outcomes: Array


OFFER = record_type(("decisions", "i4"), ("length", "i4"))
"""A menu that a seat was shown: how many decisions the seat had made by then, and how many slots were filled."""


class StepTerms(NamedTuple):
    """What a step needs beside its plan."""

    menu_moves: Array
    """With `offers`, the menus `(games, seats, slots)` to judge the plan by. Both are empty if it is judged already."""
    offers: Array
    turn_limit: int
    reward_mode: int
    rewards: Array
    """Where to pay every seat `(games, seats)`. It is empty if the rewards are to be collected later."""


class Menu(NamedTuple):
    """The arrays that a menu kernel fills. The first two are by game and seat, since they are kept for the step."""

    moves: Array
    offers: Array
    features: Array
    """`(rows, slots, columns)`"""
    mask: Array
    totals: Array
    """How many legal moves each row has, on the menu or not."""
    lengths: Array
    standing: Array


class Choices(NamedTuple):
    """The zeroed arrays that a `spell` kernel fills for each row whose seat is to act."""

    features: Array
    """`(rows, actions, columns)`"""
    mask: Array


class GreedySeats(NamedTuple):
    """The seats that a kernel is to play the best moves for."""

    games: Array
    """Each game in which one of them is to act, once."""
    owned: Array
    """Bools `(games, seats)` over the whole batch."""
    vocabulary: int
    turn_limit: int
