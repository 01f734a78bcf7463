"""A checkpoint's card: what its network is, where it fits, and how it was made."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Discriminator, Field, Tag

from wordzoo.envs import InputError
from wordzoo.envs.errors import quoted
from wordzoo.envs.files import read_text
from wordzoo.envs.validation import Model, Whole, checked
from wordzoo.policies.function import REFERENCE

CARD_FORMAT = 2

Inputs = dict[str, list[str]]
"""The observation arrays that a network reads, with their column names. Their order means nothing."""


class RowSettings(Model):
    """The settings of the default network, which reads a basic observation's rows."""

    width: Annotated[Whole, Field(ge=1, le=2048)] = 32
    """Units in each hidden layer."""
    layers: Annotated[Whole, Field(ge=1, le=8)] = 1
    """Hidden layers applied to each row. Those after the first also see the mean of all rows."""
    ignores: tuple[str, ...] = ()
    """Observations that it does not read."""


def _names_a_class(table: dict[str, Any]) -> dict[str, Any]:
    if not (isinstance(table["class"], str) and REFERENCE.fullmatch(table["class"])):
        raise ValueError(f'class must be written "module:Name", not {quoted(table["class"])}')
    return table


NetworkSettings = Annotated[
    Annotated[RowSettings, Tag("<rows>")] | Annotated[dict[str, Any], AfterValidator(_names_a_class), Tag("<class>")],
    Discriminator(lambda table: "<class>" if isinstance(table, dict) and "class" in table else "<rows>"),
]
"""The default network's settings, or a table with `class` and that class's keywords."""


class ValueTerms(Model):
    """What a network's values count."""

    reward: Literal["points", "margin", "win", "log_points"]
    discount: Annotated[float, Field(ge=0, le=1)]
    scale: Annotated[float, Field(gt=0)]
    """The network's output times this is in the reward's own units."""


class Card(Model):
    format: Literal[1, 2]
    env: str
    actions: Literal["menu", "spell", "record"]
    """It is "record" for a compiled network, which weighs every legal move."""
    inputs: Annotated[
        dict[str, Annotated[list[str], Field(min_length=1, max_length=4096)]], Field(min_length=1, max_length=64)
    ]
    network: NetworkSettings
    sample: bool
    """Whether it draws its action by its probabilities, or takes the likeliest."""
    lexicon: str
    lexicon_digest: str
    weights_sha256: str
    graph_sha256: str | None = None
    """The hash of the ONNX graph, which a network that is made from a class has unless it is compiled."""
    value: ValueTerms | None = None
    """It is None in format 1, and if the network learned from a reward function of the user's own."""
    temperature: Annotated[float, Field(gt=0)] | None = None
    """If it is set, the network gives each action's value in place of a logit. Over this, that is the logit."""
    options: dict[str, Any]
    config: dict[str, Any]
    seed: int
    steps: int
    results: dict[str, Any]
    off_menu_share: float | None = None
    """The share of the teacher's moves that were skipped, because they were not on the menu."""


def read_card(path: Path) -> Card:
    text = read_text(path, "checkpoint card")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The checkpoint card {path} is not JSON: {error}.") from None
    return checked(Card, data, f"The checkpoint card {path}")
