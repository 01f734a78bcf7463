"""Building the network that a config names, and refusing one that could not be trained or played."""

import contextlib
import copy
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.policies.function import import_object
from wordzoo.policies.networks.card import Inputs, RowSettings
from wordzoo.policies.networks.checkpoint import MOST_WEIGHT_BYTES
from wordzoo.policies.networks.compiled import AFTERSTATE, CompiledNetwork
from wordzoo.policies.networks.graph import GraphNetwork
from wordzoo.policies.networks.reader import Reader
from wordzoo.policies.networks.row_scorer import new_row_scorer
from wordzoo.policies.networks.rows import inputs_of
from wordzoo.training.config import Config
from wordzoo.training.export import Graph

READER = f"{Reader.__module__}:{Reader.__name__}"
OWN_PACKAGE = "wordzoo.policies."
"""The networks in it say which arrays they read, and which of their axes may have any size."""

_EXAMPLE_ROWS = 3
_NUDGE, _TOLERANCE = 0.02, 2e-3
_LONGEST_CAUSE = 400
_ROOM_FOR_A_GRAPH = 2**22
_EMPTY_SLOTS = "An empty slot of the menu is all zeros, and its word id is -1."
_HINTS: dict[type, str] = {
    KeyError: ' The arrays depend on the options `observe` and `actions`, and most need observe = "full".',
    IndexError: f" {_EMPTY_SLOTS}",
}


class Built(NamedTuple):
    network: nn.Module
    inputs: Inputs
    """What it needs in order to play."""
    given: list[str]
    """The arrays that it is handed in training. A user's module gets them all."""
    graph: Graph | None


def build_network(settings: RowSettings | dict[str, Any], game: GameBatch, mode: str, trial: Observed) -> Built:
    """`trial` holds some positions of the game, on which a class is tried."""
    if isinstance(settings, RowSettings):
        inputs = inputs_of(game, mode, settings)
        return Built(_small_enough(new_row_scorer(inputs, settings)), inputs, list(inputs), None)
    name, keywords = settings["class"], {key: value for key, value in settings.items() if key != "class"}
    with _blaming(name, "cannot be imported"):
        kind = import_object(name, "network class")
    if not (isinstance(kind, type) and issubclass(kind, nn.Module)):
        raise InputError(f"The network {name} is not a subclass of torch.nn.Module.")
    with _blaming(name, f"cannot be built as {kind.__name__}(observation_space, action_count, **settings)"):
        network: Any = kind(game.observation_space(mode), trial.action_mask.shape[1], **keywords)
    given, free_axes = (
        (network.reads, network.free_axes) if kind.__module__.startswith(OWN_PACKAGE) else (list(trial.observation), {})
    )
    observation = {key: trial.observation[key] for key in given}
    _check_outputs(name, network, observation, trial.action_mask)
    _check_gradients(name, _small_enough(network), observation, trial.action_mask)
    with _blaming(name, "cannot be exported to ONNX, which its checkpoint needs in order to play"):
        graph = Graph(network, {key: rows[:_EXAMPLE_ROWS] for key, rows in observation.items()}, free_axes)
        _check_graph(name, network, graph, observation, trial.action_mask != 0)
    return Built(network, {key: list(game.features.get(key, [key])) for key in graph.inputs}, given, graph)


def build_compiled(compiled: CompiledNetwork, config: Config, game: GameBatch) -> tuple[Built, Observed]:
    """Return the network, and some inputs to try it on. It learns in one way alone, so refuse any other config."""
    settings, name = config.afterstates, compiled.reference.partition(":")[2]
    needs = {
        f"the game {compiled.game}": game.game.name == compiled.game,
        "afterstates.steps, as it learns only from its own play": settings.steps,
        'the option reward = "margin"': game.options.reward == "margin",
        "afterstates.gamma and reward_unit left at 1": settings.gamma == settings.reward_unit == 1,
        "no reward_function": not config.reward_function,
        "no settings beside its class": config.network == {"class": compiled.reference},
    }
    for need in (need for need, is_met in needs.items() if not is_met):
        raise InputError(f"The {name} needs {need}.")
    network, names = import_object(compiled.reference)(), compiled.input_names(game.options.lexicon.alphabet)
    trial = {AFTERSTATE: np.eye(len(names), dtype=np.float32)}
    mask = np.ones(network(as_tensors(trial))[0].shape, np.int8)
    return Built(network, {AFTERSTATE: names}, [AFTERSTATE], None), Observed(trial, mask, {})


def weights_of(network: nn.Module) -> dict[str, Array]:
    return {name: values.detach().cpu().contiguous().numpy().copy() for name, values in network.state_dict().items()}


def as_tensors(arrays: dict[str, Array]) -> dict[str, Tensor]:
    return {name: torch.tensor(values) for name, values in arrays.items()}


def _small_enough(network: nn.Module) -> nn.Module:
    size, limit = sum(values.nbytes for values in network.state_dict().values()), MOST_WEIGHT_BYTES - _ROOM_FOR_A_GRAPH
    if size > limit:
        raise InputError(f"The network's weights take {size:,} bytes, over a checkpoint's limit of {limit:,}.")
    return network


def _check_outputs(name: str, network: nn.Module, observation: dict[str, Array], mask: Array) -> None:
    with _blaming(name, "fails on an observation"):
        outputs = network.eval()(as_tensors(observation))
    if not (isinstance(outputs, tuple | list) and len(outputs) == 2 and all(map(torch.is_tensor, outputs))):
        raise InputError(f"The network {name} must return two tensors, the logits and the values.")
    shapes = ("logits", "(batch, action_count)", mask.shape), ("values", "(batch,)", mask.shape[:1])
    for output, (kind, form, shape) in zip(outputs, shapes, strict=True):
        if output.shape != shape:
            wanted = f"{kind} of the shape {form}, here {shape}"
            raise InputError(f"The network {name} must return {wanted}, but they have {tuple(output.shape)}.")
    if not (outputs[0][torch.from_numpy(mask != 0)].isfinite().all() and outputs[1].isfinite().all()):
        raise InputError(f"The network {name} returns logits or values that are not finite. {_EMPTY_SLOTS}")
    if not outputs[0].requires_grad:
        raise InputError(f"The logits of the network {name} depend on no parameter, so it cannot learn.")


def _check_gradients(name: str, network: nn.Module, observation: dict[str, Array], mask: Array) -> None:
    learning = copy.deepcopy(network).train()
    with _blaming(name, "fails in a step of training"):
        logits, values = learning(as_tensors(observation))
        (logits[torch.from_numpy(mask != 0)].sum() + values.sum()).backward()
    if not all(weights.grad.isfinite().all() for weights in learning.parameters() if weights.grad is not None):
        raise InputError(f"The network {name} has gradients that are not finite. {_EMPTY_SLOTS}")


def nudged_copy(network: nn.Module) -> nn.Module:
    """A layer that starts at zero hides what lies before it, so a new network is tried with other weights."""
    nudged, generator = copy.deepcopy(network).eval(), torch.Generator().manual_seed(0)
    with torch.no_grad():
        for weights in nudged.parameters():
            weights.add_(_NUDGE * torch.randn(weights.shape, generator=generator).to(weights.device))
    return nudged


def _check_graph(name: str, network: nn.Module, graph: Graph, observation: dict[str, Array], allowed: Array) -> None:
    """Compare the two on other batch sizes and other weights than were exported."""
    nudged = nudged_copy(network)
    with torch.no_grad():
        played = GraphNetwork(graph.with_weights(weights_of(nudged)))
        for rows in (slice(1), slice(None)):
            part = {key: values[rows] for key, values in observation.items()}
            (logits, values), (wanted_logits, wanted_values) = played(part), nudged(as_tensors(part))
            pairs = (
                (logits[allowed[rows]], wanted_logits.detach().numpy()[allowed[rows]]),
                (values, wanted_values.detach().numpy()),
            )
            if not all(np.allclose(got, wanted, _TOLERANCE, _TOLERANCE, equal_nan=True) for got, wanted in pairs):
                raise InputError(
                    f"Exported to ONNX, the network {name} gives other outputs than in torch. In eval mode, its "
                    "forward must not be random, and must depend only on its inputs, parameters and buffers. "
                    "Arithmetic on int8 codes can also overflow, so convert them with .long() first."
                )


@contextlib.contextmanager
def _blaming(name: str, failure: str) -> Iterator[None]:
    """Turn any error in a user's code into one message, with the line of their file where it arose."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause: BaseException = error
        while cause.__cause__:
            cause = cause.__cause__
        module = name.partition(":")[0].removesuffix(".py").rpartition(".")[2]
        frames = [frame for frame in traceback.extract_tb(cause.__traceback__) if Path(frame.filename).stem == module]
        place = f" ({module}.py, line {frames[-1].lineno})" if frames else ""
        text = " ".join(str(cause).split("\n\n")[0].split())[:_LONGEST_CAUSE].rstrip(".")
        hint = _HINTS.get(type(cause), "")
        raise InputError(f"The network {name} {failure}: {type(cause).__name__}: {text}{place}.{hint}") from error
