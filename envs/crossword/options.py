"""The crossword games' rule options."""

from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field

from wordzoo.envs.arrays import Record
from wordzoo.envs.core.options import MOST_PLAYERS, LetterValues, MenuSize, Options, by_letter, letter_array
from wordzoo.envs.core.views import split_rows
from wordzoo.envs.crossword.records import NO_LIMIT, RACK_SIZE, RULES, SIDE
from wordzoo.envs.errors import quoted
from wordzoo.envs.letters import ALPHABET, LETTER_VALUES, TILE_COUNTS
from wordzoo.envs.validation import Whole

TILE_SYMBOLS = ALPHABET + "?"
TILE_SET = {**TILE_COUNTS, "?": 2}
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


_Tiles = Annotated[
    dict[str, Annotated[Whole, Field(ge=0, le=1000)]],
    BeforeValidator(lambda value: by_letter(value, TILE_SET, TILE_SYMBOLS)),
    AfterValidator(_enough_for_a_rack),
]
_Amount = Annotated[Whole, Field(ge=0, le=10**6)]
_Limit = Annotated[Whole, Field(ge=1, le=10**6)]


class CrosswordOptions(Options):
    rack: Literal["refill", "fresh"] = "refill"
    bonus: _Amount = BONUS
    max_idle_turns: _Limit = 3
    letter_values: LetterValues = LETTER_VALUES
    tiles: _Tiles = TILE_SET
    premiums: Annotated[tuple[str, ...], BeforeValidator(_checked_premiums)] = PREMIUMS


class DreamOptions(CrosswordOptions):
    players: Whole = Field(4, ge=1, le=4)
    menu_size: MenuSize = 160
    words_per_turn: _Limit | None = 10
    min_letters: _Amount = 4
    min_points: _Amount = 20


class OnePercentOptions(CrosswordOptions):
    players: Whole = Field(4, ge=1, le=MOST_PLAYERS)
    rack: Literal["refill", "fresh"] = "fresh"


def scoring_record(values: dict[str, int], premiums: tuple[str, ...], bonus: int) -> Record:
    rules, squares = np.zeros(1, RULES)[0], "".join(premiums)
    rules["values"][:26], rules["bonus"] = letter_array(values), bonus
    rules["letter_premiums"] = [{"d": 2, "t": 3}.get(sign, 1) for sign in squares]
    rules["word_premiums"] = [{"D": 2, "T": 3}.get(sign, 1) for sign in squares]
    return rules


def rules_record(options: CrosswordOptions) -> Record:
    rules = scoring_record(options.letter_values, options.premiums, options.bonus)
    rules["tiles"], rules["max_idle_turns"] = letter_array(options.tiles), options.max_idle_turns
    rules["fresh_rack"] = options.rack == "fresh"
    if isinstance(options, DreamOptions):
        rules["words_per_turn"] = options.words_per_turn or NO_LIMIT
        rules["min_letters"], rules["min_points"] = options.min_letters, options.min_points
    else:
        rules["words_per_turn"], rules["top_takes_all"] = 1, True
    return rules
