"""The short forms in which people write a board and a rack."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationInfo

from wordzoo.envs.core.options import alphabet_of
from wordzoo.envs.crossword.board.reading import read_board, write_board
from wordzoo.envs.crossword.board.records import SIDE
from wordzoo.envs.errors import InputError, quoted
from wordzoo.envs.lexicon.alphabet import composed

_CGP_ROW = re.compile(r"(?:[0-9]{1,2}|[^\W\d_])+")


def _tidy_board(rows: Any, info: ValidationInfo) -> list[str]:
    return write_board(read_board(rows, alphabet_of(info)), alphabet_of(info))


Board = Annotated[list[str], BeforeValidator(_tidy_board)]
"""A view's board."""


def read_position(text: str) -> dict[str, Any]:
    """Return `board` and `rack` from a CGP string, or from 15 rows and then the rack."""
    if fields := cgp_fields(text):
        return _read_cgp(fields)
    lines = [line for line in text.replace("/", "\n").splitlines() if line.strip(" \t,;")]
    *rows, rack = lines if len(lines) > SIDE else text.replace("/", " ").split() or [""]
    if len(rows) != SIDE:
        raise InputError(
            f"A position is {SIDE} rows and then the rack, or a CGP string. This has {len(rows) + 1} parts."
        )
    return {"board": rows, "rack": re.sub(r"(?i)^\s*rack\s*[:=]|[\s,;]", "", rack)}


def cgp_fields(text: str) -> list[str]:
    """Return the parts of a CGP string: the board, the racks, and any more. Any other text has none."""
    fields = composed(text).replace(",", " ").split()
    fields = fields[1:] if fields and fields[0].lower() == "cgp" else fields
    return fields if fields and "/" in fields[0] and "." not in fields[0] else []


def _read_cgp(fields: list[str]) -> dict[str, Any]:
    """Read the board and the first rack, and leave out the scores and the operations, such as `lex`."""
    rows = []
    for number, row in enumerate(fields[0].split("/"), 1):
        if not _CGP_ROW.fullmatch(row):
            raise InputError(f"Row {number} of the CGP board, {quoted(row)}, may hold only letters and counts of gaps.")
        rows.append(re.sub("[0-9]{1,2}", lambda gap: "." * int(gap[0]), row))
    if len(fields) < 2 or not (rack := fields[1].partition("/")[0]):
        raise InputError("The CGP string gives no rack for the player to move. It follows the board, as in AEINRST/.")
    return {"board": rows, "rack": rack}
