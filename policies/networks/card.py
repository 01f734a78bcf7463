"""A checkpoint's card: what its network is, where it fits, and how it was made."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from wordzoo.envs import InputError
from wordzoo.envs.files import read_text
from wordzoo.envs.validation import Model, checked
from wordzoo.policies.networks.network import NetworkSettings

CARD_FORMAT = 1


class Card(Model):
    format: Literal[1]
    env: str
    actions: Literal["menu", "spell"]
    inputs: Annotated[
        dict[str, Annotated[list[str], Field(min_length=1, max_length=4096)]], Field(min_length=2, max_length=64)
    ]
    network: NetworkSettings
    sample: bool
    """Whether it draws its action by its probabilities, or takes the likeliest."""
    lexicon: str
    lexicon_digest: str
    weights_sha256: str
    options: dict[str, Any]
    config: dict[str, Any]
    seed: int
    steps: int
    results: dict[str, Any]


def read_card(path: Path) -> Card:
    text = read_text(path, "checkpoint card")
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The checkpoint card {path} is not JSON: {error}.") from None
    return checked(Card, data, f"The checkpoint card {path}")
