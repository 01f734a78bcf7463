"""A user's own MaskablePPO model as a policy."""

import contextlib
import hashlib
import itertools
import threading
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.options import Sight
from wordzoo.envs.seats import Seats
from wordzoo.policies.extras import require_train_extra
from wordzoo.policies.policy import Policy

_PREDICTING = threading.Lock()  # a model keeps its last distribution in one attribute


def is_sb3_model(thing: Any) -> bool:
    """Told by name, so as not to import torch."""
    return any(kind.__name__ == "BaseAlgorithm" for kind in type(thing).__mro__)


def load_model(path: Path) -> Any:
    require_train_extra("Loading a MaskablePPO model", "torch", "sb3_contrib")
    from sb3_contrib import MaskablePPO

    try:
        return MaskablePPO.load(path, device="cpu")
    except Exception as error:  # its pickles can raise anything
        raise InputError(f"{path} is not a saved MaskablePPO model: {error}") from error


class MaskableModel(Policy):
    """It takes the likeliest action, and declares the mode and the observation whose spaces it was trained on."""

    def __init__(self, model: Any, batch: GameBatch) -> None:
        if not hasattr(model.policy, "action_dist") or not hasattr(model.policy.action_dist, "apply_masking"):
            raise InputError(f"A {type(model).__name__} model knows no action masks. Train a MaskablePPO.")
        self._network = model.policy
        self.actions, self.observe, self.menu_size = "menu", "basic", batch.options.menu_size
        self.prospects = _prospects_of(model.observation_space, batch)
        for mode, observe in itertools.product(("menu", "spell"), ("basic", "full")):
            menu_size = int(getattr(model.action_space, "n", 0)) if mode == "menu" else batch.options.menu_size
            with contextlib.suppress(InputError):  # the game may allow no menu of that size
                if self._fits(batch, mode, Sight(observe, menu_size, prospects=self.prospects)):
                    self.actions, self.observe, self.menu_size = mode, observe, menu_size

    def act(self, seats: Seats) -> Any:
        observation, mask, _ = seats.observed
        if isinstance(self._network.observation_space, spaces.Box):  # as FlattenObservation has it
            observation = np.hstack([observation[key].reshape(len(seats), -1) for key in sorted(observation)])
        with _PREDICTING:
            return self._network.predict(observation, deterministic=True, action_masks=mask.astype(bool))[0]

    def check(self, batch: GameBatch) -> None:
        if not self._fits(batch, self.actions, self.sight_in(batch.options)):
            has, given = _shapes(self._network.observation_space), _shapes(batch.observation_space("menu"))
            raise InputError(
                f"The MaskablePPO model observes {has}, which {batch.game.name} gives in neither menu nor spell mode: "
                f"its menu mode has {given}. Use the game and the options that the model was trained with."
            )

    def digest(self) -> str:
        weights = (values.cpu().numpy().tobytes() for values in self._network.state_dict().values())
        return hashlib.sha256(b"".join(weights)).hexdigest()

    def _fits(self, batch: GameBatch, mode: str, sight: Sight) -> bool:
        offered = batch.observed_mode(mode, sight)
        given = offered.observation_space()
        same_view = _shapes(self._network.observation_space) in (_shapes(given), (spaces.flatdim(given),))
        return same_view and bool(self._network.action_space == offered.action_space())


def _prospects_of(space: spaces.Space[Any], batch: GameBatch) -> int:
    """A flattened observation does not tell, so it is taken to have the env's."""
    return _shapes(space).get("prospects", (0,))[0] if isinstance(space, spaces.Dict) else batch.options.sight.prospects


def _shapes(space: spaces.Space[Any]) -> Any:
    return {key: part.shape for key, part in space.items()} if isinstance(space, spaces.Dict) else space.shape
