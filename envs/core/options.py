"""The options that every game takes."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeAlias

import numpy as np
from pydantic import BeforeValidator, Field, PlainSerializer, ValidationInfo, model_validator

from wordzoo.envs.errors import quoted, unknown
from wordzoo.envs.letters import StandardTable
from wordzoo.envs.lexicon.alphabet import ENGLISH, Alphabet, composed
from wordzoo.envs.lexicon.languages import KEYWORDS, chosen_alphabet, keywords_of
from wordzoo.envs.lexicon.lexicon import Lexicon, checked_tier
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lexicon.tile_sets import BLANKS
from wordzoo.envs.validation import Model, Whole

ACTION_MODES = ("menu", "spell", "text")
MOST_PLAYERS = 100_000_000
MOST_LETTER_VALUE = 1000
LARGEST_MENU = 65_536


def for_each_seat(value: Any) -> tuple[Any, ...]:
    """Return as a tuple an option that is one value for all seats, or a list with one for each."""
    return tuple(value) if isinstance(value, list | tuple | np.ndarray) else (value,)


def by_letter(
    value: Any, info: ValidationInfo, standard: Literal["counts", "values"], blanks: bool = False
) -> dict[str, Any]:
    """Return a table over the lexicon's letters, and `?` if it has `blanks`, from a full list or from some entries.

    The entries that are not given are the `standard` ones of the lexicon's tile set.
    """
    if (lexicon := info.data.get("lexicon")) is None:
        raise ValueError("needs the lexicon")  # which was refused, and only that error is shown
    table = getattr(lexicon.tile_set, standard) | ({"?": BLANKS} if blanks else {})
    symbols = "".join(table)
    if isinstance(value, StandardTable):
        return dict(table)
    if isinstance(value, list | tuple | np.ndarray) and len(value) == len(symbols):
        return dict(zip(symbols, value, strict=True))
    if not isinstance(value, Mapping):
        raise ValueError(f"must map letters to numbers, or list {len(symbols)} numbers, not {quoted(value)}")
    for key, number in value.items():
        if (symbol := composed(str(key).upper())) not in table:
            raise ValueError(f"{quoted(key)} is not one of {symbols}")
        table[symbol] = number
    return dict(table)


def alphabet_in(options: Mapping[str, Any]) -> Alphabet:
    """Return the alphabet that some unchecked options choose. A `Lexicon` among them brings its own."""
    language, letters, vowels = map(options.get, KEYWORDS)
    return chosen_alphabet(language, letters, vowels, over=getattr(options.get("lexicon"), "alphabet", None))


def fitting_defaults(defaults: dict[str, Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the defaults, or none if the options choose another alphabet, which their tables would not suit."""
    chooses = options.keys() & {"lexicon", *KEYWORDS}
    return {} if chooses and alphabet_in(options) != alphabet_in(defaults) else defaults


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
    BeforeValidator(lambda source, info: Lexicon.load(source, alphabet=alphabet_in(info.data))),
    PlainSerializer(lambda lexicon: lexicon.name),
    Field(validate_default=True),
]
LetterValues: TypeAlias = Annotated[
    dict[str, Annotated[Whole, Field(ge=0, le=MOST_LETTER_VALUE)]],
    BeforeValidator(lambda value, info: by_letter(value, info, "values")),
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
    language: str | None = "en"
    alphabet: str | None = None
    vowels: str | None = None
    lexicon: LexiconOption = Field(default_factory=lambda: Lexicon.load("standard"))
    vocabulary: Annotated[tuple[int, ...], BeforeValidator(_vocabularies)] = (RAREST_TIER,)
    actions: Annotated[tuple[str, ...], BeforeValidator(_action_modes)] = ("menu",)
    observe: Literal["basic", "full"] = "basic"
    menu_size: MenuSize = 64
    reward: Literal["points", "margin", "win", "log_points"] = "points"
    max_cycles: Annotated[Whole, Field(ge=1)] | None = None
    illegal: Literal["forfeit", "raise"] = "forfeit"

    @model_validator(mode="before")
    @classmethod
    def _name_the_alphabet(cls, given: dict[str, Any]) -> dict[str, Any]:
        """However the alphabet was chosen, records and cards then name it in one way."""
        return given | keywords_of(alphabet_in(given))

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
