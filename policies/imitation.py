"""A file of game records as a policy: one weight for each column of a menu's rows, fitted to the recorded moves."""

import hashlib
from pathlib import Path

import numpy as np

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.recorded.trajectories import NO_ACTION, load_trajectories
from wordzoo.envs.seats import Seats
from wordzoo.policies.policy import Policy, softmax

_MOST_DECISIONS = 4000
_SHRINKAGE = 1e-4
"""It keeps the weights finite where the players never break their rule."""


class Imitation(Policy):
    """It learns from the start of the file, in a few seconds, and plays the move that it finds likeliest."""

    observe, prospects = "basic", 0

    def __init__(self, path: Path, batch: GameBatch) -> None:
        self._env_id, self._path = batch.game.env_id, path
        self._weights = _fit(*_decisions(path, batch))

    def act(self, seats: Seats) -> Array:
        likeliest: Array = self.leanings(seats).argmax(axis=1)
        return likeliest

    def leanings(self, seats: Seats) -> Array:
        observation, mask, _ = seats.observed
        return _chances(np.arcsinh(observation["menu"]), mask, self._weights)

    def check(self, batch: GameBatch) -> None:
        if batch.game.env_id != self._env_id:
            raise InputError(f"{self._path} was loaded for {self._env_id}, and cannot play {batch.game.env_id}.")

    def digest(self) -> str:
        return hashlib.sha256(self._weights.round(4).tobytes()).hexdigest()


def _decisions(path: Path, batch: GameBatch) -> tuple[Array, Array, Array]:
    """Return the rows, masks and actions of recorded moves. A move that is not on the menu is skipped."""
    options, parts, count = batch.options, [], 0
    for run in load_trajectories(path, game=batch.game.env_id, lexicon=options.lexicon, menu_size=options.menu_size):
        kept = run.actions != NO_ACTION
        parts.append((np.arcsinh(run.observations["menu"][kept]), run.action_masks[kept], run.actions[kept]))
        if (count := count + kept.sum()) >= _MOST_DECISIONS:
            break
    if not count:
        raise InputError(f"{path} holds no moves of {batch.game.env_id} that are on its menu. Raise menu_size.")
    rows, masks, actions = map(np.concatenate, zip(*parts, strict=True))
    return rows, masks, actions


def _chances(rows: Array, masks: Array, weights: Array) -> Array:
    return softmax(np.where(masks, rows @ weights, -np.inf))


def _fit(rows: Array, masks: Array, actions: Array) -> Array:
    from scipy.optimize import minimize  # it is slow to import

    chosen, spreads = (np.arange(len(rows)), actions), rows[masks != 0].std(axis=0, dtype=float) + 1e-3
    rows = rows / spreads

    def loss_and_slope(weights: Array) -> tuple[float, Array]:
        chances = _chances(rows, masks, weights)
        loss = -np.log(chances[chosen] + 1e-300).mean() + _SHRINKAGE * weights @ weights
        slope = np.tensordot(chances, rows) / len(rows) - rows[chosen].mean(axis=0) + 2 * _SHRINKAGE * weights
        return loss, slope

    fitted: Array = minimize(loss_and_slope, np.zeros(rows.shape[2]), jac=True, method="L-BFGS-B").x / spreads
    return fitted
