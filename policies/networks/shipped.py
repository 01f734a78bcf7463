"""Finding the checkpoint that ships for a game."""

import functools
from collections.abc import Collection
from pathlib import Path

import wordzoo.checkpoints
from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.options import Options
from wordzoo.policies.networks.checkpoint import load_checkpoint
from wordzoo.policies.networks.trained import TrainedPolicy

SHIPPED_CHECKPOINTS = Path(wordzoo.checkpoints.__file__).parent


def shipped_folder(batch: GameBatch) -> Path:
    """Return the checkpoint for the batch's action mode, or else the game's only one. A policy brings its own mode."""
    name = batch.game.label.replace("-", "_")
    for folder in (SHIPPED_CHECKPOINTS / f"{name}_{batch.options.actions[0]}", SHIPPED_CHECKPOINTS / name):
        if folder.is_dir():
            return folder
    raise InputError(f"No trained network is shipped for {batch.game.label}. Train one with wordzoo train.")


def fitting_network(name: str, options: Options, adapts_to: Collection[str]) -> TrainedPolicy | None:
    """Return a shipped network, unless the alphabet is another, or a rule differs that it does not adapt to."""
    network = _loaded(name)
    fits = options.lexicon.alphabet == network.trained_with.lexicon.alphabet
    return network if fits and network.other_rules(options).keys() <= set(adapts_to) else None


@functools.cache
def _loaded(name: str) -> TrainedPolicy:
    return load_checkpoint(SHIPPED_CHECKPOINTS / name)
