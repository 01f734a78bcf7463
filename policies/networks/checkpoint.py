"""Saving and loading a checkpoint: a folder with safetensors weights and a JSON card. Neither holds a pickle."""

import contextlib
import hashlib
from pathlib import Path

import safetensors
import safetensors.torch

from wordzoo.envs import InputError
from wordzoo.envs.files import read_bytes, write_whole
from wordzoo.policies.networks.card import Card, read_card
from wordzoo.policies.networks.network import ROW_KEYS, RowScorer, least_weights, new_network
from wordzoo.policies.networks.neural import NeuralPolicy

CARD_FILE = "card.json"
WEIGHTS_FILE = "weights.safetensors"
MOST_WEIGHT_BYTES = 2**28
_WAITING_WEIGHTS = f".{WEIGHTS_FILE}-{{}}"
_READ_ATTEMPTS = 3


def save_checkpoint(folder: Path, network: RowScorer, card: Card) -> None:
    """The new weights wait beside the old until the card names them, so a kill at any point leaves a whole pair."""
    weights = safetensors.torch.save({name: values.cpu().contiguous() for name, values in network.state_dict().items()})
    card = card.model_copy(update={"weights_sha256": hashlib.sha256(weights).hexdigest()})
    waiting = folder / _WAITING_WEIGHTS.format(card.weights_sha256)
    write_whole(waiting, weights)
    write_whole(folder / CARD_FILE, card.model_dump_json(indent=2).encode(), b"\n")
    waiting.replace(folder / WEIGHTS_FILE)
    for stale in folder.glob(_WAITING_WEIGHTS.format("*")):
        stale.unlink()


def load_checkpoint(path: Path) -> NeuralPolicy:
    """From the checkpoint's folder, or either of its files."""
    if path.is_file() and path.name not in (CARD_FILE, WEIGHTS_FILE):
        raise InputError(f"{path} is not a checkpoint, which is a folder with {CARD_FILE} and {WEIGHTS_FILE}.")
    folder = path.parent if path.is_file() else path
    if not (folder / CARD_FILE).exists():
        inner = sorted(card.parent for card in folder.glob(f"*/{CARD_FILE}"))
        hint = f" Did you mean {inner[0]}?" if inner else ""
        raise InputError(f"{folder} is not a checkpoint: it has no {CARD_FILE}.{hint}")
    card, weights = _read_pair(folder)
    if card.inputs.keys().isdisjoint(ROW_KEYS.values()):
        raise InputError(f"The card in {folder} has neither menu nor choices among its inputs.")
    mismatch = InputError(f"The weights in {folder} are not those of the network that its card describes.")
    if least_weights(card.inputs, card.network) > len(weights):  # a card alone must not make us allocate gigabytes
        raise mismatch
    network = new_network(card.inputs, card.network)
    try:
        network.load_state_dict(safetensors.torch.load(weights))
    except (safetensors.SafetensorError, RuntimeError, KeyError):  # KeyError: a type that torch lacks
        raise mismatch from None
    if not all(values.isfinite().all() for values in network.parameters()):
        raise InputError(f"The weights in {folder} are not all finite: the run that made them diverged.")
    return NeuralPolicy(network.eval(), card, str(folder))


def _read_pair(folder: Path) -> tuple[Card, bytes]:
    """Return the card and the weights that it names. A run may be saving over them, so a mismatch is read again."""
    for _ in range(_READ_ATTEMPTS):
        card = read_card(folder / CARD_FILE)
        for waiting in folder.glob(_WAITING_WEIGHTS.format("*")):
            with contextlib.suppress(InputError):  # it has just been moved into place
                if weights := _matching_weights(waiting, card):
                    return card, weights
        if weights := _matching_weights(folder / WEIGHTS_FILE, card):
            return card, weights
    raise InputError(f"The weights {folder / WEIGHTS_FILE} are damaged, or belong to another card.")


def _matching_weights(path: Path, card: Card) -> bytes | None:
    weights = read_bytes(path, "checkpoint's weights", MOST_WEIGHT_BYTES)
    return weights if hashlib.sha256(weights).hexdigest() == card.weights_sha256 else None
