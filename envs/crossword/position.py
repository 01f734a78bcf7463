"""A seat's view of a crossword game, and the short forms in which people write a position."""

import re
from fractions import Fraction
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.views import Count, View, impossible
from wordzoo.envs.crossword.boards import read_board, read_rack, read_tiles, write_board, write_tiles
from wordzoo.envs.crossword.options import TILE_SYMBOLS
from wordzoo.envs.crossword.records import BLANK, SIDE
from wordzoo.envs.errors import InputError, quoted

_CGP_ROW = re.compile(r"(?:[0-9]{1,2}|[A-Za-z])+")
_LARGEST_DENOMINATOR = 10**6


class CrosswordView(View):
    board: Annotated[list[str], BeforeValidator(lambda rows: write_board(read_board(rows)))]
    rack: str
    bag: str | None = None
    idle_turns: Count = 0


def restore_tiles(view: CrosswordView, tile_set: Array, state: Record) -> None:
    board = read_board(view.board)
    rack = read_tiles(view.rack, "The rack") if view.over and not view.rack else read_rack(view.rack)
    shown = rack + np.bincount(np.minimum(board[board >= 0], BLANK), minlength=BLANK + 1)
    bag = tile_set - shown if view.bag is None else read_tiles(view.bag, "The bag")
    for kind in np.flatnonzero(shown + np.maximum(bag, 0) > tile_set):
        name = "blanks" if kind == BLANK else f"of {TILE_SYMBOLS[kind]}"
        total = shown[kind] + max(bag[kind], 0)
        raise impossible(f"it has {total} {name}, and the tile set has {tile_set[kind]}")
    state["board"], state["rack"], state["bag"], state["idle_turns"] = board, rack, bag, view.idle_turns


def score_residues(scores: Array) -> Array:
    """What each score lost when its sum of shares was written as a float, so that ties still come out exactly."""
    values, places = np.unique(scores, return_inverse=True)
    exact = [Fraction(value).limit_denominator(_LARGEST_DENOMINATOR) for value in values]
    lost = [float(near - Fraction(value)) * (float(near) == value) for near, value in zip(exact, values, strict=True)]
    return np.array(lost)[places]


def view_keys(state: Record) -> dict[str, Any]:
    return {
        "board": write_board(state["board"]),
        "rack": write_tiles(state["rack"]),
        "bag": write_tiles(state["bag"]),
        "idle_turns": int(state["idle_turns"]),
    }


def read_position(text: str) -> dict[str, Any]:
    """A view from a CGP string, or from 15 rows and then the rack."""
    fields = text.replace(",", " ").split()
    fields = fields[1:] if fields and fields[0].lower() == "cgp" else fields
    if fields and "/" in fields[0] and "." not in fields[0]:
        return _read_cgp(fields)
    lines = [line for line in text.replace("/", "\n").splitlines() if line.strip(" \t,;")]
    *rows, rack = lines if len(lines) > SIDE else text.replace("/", " ").split() or [""]
    if len(rows) != SIDE:
        raise InputError(
            f"A position is {SIDE} rows and then the rack, or a CGP string. This has {len(rows) + 1} parts."
        )
    return {"board": rows, "rack": re.sub(r"(?i)^\s*rack\s*[:=]|[\s,;]", "", rack)}


def _read_cgp(fields: list[str]) -> dict[str, Any]:
    """The board and the first rack. The scores and the operations, such as `lex`, are for a two-player game."""
    rows = []
    for number, row in enumerate(fields[0].split("/"), 1):
        if not _CGP_ROW.fullmatch(row):
            raise InputError(
                f"Row {number} of the CGP board, {quoted(row)}, may hold only A-Z, a-z and counts of gaps."
            )
        rows.append(re.sub("[0-9]{1,2}", lambda gap: "." * int(gap[0]), row))
    if len(fields) < 2 or not (rack := fields[1].partition("/")[0]):
        raise InputError("The CGP string gives no rack for the player to move. It follows the board, as in AEINRST/.")
    return {"board": rows, "rack": rack}
