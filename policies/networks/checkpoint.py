"""Saving and loading a checkpoint: a folder with a JSON card, safetensors weights, and for a class an ONNX graph.

None of them holds a pickle or any code.
"""

import contextlib
import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import safetensors
import safetensors.numpy

from wordzoo.envs import InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.files import read_bytes, write_whole
from wordzoo.policies.networks.card import Card, RowSettings, read_card
from wordzoo.policies.networks.compiled import compiled_network
from wordzoo.policies.networks.graph import GraphNetwork
from wordzoo.policies.networks.neural import NeuralPolicy
from wordzoo.policies.networks.rows import ROW_KEYS, RowNetwork, weight_shapes
from wordzoo.policies.networks.trained import TrainedPolicy

CHECKPOINT_FILES = CARD_FILE, WEIGHTS_FILE, GRAPH_FILE = "card.json", "weights.safetensors", "network.onnx"
MOST_WEIGHT_BYTES = 2**28
_READ_ATTEMPTS = 3


class Checkpoint(NamedTuple):
    card: Card
    weights: dict[str, Array]
    graph: bytes | None

    def policy(self, name: str) -> TrainedPolicy:
        if compiled := compiled_network(self.card.network):
            return compiled.policy(self.weights, self.card, name)
        if isinstance(self.card.network, RowSettings):
            return NeuralPolicy(RowNetwork(self.weights, self.card.inputs, self.card.network), self.card, name)
        assert self.graph is not None
        return NeuralPolicy(GraphNetwork(self.graph), self.card, name)


def save_checkpoint(folder: Path, checkpoint: Checkpoint) -> None:
    """The new files wait beside the old until the card names them, so a kill at any point leaves a whole set."""
    files = {WEIGHTS_FILE: safetensors.numpy.save(checkpoint.weights)}
    files |= {GRAPH_FILE: checkpoint.graph} if checkpoint.graph else {}
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    for name, content in files.items():
        write_whole(folder / f".{name}-{hashes[name]}", content)
    card = checkpoint.card.model_copy(
        update={"weights_sha256": hashes[WEIGHTS_FILE], "graph_sha256": hashes.get(GRAPH_FILE)}
    )
    write_whole(folder / CARD_FILE, card.model_dump_json(indent=2).encode(), b"\n")
    for name in (WEIGHTS_FILE, GRAPH_FILE):
        if name in files:
            (folder / f".{name}-{hashes[name]}").replace(folder / name)
        else:
            (folder / name).unlink(missing_ok=True)  # it is of a run that this one has overwritten
        for stale in folder.glob(f".{name}-*"):
            stale.unlink()


def load_checkpoint(path: Path) -> TrainedPolicy:
    return read_checkpoint(path).policy(str(path.parent if path.is_file() else path))


def read_checkpoint(path: Path) -> Checkpoint:
    """`path` is the checkpoint's folder, or any of its files."""
    if path.is_file() and path.name not in CHECKPOINT_FILES:
        raise InputError(f"{path} is not a checkpoint, which is a folder with {CARD_FILE} and {WEIGHTS_FILE}.")
    folder = path.parent if path.is_file() else path
    if not (folder / CARD_FILE).exists():
        inner = sorted(card.parent for card in folder.glob(f"*/{CARD_FILE}"))
        hint = f" Did you mean {inner[0]}?" if inner else ""
        raise InputError(f"{folder} is not a checkpoint: it has no {CARD_FILE}.{hint}")
    card, files = _read_files(folder)
    mismatch = InputError(f"The weights in {folder} are not those of the network that its card describes.")
    try:
        weights = safetensors.numpy.load(files[WEIGHTS_FILE])
    except (safetensors.SafetensorError, KeyError, TypeError):  # the last two: a type that NumPy lacks
        raise mismatch from None
    if (card.actions == "record") != bool(compiled_network(card.network)):
        raise InputError(f"The card in {folder} has actions = {card.actions!r}, which does not fit its network.")
    if isinstance(card.network, RowSettings) and card.inputs.keys().isdisjoint(ROW_KEYS.values()):
        raise InputError(f"The card in {folder} has neither menu nor choices among its inputs.")
    if shapes := _known_shapes(card):
        if {name: values.shape for name, values in weights.items()} != shapes:
            raise mismatch
        if not all(np.isfinite(values).all() for values in weights.values()):
            raise InputError(f"The weights in {folder} are not all finite: the run that made them diverged.")
    return Checkpoint(card, weights, files.get(GRAPH_FILE))


def _known_shapes(card: Card) -> Mapping[str, tuple[int, ...]] | None:
    """Return the weights' shapes if our own code plays them. Any other network has a graph."""
    if isinstance(card.network, RowSettings):
        return weight_shapes(card.inputs, card.network)
    return compiled.weight_shapes if (compiled := compiled_network(card.network)) else None


def _read_files(folder: Path) -> tuple[Card, dict[str, bytes]]:
    """Return the card and the files that it names. A run may be saving over them, so a mismatch is read again."""
    for _ in range(_READ_ATTEMPTS):
        card = read_card(folder / CARD_FILE)
        hashes: dict[str, str | None] = {WEIGHTS_FILE: card.weights_sha256}
        hashes |= (
            {}
            if isinstance(card.network, RowSettings) or compiled_network(card.network)
            else {GRAPH_FILE: card.graph_sha256}
        )
        files = {name: content for name, wanted in hashes.items() if (content := _find(folder, name, wanted))}
        if files.keys() == hashes.keys():
            return card, files
    raise InputError(f"{folder / min(hashes.keys() - files.keys())} is damaged, or belongs to another card.")


def _find(folder: Path, name: str, sha256: str | None) -> bytes | None:
    for waiting in folder.glob(f".{name}-*"):
        with contextlib.suppress(InputError):  # it has just been moved into place
            if content := _matching(waiting, sha256):
                return content
    return _matching(folder / name, sha256)


def _matching(path: Path, sha256: str | None) -> bytes | None:
    content = read_bytes(path, "checkpoint's file", MOST_WEIGHT_BYTES)
    return content if hashlib.sha256(content).hexdigest() == sha256 else None
