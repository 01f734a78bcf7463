"""The rule options of the classic game."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from wordzoo.envs.arrays import Record
from wordzoo.envs.core.options import LARGEST_MENU, LetterValues, Options
from wordzoo.envs.crossword.board.options import BONUS, PREMIUMS, TILE_SET, Amount, Premiums, Tiles, board_settings
from wordzoo.envs.crossword.board.records import RACK_SIZE
from wordzoo.envs.crossword.classic.leaves import tile_worths
from wordzoo.envs.crossword.classic.state import MOST_SEATS, SETTINGS
from wordzoo.envs.letters import LETTER_VALUES
from wordzoo.envs.validation import Whole

_IDLE_TURNS_A_SEAT = 3


class ClassicOptions(Options):
    players: Whole = Field(2, ge=2, le=MOST_SEATS)
    menu_size: Annotated[Whole, Field(ge=4, le=LARGEST_MENU)] = 64
    bonus: Amount = BONUS
    exchange_limit: Annotated[Whole, Field(ge=1, le=10**6)] = RACK_SIZE
    going_out: Literal["double", "transfer"] = "double"
    max_idle_turns: Annotated[Whole, Field(ge=1, le=10**6)] | None = None
    letter_values: LetterValues = LETTER_VALUES
    tiles: Tiles = TILE_SET
    premiums: Premiums = PREMIUMS

    @model_validator(mode="after")
    def _a_rack_for_each_seat(self) -> Self:
        if (count := sum(self.tiles.values())) < (needed := RACK_SIZE * self.players):
            raise ValueError(f"{self.players} racks need {needed} tiles, and `tiles` has only {count}")
        return self

    @property
    def idle_limit(self) -> int:
        """How many passes and exchanges in a row end the game."""
        return self.max_idle_turns or _IDLE_TURNS_A_SEAT * self.players


def settings_record(options: ClassicOptions) -> Record:
    """Return the options as kernels take them."""
    settings, alphabet = np.zeros(1, SETTINGS)[0], options.lexicon.alphabet
    settings["board"] = board_settings(alphabet, options.letter_values, options.premiums, options.bonus)
    settings["tiles"] = [*alphabet.by_code(options.tiles), options.tiles["?"]]
    settings["tile_worths"] = tile_worths(options.lexicon, settings["tiles"], settings["board"]["values"])
    settings["max_idle_turns"], settings["exchange_limit"] = options.idle_limit, options.exchange_limit
    settings["transfers"] = options.going_out == "transfer"
    return settings
