"""Saving and loading a checkpoint: a folder with safetensors weights and a JSON card. Neither holds a pickle."""

import hashlib
from pathlib import Path

import safetensors
import safetensors.torch

from wordzoo.envs import InputError
from wordzoo.envs.files import read_bytes, write_whole
from wordzoo.policies.card import Card, read_card
from wordzoo.policies.network import ROW_KEYS, RowScorer, new_network
from wordzoo.policies.neural import NeuralPolicy

CARD_FILE = "card.json"
WEIGHTS_FILE = "weights.safetensors"
MOST_WEIGHT_BYTES = 2**28


def save_checkpoint(folder: Path, network: RowScorer, card: Card) -> None:
    weights = safetensors.torch.save({name: values.cpu().contiguous() for name, values in network.state_dict().items()})
    card = card.model_copy(update={"weights_sha256": hashlib.sha256(weights).hexdigest()})
    write_whole(folder / WEIGHTS_FILE, weights)
    write_whole(folder / CARD_FILE, card.model_dump_json(indent=2).encode(), b"\n")


def load_checkpoint(path: Path) -> NeuralPolicy:
    """From the checkpoint's folder, or either of its files."""
    if path.is_file() and path.name not in (CARD_FILE, WEIGHTS_FILE):
        raise InputError(f"{path} is not a checkpoint, which is a folder with {CARD_FILE} and {WEIGHTS_FILE}.")
    folder = path.parent if path.is_file() else path
    if not (folder / CARD_FILE).exists():
        inner = sorted(card.parent for card in folder.glob(f"*/{CARD_FILE}"))
        hint = f" Did you mean {inner[0]}?" if inner else ""
        raise InputError(f"{folder} is not a checkpoint: it has no {CARD_FILE}.{hint}")
    card = read_card(folder / CARD_FILE)
    weights = read_bytes(folder / WEIGHTS_FILE, "checkpoint's weights", MOST_WEIGHT_BYTES)
    if hashlib.sha256(weights).hexdigest() != card.weights_sha256:
        raise InputError(f"The weights {folder / WEIGHTS_FILE} are damaged, or belong to another card.")
    if card.inputs.keys().isdisjoint(ROW_KEYS.values()):
        raise InputError(f"The card in {folder} has neither menu nor choices among its inputs.")
    network = new_network(card.inputs, card.network)
    try:
        network.load_state_dict(safetensors.torch.load(weights))
    except (safetensors.SafetensorError, RuntimeError):
        raise InputError(f"The weights in {folder} are not those of the network that its card describes.") from None
    if not all(values.isfinite().all() for values in network.parameters()):
        raise InputError(f"The weights in {folder} are not all finite: the run that made them diverged.")
    return NeuralPolicy(network.eval(), card, str(folder))
