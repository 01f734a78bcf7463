"""The options that every game takes."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeAlias

import numpy as np
from pydantic import BeforeValidator, Field, PlainSerializer, ValidationInfo, model_validator

from wordzoo.envs.errors import quoted, unknown
from wordzoo.envs.letters import LETTER_VALUES
from wordzoo.envs.lexicon.alphabet import ENGLISH, Alphabet
from wordzoo.envs.lexicon.lexicon import Lexicon, checked_tier
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.validation import Model, Whole

ACTION_MODES = ("menu", "spell", "text")
MOST_PLAYERS = 100_000_000
MOST_LETTER_VALUE = 1000
LARGEST_MENU = 65_536


def for_each_seat(value: Any) -> tuple[Any, ...]:
    """Return as a tuple an option that is one value for all seats, or a list with one for each."""
    return tuple(value) if isinstance(value, list | tuple | np.ndarray) else (value,)


def by_letter(value: Any, info: ValidationInfo, defaults: dict[str, Any], extra: str = "") -> dict[str, Any]:
    """Return a table over the lexicon's letters and any `extra` symbols, from a full list or from some entries.

    The entries that are not given come from `defaults`, or are 0 for a letter that those lack.
    """
    symbols = alphabet_of(info).letters + extra
    if isinstance(value, list | tuple | np.ndarray) and len(value) == len(symbols):
        return dict(zip(symbols, value, strict=True))
    if not isinstance(value, Mapping):
        raise ValueError(f"must map letters to numbers, or list {len(symbols)} numbers, not {quoted(value)}")
    table = {symbol: defaults.get(symbol, 0) for symbol in symbols}
    for key, number in value.items():
        if str(key).upper() in table:
            table[key.upper()] = number
        elif value != defaults:  # the defaults are English, and may have letters that this alphabet lacks
            raise ValueError(f"{quoted(key)} is not one of {symbols}")
    return table


def alphabet_of(info: ValidationInfo) -> Alphabet:
    """Return the alphabet in force while an option or a view's key is checked."""
    lexicon = (info.data or {}).get("lexicon")
    alphabet: Alphabet = info.context or (ENGLISH if lexicon is None else lexicon.alphabet)
    return alphabet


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
    BeforeValidator(lambda value, info: by_letter(value, info, LETTER_VALUES)),
    Field(validate_default=True),
]
MenuSize: TypeAlias = Annotated[Whole, Field(ge=2, le=LARGEST_MENU)]


class Sight(NamedTuple):
    """What a seat observes. An env's options give one, and a policy may declare its own."""

    observe: str
    menu_size: int
    vocabulary: int = RAREST_TIER
    """Only the moves within it are offered, unless the seat has no other."""
    prospects: int = 0
    """How many prospects it is shown, in a game that has them."""

    def within(self, vocabulary: int | None) -> "Sight":
        return self if vocabulary is None else self._replace(vocabulary=min(vocabulary, self.vocabulary))


class Options(Model):
    """The common options. A game's subclass adds its own as pydantic fields, and may narrow these."""

    players: Whole = Field(1, ge=1, le=MOST_PLAYERS)
    lexicon: LexiconOption = Field(default_factory=lambda: Lexicon.load("standard"))
    vocabulary: Annotated[tuple[int, ...], BeforeValidator(_vocabularies)] = (RAREST_TIER,)
    actions: Annotated[tuple[str, ...], BeforeValidator(_action_modes)] = ("menu",)
    observe: Literal["basic", "full"] = "basic"
    menu_size: MenuSize = 64
    reward: Literal["points", "margin", "win", "log_points"] = "points"
    max_cycles: Annotated[Whole, Field(ge=1)] | None = None
    illegal: Literal["forfeit", "raise"] = "forfeit"

    @model_validator(mode="after")
    def _one_for_each_seat(self) -> Self:
        for name, values in (("vocabulary", self.vocabulary), ("actions", self.actions)):
            if len(values) not in (1, self.players):
                raise ValueError(f"{name} lists {len(values)} seats, but players is {self.players}")
        return self

    @property
    def sight(self) -> Sight:
        """What the env's own seats observe."""
        return Sight(self.observe, self.menu_size)

    def mode_of(self, seat: int) -> str:
        return self.actions[seat % len(self.actions)]
