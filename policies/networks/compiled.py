"""Networks that a family's kernels run, over all legal moves. They read no observation, and need no ONNX graph."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.policies.networks.card import Card, RowSettings
from wordzoo.policies.networks.trained import TrainedPolicy

AFTERSTATE = "afterstate"
"""The one input of such a network's torch module."""


class OwnGames(NamedTuple):
    afterstates: Array
    """float32 `(moves, inputs)`"""
    targets: Array
    """What the module's estimates of each should be, as float32 `(moves,)`."""
    scores: Array
    """The first seat's score in each game."""


@dataclass(frozen=True, kw_only=True)
class CompiledNetwork:
    reference: str
    """Its torch module, as a config's `[network] class` names it. That takes no arguments, and is only for training."""
    game: str
    weight_shapes: Mapping[str, tuple[int, ...]]
    input_names: Callable[[Alphabet], list[str]]
    policy: Callable[[dict[str, Array], Card, str], TrainedPolicy]
    play_itself: Callable[[dict[str, Array], GameBatch, float, float], OwnGames]
    """Given weights, freshly dealt games, a temperature in points and a lambda, it plays copies of the games out."""


_BY_REFERENCE: dict[str, CompiledNetwork] = {}


def register_network(network: CompiledNetwork) -> None:
    _BY_REFERENCE[network.reference] = network


def compiled_network(settings: RowSettings | dict[str, Any]) -> CompiledNetwork | None:
    return _BY_REFERENCE.get(settings["class"]) if isinstance(settings, dict) else None
