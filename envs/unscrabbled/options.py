"""Unscrabbled's rule options."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.options import LetterValues, LexiconOption, Options, Sight, by_letter
from wordzoo.envs.core.records import NO_LIMIT
from wordzoo.envs.letters import LETTER_VALUES, TILE_COUNTS
from wordzoo.envs.lexicon.alphabet import MOST_LETTERS
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.unscrabbled.state import SETTINGS, SIDE
from wordzoo.envs.validation import Whole

SMALLEST_SIZE = 4
MOST_PROSPECTS = 64

_WEIGHT_UNITS = 2**30
_LEAST_WEIGHT = 1e-300  # rescaling less would overflow
_Weights = Annotated[
    dict[str, Annotated[float, Field(ge=0, le=1e15)]],
    BeforeValidator(lambda value, info: by_letter(value, info, "counts")),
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
    prospects: Whole = Field(0, ge=0, le=MOST_PROSPECTS)

    @property
    def sight(self) -> Sight:
        return super().sight._replace(prospects=self.prospects)

    @model_validator(mode="after")
    def _letters_can_be_drawn(self) -> Self:
        weights, is_vowel = self._weights_and_vowels()
        if not weights.any():
            raise ValueError("letter_weights are all zero")
        if self.vowel_share is not None and (
            (self.vowel_share > 0 and weights[is_vowel].sum() < _LEAST_WEIGHT)
            or (self.vowel_share < 1 and weights[~is_vowel].sum() < _LEAST_WEIGHT)
        ):
            raise ValueError(f"vowel_share={self.vowel_share} needs letters to which letter_weights give no weight")
        return self

    def letter_chances(self) -> Array:
        """Return the chance of each letter of the alphabet on a new tile, as `(letters,)`."""
        weights, is_vowel = self._weights_and_vowels()
        if self.vowel_share is not None:
            for group, share in ((is_vowel, self.vowel_share), (~is_vowel, 1 - self.vowel_share)):
                weights[group] *= share / (weights[group].sum() or 1)
        chances: Array = weights / weights.sum()
        return chances

    def _weights_and_vowels(self) -> tuple[Array, Array]:
        vowels = self.lexicon.alphabet.vowels
        return np.array(list(self.letter_weights.values())), np.array(
            [letter in vowels for letter in self.letter_weights]
        )


class DuelOptions(UnscrabbledOptions):
    players: Whole = Field(2, ge=2, le=4)


def settings_record(options: UnscrabbledOptions) -> Record:
    """Return the options as kernels take them."""
    settings, alphabet = np.zeros(1, SETTINGS)[0], options.lexicon.alphabet
    settings["size"], settings["turns"] = options.size, options.turns
    settings["max_words"] = options.max_words or NO_LIMIT
    settings["scaled_bonus"], settings["shared_grid"] = options.turn_bonus == "scaled", isinstance(options, DuelOptions)
    settings["values"][:MOST_LETTERS] = alphabet.by_code(options.letter_values)
    settings["vowels"] = alphabet.to_bits(alphabet.vowels)
    settings["thresholds"][: len(alphabet)] = np.rint(options.letter_chances() * _WEIGHT_UNITS)
    settings["thresholds"] = settings["thresholds"].cumsum()
    return settings
