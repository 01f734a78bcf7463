"""The options that every game takes."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeAlias

import numpy as np
from pydantic import BeforeValidator, Field, PlainSerializer, model_validator

from wordzoo.envs.arrays import Array
from wordzoo.envs.errors import quoted, unknown
from wordzoo.envs.letters import ALPHABET, LETTER_VALUES
from wordzoo.envs.lexicon.lexicon import Lexicon, checked_tier
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.validation import Model, Whole

ACTION_MODES = ("menu", "spell", "text")
MOST_PLAYERS = 100_000_000
MOST_LETTER_VALUE = 1000
LARGEST_MENU = 65_536


def for_each_seat(value: Any) -> tuple[Any, ...]:
    """A setting that is one value for all seats, or a list with one for each."""
    return tuple(value) if isinstance(value, list | tuple | np.ndarray) else (value,)


def by_letter(value: Any, defaults: Mapping[str, Any], symbols: str = ALPHABET) -> dict[str, Any]:
    """A table by letter, given as a full list or as a mapping laid over the defaults."""
    if isinstance(value, list | tuple | np.ndarray) and len(value) == len(symbols):
        return dict(zip(symbols, value, strict=True))
    if not isinstance(value, Mapping):
        raise ValueError(f"must map letters to numbers, or list {len(symbols)} numbers, not {quoted(value)}")
    table = {symbol: defaults.get(symbol, 0) for symbol in symbols}
    for key, number in value.items():
        if str(key).upper() not in table:
            raise ValueError(f"{quoted(key)} is not one of {symbols}")
        table[key.upper()] = number
    return table


def _action_modes(value: Any) -> tuple[str, ...]:
    for mode in for_each_seat(value):
        if mode not in ACTION_MODES:
            raise unknown("action mode", mode, ACTION_MODES)
    return for_each_seat(value)


def _vocabularies(value: Any) -> tuple[int, ...]:
    return tuple(RAREST_TIER if tier is None else checked_tier(tier, "each") for tier in for_each_seat(value))


LexiconOption: TypeAlias = Annotated[
    Lexicon,
    BeforeValidator(lambda source: Lexicon.load(source)),
    PlainSerializer(lambda lexicon: lexicon.name),
    Field(validate_default=True),
]
LetterValues: TypeAlias = Annotated[
    dict[str, Annotated[Whole, Field(ge=0, le=MOST_LETTER_VALUE)]],
    BeforeValidator(lambda value: by_letter(value, LETTER_VALUES)),
]
MenuSize: TypeAlias = Annotated[Whole, Field(ge=2, le=LARGEST_MENU)]


class Options(Model):
    players: Whole = Field(1, ge=1, le=MOST_PLAYERS)
    lexicon: LexiconOption = Field(default_factory=lambda: Lexicon.load("standard"))
    vocabulary: Annotated[tuple[int, ...], BeforeValidator(_vocabularies)] = (RAREST_TIER,)
    actions: Annotated[tuple[str, ...], BeforeValidator(_action_modes)] = ("menu",)
    menu_size: MenuSize = 64
    reward: Literal["points", "margin", "win"] = "points"
    max_cycles: Annotated[Whole, Field(ge=1)] | None = None
    illegal: Literal["forfeit", "raise"] = "forfeit"

    @model_validator(mode="after")
    def _one_for_each_seat(self) -> Self:
        for name, values in (("vocabulary", self.vocabulary), ("actions", self.actions)):
            if len(values) not in (1, self.players):
                raise ValueError(f"{name} lists {len(values)} seats, but players is {self.players}")
        return self

    def mode_of(self, seat: int) -> str:
        return self.actions[seat % len(self.actions)]


def letter_array(table: Mapping[str, Any]) -> Array:
    return np.array(list(table.values()))
