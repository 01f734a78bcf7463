"""A seat's view of a shared-rack game: writing it, checking that it could be real, and taking it up."""

from fractions import Fraction
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, ValidationInfo

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.options import alphabet_of
from wordzoo.envs.core.views import Count, View, impossible
from wordzoo.envs.crossword.board.reading import read_board, read_rack, read_tiles, write_board, write_tiles
from wordzoo.envs.crossword.board.records import BLANK
from wordzoo.envs.lexicon.alphabet import Alphabet

_LARGEST_DENOMINATOR = 10**6


def _tidy_board(rows: Any, info: ValidationInfo) -> list[str]:
    return write_board(read_board(rows, alphabet_of(info)), alphabet_of(info))


class SharedRackView(View):
    board: Annotated[list[str], BeforeValidator(_tidy_board)]
    rack: str
    bag: str | None = None
    idle_turns: Count = 0


def restore_tiles(view: SharedRackView, alphabet: Alphabet, tile_set: Array, state: Record) -> None:
    board = read_board(view.board, alphabet)
    rack = (
        read_tiles(view.rack, alphabet, "The rack") if view.over and not view.rack else read_rack(view.rack, alphabet)
    )
    shown = rack + np.bincount(np.minimum(board[board >= 0], BLANK), minlength=BLANK + 1)
    bag = tile_set - shown if view.bag is None else read_tiles(view.bag, alphabet, "The bag")
    for kind in np.flatnonzero(shown + np.maximum(bag, 0) > tile_set):
        name = "blanks" if kind == BLANK else f"of {alphabet.letters[kind]}"
        total = shown[kind] + max(bag[kind], 0)
        raise impossible(f"it has {total} {name}, and the tile set has {tile_set[kind]}")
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
