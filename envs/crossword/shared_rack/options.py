"""The rule options of the shared-rack games."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import Field

from wordzoo.envs.arrays import Record
from wordzoo.envs.core.options import MOST_PLAYERS, LetterValues, MenuSize, Options
from wordzoo.envs.core.records import NO_LIMIT
from wordzoo.envs.crossword.board.options import BONUS, PREMIUMS, TILE_SET, Amount, Premiums, Tiles, board_settings
from wordzoo.envs.crossword.shared_rack.state import SETTINGS
from wordzoo.envs.letters import LETTER_VALUES
from wordzoo.envs.validation import Whole

_Limit = Annotated[Whole, Field(ge=1, le=10**6)]


class SharedRackOptions(Options):
    title: ClassVar[str]
    rack: Literal["refill", "fresh"] = "refill"
    bonus: Amount = BONUS
    max_idle_turns: _Limit = 3
    letter_values: LetterValues = LETTER_VALUES
    tiles: Tiles = TILE_SET
    premiums: Premiums = PREMIUMS


class DreamOptions(SharedRackOptions):
    title = "DreamOriginal"
    players: Whole = Field(4, ge=1, le=4)
    menu_size: MenuSize = 160
    words_per_turn: _Limit | None = 10
    min_letters: Amount = 4
    min_points: Amount = 20


class OnePercentOptions(SharedRackOptions):
    title = "1% Scrabble"
    players: Whole = Field(4, ge=1, le=MOST_PLAYERS)
    rack: Literal["refill", "fresh"] = "fresh"


def settings_record(options: SharedRackOptions) -> Record:
    """Return the options as kernels take them."""
    settings, alphabet = np.zeros(1, SETTINGS)[0], options.lexicon.alphabet
    settings["board"] = board_settings(alphabet, options.letter_values, options.premiums, options.bonus)
    settings["tiles"] = [*alphabet.by_code(options.tiles), options.tiles["?"]]
    settings["max_idle_turns"], settings["fresh_rack"] = options.max_idle_turns, options.rack == "fresh"
    if isinstance(options, DreamOptions):
        settings["words_per_turn"] = options.words_per_turn or NO_LIMIT
        settings["min_letters"], settings["min_points"] = options.min_letters, options.min_points
    else:
        settings["words_per_turn"], settings["top_takes_all"] = 1, True
    return settings
