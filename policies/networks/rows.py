"""The default network in NumPy, which is how its checkpoints play. `row_scorer.py` is the same network in torch.

Stored weights fix this architecture for good, so the two cannot drift apart.
"""

from collections.abc import Mapping

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.options import Sight
from wordzoo.envs.errors import InputError, quoted, suggestion
from wordzoo.policies.networks.card import Inputs, RowSettings

ROW_KEYS = {"menu": "menu", "spell": "choices"}
"""By action mode, the observation that has a row for each action."""
PLANES = ("grid", "path", "board", "pending")
PATCH = np.array([(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)])
STEP_KINDS, VALUE_WIDTH = 160, 64


def inputs_of(batch: GameBatch, mode: str, settings: RowSettings) -> Inputs:
    """Return the action rows, then every basic observation that is a plain vector, and in `spell` the boards."""
    observer, features = batch.parts.observer, batch.parts.features(Sight("basic", batch.options.menu_size))
    boxes = observer.position_spaces() | (observer.spelling_spaces() if mode == "spell" else {})
    readable = [
        "standing",
        *(key for key, box in boxes.items() if len(box.shape) == 1 or (mode == "spell" and key in PLANES)),
    ]
    optional = sorted(key for key in readable if key != "status")
    check_ignores(settings.ignores, optional)
    keys = [ROW_KEYS[mode], *(key for key in sorted(readable) if key not in settings.ignores)]
    return {key: list(features.get(key, [key])) for key in keys}


def check_ignores(ignores: tuple[str, ...], optional: list[str]) -> None:
    for key in set(ignores) - set(optional):
        raise InputError(f"network.ignores cannot hold {quoted(key)}. {suggestion(key, optional)}")


class Layout:
    """Which inputs are the rows, the vectors and the boards, and how many columns each kind has."""

    def __init__(self, inputs: Inputs) -> None:
        self.rows_key = "choices" if "choices" in inputs else "menu"
        self.context_keys = sorted(inputs.keys() - {self.rows_key, *PLANES})
        self.plane_keys = sorted(inputs.keys() & set(PLANES)) if "choices" in inputs else []
        self.columns, self.context, self.planes = (
            sum(len(inputs[key]) for key in keys) for keys in ([self.rows_key], self.context_keys, self.plane_keys)
        )


def weight_shapes(inputs: Inputs, settings: RowSettings) -> dict[str, tuple[int, ...]]:
    layout, width = Layout(inputs), settings.width
    with_bias = {
        "read_row": (width, layout.columns),
        **{f"deeper.{layer}": (width, width) for layer in range(settings.layers - 1)},
        "value.0": (VALUE_WIDTH, layout.context + 2 * layout.columns),
        "value.2": (VALUE_WIDTH, VALUE_WIDTH),
        "value.4": (1, VALUE_WIDTH),
    }
    without = {
        "read_context": (width, layout.context),
        **{f"read_others.{layer}": (width, width) for layer in range(settings.layers - 1)},
        "score": (1, width),
        "score_directly": (1, layout.columns),
        **({"read_kind": (STEP_KINDS, width)} if layout.rows_key == "choices" else {}),
        **({"read_patch": (width, len(PATCH) * layout.planes)} if layout.plane_keys else {}),
    }
    biases: dict[str, tuple[int, ...]] = {f"{name}.bias": shape[:1] for name, shape in with_bias.items()}
    return biases | {f"{name}.weight": shape for name, shape in (with_bias | without).items()}


class RowNetwork:
    fits_any_menu = True

    def __init__(self, weights: dict[str, Array], inputs: Inputs, settings: RowSettings) -> None:
        self._weights, self._layout, self._layers = weights, Layout(inputs), settings.layers

    def __call__(self, observation: Mapping[str, Array]) -> tuple[Array, Array]:
        layout, all_rows = self._layout, observation[self._layout.rows_key]
        context = _compress(np.concatenate([observation[key] for key in layout.context_keys], axis=1))
        games, actions = np.nonzero(np.einsum("gac,gac->ga", all_rows, all_rows))
        counts = np.bincount(games, minlength=len(context))
        shares = 1 / np.maximum(counts, 1, dtype=np.float32)[:, None]
        rows = _compress(all_rows[games, actions])
        hidden = self._apply("read_row", rows) + self._apply("read_context", context)[games]
        if layout.rows_key == "choices":
            self._add_steps(hidden, observation, games, actions)
        np.maximum(hidden, 0, out=hidden)
        for layer in range(self._layers - 1):
            others = self._apply(f"read_others.{layer}", _by_game(np.add, hidden, counts) * shares)
            hidden = np.maximum(self._apply(f"deeper.{layer}", hidden) + others[games], 0)
        logits = np.zeros(all_rows.shape[:2], np.float32)
        logits[games, actions] = (self._apply("score", hidden) + self._apply("score_directly", rows))[:, 0]
        summary = np.hstack(
            [context, _by_game(np.add, rows, counts) * shares, _by_game(np.maximum, rows, counts).clip(0)]
        )
        return logits, self._apply(
            "value.4", np.tanh(self._apply("value.2", np.tanh(self._apply("value.0", summary))))
        )[:, 0]

    def _apply(self, layer: str, values: Array) -> Array:
        result: Array = values @ self._weights[f"{layer}.weight"].T
        if f"{layer}.bias" in self._weights:
            result += self._weights[f"{layer}.bias"]
        return result

    def _add_steps(self, hidden: Array, observation: Mapping[str, Array], games: Array, actions: Array) -> None:
        kinds = actions
        if keys := self._layout.plane_keys:
            side = observation[keys[0]].shape[1]
            ways = observation["choices"].shape[1] // side**2
            on_board = actions < ways * side**2
            kinds = np.where(on_board, actions // side**2, actions - ways * side**2 + ways)
            row, column = np.stack(np.divmod(actions[on_board] % side**2, side))[:, :, None] + PATCH.T[:, None]
            inside = (np.minimum(row, column) >= 0) & (np.maximum(row, column) < side)
            places = games[on_board, None], row.clip(0, side - 1), column.clip(0, side - 1)
            planes = [observation[key].reshape(len(observation[key]), side, side, -1)[places] for key in keys]
            patches = np.concatenate(planes, axis=2, dtype=np.float32) * inside[:, :, None]
            hidden[on_board] += self._apply("read_patch", patches.reshape(-1, len(PATCH) * self._layout.planes))
        hidden += self._weights["read_kind.weight"][np.minimum(kinds, STEP_KINDS - 1)]


def _compress(values: Array) -> Array:
    """Return the inverse hyperbolic sine, several times faster than `np.arcsinh`."""
    values = values.astype(np.float32, copy=False)
    compressed: Array = np.copysign(np.log(np.abs(values) + np.sqrt(values * values + 1)), values)
    return compressed


def _by_game(reduction: np.ufunc, rows: Array, counts: Array) -> Array:
    """Reduce each game's rows, which lie together. A game that has none gets zeros."""
    reduced, has_rows = np.zeros((len(counts), rows.shape[1]), np.float32), counts > 0
    if len(rows):
        reduced[has_rows] = reduction.reduceat(rows, (counts.cumsum() - counts)[has_rows])
    return reduced
