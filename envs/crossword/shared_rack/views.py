"""A seat's view of a shared-rack game: writing it, checking that it could be real, and taking it up."""

from fractions import Fraction
from typing import Any

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.views import Count, View
from wordzoo.envs.crossword.board.positions import Board
from wordzoo.envs.crossword.board.reading import read_board, read_rack, read_tiles, tiles_left, write_board, write_tiles
from wordzoo.envs.lexicon.alphabet import Alphabet

_LARGEST_DENOMINATOR = 10**6


class SharedRackView(View):
    board: Board
    rack: str
    bag: str | None = None
    idle_turns: Count = 0


def restore_tiles(view: SharedRackView, alphabet: Alphabet, tile_set: Array, state: Record) -> None:
    board = read_board(view.board, alphabet)
    rack = (
        read_tiles(view.rack, alphabet, "The rack") if view.over and not view.rack else read_rack(view.rack, alphabet)
    )
    stated = 0 if view.bag is None else read_tiles(view.bag, alphabet, "The bag")
    left = tiles_left(board, rack + stated, tile_set, alphabet)
    bag = left if view.bag is None else stated
    state["board"], state["rack"], state["bag"], state["idle_turns"] = board, rack, bag, view.idle_turns


def score_residues(scores: Array) -> Array:
    """Return what each score lost when its sum of shares became a float, so that ties still come out exactly."""
    values, places = np.unique(scores, return_inverse=True)
    exact = [Fraction(value).limit_denominator(_LARGEST_DENOMINATOR) for value in values]
    lost = [float(near - Fraction(value)) * (float(near) == value) for near, value in zip(exact, values, strict=True)]
    return np.array(lost)[places]


def view_keys(state: Record, alphabet: Alphabet) -> dict[str, Any]:
    return {
        "board": write_board(state["board"], alphabet),
        "rack": write_tiles(state["rack"], alphabet),
        "bag": write_tiles(state["bag"], alphabet),
        "idle_turns": int(state["idle_turns"]),
    }
