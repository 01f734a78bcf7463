"""Unscrabbled's rule options."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.options import LetterValues, LexiconOption, Options, by_letter, letter_array
from wordzoo.envs.letters import ALPHABET, LETTER_VALUES, TILE_COUNTS
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.unscrabbled.records import NO_LIMIT, RULES, SIDE
from wordzoo.envs.validation import Whole

SMALLEST_SIZE = 4
IS_VOWEL = np.array([letter in "AEIOU" for letter in ALPHABET])

_WEIGHT_UNITS = 2**30
_LEAST_WEIGHT = 1e-300  # rescaling less would overflow
_Weights = Annotated[
    dict[str, Annotated[float, Field(ge=0, le=1e15)]], BeforeValidator(lambda value: by_letter(value, TILE_COUNTS))
]


class UnscrabbledOptions(Options):
    lexicon: LexiconOption = Field(default_factory=lambda: Lexicon.load("everyday"))
    size: Whole = Field(SIDE, ge=SMALLEST_SIZE, le=SIDE)
    turns: Whole = Field(7, ge=1, le=10**6)
    turn_bonus: Literal["one", "scaled"] = "one"
    max_words: Annotated[Whole, Field(ge=1, le=10**9)] | None = 50
    letter_values: LetterValues = LETTER_VALUES
    letter_weights: _Weights = Field(TILE_COUNTS, validate_default=True)
    vowel_share: Annotated[float, Field(ge=0, le=1)] | None = None

    @model_validator(mode="after")
    def _letters_can_be_drawn(self) -> Self:
        weights = letter_array(self.letter_weights)
        if not weights.any():
            raise ValueError("letter_weights are all zero")
        if self.vowel_share is not None and (
            (self.vowel_share > 0 and weights[IS_VOWEL].sum() < _LEAST_WEIGHT)
            or (self.vowel_share < 1 and weights[~IS_VOWEL].sum() < _LEAST_WEIGHT)
        ):
            raise ValueError(f"vowel_share={self.vowel_share} needs letters to which letter_weights give no weight")
        return self

    def letter_chances(self) -> Array:
        weights = letter_array(self.letter_weights)
        if self.vowel_share is not None:
            for group, share in ((IS_VOWEL, self.vowel_share), (~IS_VOWEL, 1 - self.vowel_share)):
                weights[group] *= share / (weights[group].sum() or 1)
        chances: Array = weights / weights.sum()
        return chances


class DuelOptions(UnscrabbledOptions):
    players: Whole = Field(2, ge=2, le=4)


def rules_record(options: UnscrabbledOptions) -> Record:
    rules = np.zeros(1, RULES)[0]
    rules["size"], rules["turns"], rules["max_words"] = options.size, options.turns, options.max_words or NO_LIMIT
    rules["scaled_bonus"], rules["shared_grid"] = options.turn_bonus == "scaled", isinstance(options, DuelOptions)
    rules["values"][:26] = letter_array(options.letter_values)
    rules["thresholds"] = np.cumsum(np.rint(options.letter_chances() * _WEIGHT_UNITS))
    return rules
