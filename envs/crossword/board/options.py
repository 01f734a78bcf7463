"""The options that every crossword game has: the premium squares, the tiles and their values."""

from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field

from wordzoo.envs.arrays import Record
from wordzoo.envs.core.options import by_letter
from wordzoo.envs.core.views import split_rows
from wordzoo.envs.crossword.board.records import BLANK, BOARD_SETTINGS, RACK_SIZE, SIDE
from wordzoo.envs.errors import quoted
from wordzoo.envs.letters import TILE_COUNTS, StandardTable
from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.envs.lexicon.tile_sets import BLANKS
from wordzoo.envs.validation import Whole

TILE_SET = StandardTable({**TILE_COUNTS, "?": BLANKS})
_UPPER_HALF = (
    "T..d...T...d..T",
    ".D...t...t...D.",
    "..D...d.d...D..",
    "d..D...d...D..d",
    "....D.....D....",
    ".t...t...t...t.",
    "..d...d.d...d..",
)
PREMIUMS = (*_UPPER_HALF, "T..d...D...d..T", *reversed(_UPPER_HALF))
BONUS = 50


def _checked_premiums(layout: Any) -> list[str]:
    rows = split_rows(layout, "the layout")
    if len(rows) != SIDE:
        raise ValueError(f"must have {SIDE} rows, not {len(rows)}")
    for number, row in enumerate(rows, 1):
        if len(row) != SIDE or set(row) - set(".dtDT"):
            raise ValueError(f"row {number}, {quoted(row)}, must be {SIDE} of the signs . d t D T")
    return rows


def _enough_for_a_rack(tiles: dict[str, int]) -> dict[str, int]:
    if sum(tiles.values()) < RACK_SIZE:
        raise ValueError(f"a rack needs {RACK_SIZE} tiles, and these are only {sum(tiles.values())}")
    if tiles["?"] > 3:
        raise ValueError("with more than 3 blanks, a rack could have millions of moves")
    return tiles


Tiles = Annotated[
    dict[str, Annotated[Whole, Field(ge=0, le=1000)]],
    BeforeValidator(lambda value, info: by_letter(value, info, "counts", blanks=True)),
    AfterValidator(_enough_for_a_rack),
    Field(validate_default=True),
]
Amount = Annotated[Whole, Field(ge=0, le=10**6)]
Premiums = Annotated[tuple[str, ...], BeforeValidator(_checked_premiums)]


def board_settings(alphabet: Alphabet, values: dict[str, int], premiums: tuple[str, ...], bonus: int) -> Record:
    """Return a `BOARD_SETTINGS` record."""
    settings, squares = np.zeros(1, BOARD_SETTINGS)[0], "".join(premiums)
    settings["values"][:BLANK], settings["bonus"] = alphabet.by_code(values), bonus
    settings["letter_premiums"] = [{"d": 2, "t": 3}.get(sign, 1) for sign in squares]
    settings["word_premiums"] = [{"D": 2, "T": 3}.get(sign, 1) for sign in squares]
    settings["letters"], settings["vowels"] = len(alphabet), alphabet.to_bits(alphabet.vowels)
    return settings
