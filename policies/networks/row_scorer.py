"""The networks. Both score each action's row of features with shared weights; the one for `spell` also reads boards."""

from collections.abc import Mapping
from typing import Annotated

import torch
from pydantic import Field
from torch import Tensor, nn

from wordzoo.envs import GameBatch
from wordzoo.envs.errors import InputError, quoted, suggestion
from wordzoo.envs.validation import Model, Whole

Inputs = dict[str, list[str]]
"""The observation arrays that a network reads, with their column names. Their order means nothing."""

ROW_KEYS = {"menu": "menu", "spell": "choices"}
"""By action mode, the observation that has a row for each action."""
_PLANES = ("grid", "path", "board", "pending")
_STEP_KINDS = 160
_PATCH = torch.cartesian_prod(torch.arange(-1, 2), torch.arange(-1, 2))


class NetworkSettings(Model):
    width: Annotated[Whole, Field(ge=1, le=2048)] = 32
    """Units in each hidden layer."""
    layers: Annotated[Whole, Field(ge=1, le=8)] = 1
    """Hidden layers applied to each row. Those after the first also see the mean of all rows."""
    ignores: tuple[str, ...] = ()
    """Observations that it does not read."""


def inputs_of(batch: GameBatch, mode: str, settings: NetworkSettings) -> Inputs:
    """Return the action rows, then every observation that is a plain vector, and in `spell` the boards."""
    boxes = batch.observation_space(mode).items()  # type: ignore[attr-defined]
    readable = sorted(key for key, box in boxes if len(box.shape) == 1 or (mode == "spell" and key in _PLANES))
    optional = [key for key in readable if key != "status"]
    for key in set(settings.ignores) - set(optional):
        raise InputError(f"network.ignores cannot hold {quoted(key)}. {suggestion(key, optional)}")
    keys = [ROW_KEYS[mode], *(key for key in readable if key not in settings.ignores)]
    return {key: list(batch.features.get(key, [key])) for key in keys}


def new_network(inputs: Inputs, settings: NetworkSettings) -> "RowScorer":
    return (StepScorer if "choices" in inputs else RowScorer)(inputs, settings)


def least_weights(inputs: Inputs, settings: NetworkSettings) -> int:
    """Return a lower bound on a network's size, known without building it."""
    columns = sum(len(names) for key, names in inputs.items() if "choices" in inputs or key not in _PLANES)
    return settings.width * columns + 2 * (settings.layers - 1) * settings.width**2


def _compress(values: Tensor) -> Tensor:
    """Near zero it changes nothing, and it keeps a rare huge score from swamping the rest."""
    return torch.asinh(values.float())


def _mean_by_game(values: Tensor, games: Tensor, counts: Tensor) -> Tensor:
    return values.new_zeros(len(counts), values.shape[1]).index_add(0, games, values) / counts


class RowScorer(nn.Module):
    """Since rows share their weights, it fits any menu size, and learns from every slot at once."""

    def __init__(self, inputs: Inputs, settings: NetworkSettings) -> None:
        super().__init__()
        self.rows_key = "choices" if "choices" in inputs else "menu"
        self.context_keys = sorted(inputs.keys() - {self.rows_key, *_PLANES})
        columns, width = len(inputs[self.rows_key]), settings.width
        context = sum(len(inputs[key]) for key in self.context_keys)
        self.read_row, self.read_context = nn.Linear(columns, width), nn.Linear(context, width, bias=False)
        self.deeper = nn.ModuleList(nn.Linear(width, width) for _ in range(settings.layers - 1))
        self.read_others = nn.ModuleList(nn.Linear(width, width, bias=False) for _ in range(settings.layers - 1))
        self.score, self.score_directly = nn.Linear(width, 1, bias=False), nn.Linear(columns, 1, bias=False)
        self.value = nn.Sequential(
            nn.Linear(context + 2 * columns, 64), nn.Tanh(), nn.Linear(64, 64), nn.Tanh(), nn.Linear(64, 1)
        )
        nn.init.zeros_(self.score.weight)
        nn.init.zeros_(self.score_directly.weight)

    def forward(self, observation: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        """Return a logit for each action, and the position's value."""
        all_rows = observation[self.rows_key]
        context = _compress(torch.cat([observation[key].float() for key in self.context_keys], dim=1))
        # The row of an illegal action is all zeros, and in `spell` mode nearly all are.
        games, actions = torch.linalg.vector_norm(all_rows, dim=2).nonzero(as_tuple=True)
        counts = torch.bincount(games, minlength=len(context)).clamp(min=1)[:, None]
        rows = _compress(all_rows[games, actions])
        hidden = self._read(observation, rows, games, actions) + self.read_context(context).index_select(0, games)
        hidden = hidden.relu_()
        for layer, read_others in zip(self.deeper, self.read_others, strict=True):
            hidden = (layer(hidden) + read_others(_mean_by_game(hidden, games, counts)).index_select(0, games)).relu_()
        scores = (self.score(hidden) + self.score_directly(rows)).squeeze(1)
        logits = context.new_zeros(all_rows.shape[:2]).index_put((games, actions), scores)
        means = _mean_by_game(rows, games, counts)
        highest = torch.zeros_like(means).scatter_reduce(0, games[:, None].expand_as(rows), rows, "amax")
        return logits, self.value(torch.cat([context, means, highest], dim=1))

    def _read(self, observation: Mapping[str, Tensor], rows: Tensor, games: Tensor, actions: Tensor) -> Tensor:
        first_layer: Tensor = self.read_row(rows)
        return first_layer


class StepScorer(RowScorer):
    """A `spell` action has a fixed meaning, so it gets a learned vector; a square gets the 3x3 patch around it too."""

    def __init__(self, inputs: Inputs, settings: NetworkSettings) -> None:
        super().__init__(inputs, settings)
        self.plane_keys = sorted(inputs.keys() & set(_PLANES))
        self.read_kind = nn.Embedding(_STEP_KINDS, settings.width)
        nn.init.zeros_(self.read_kind.weight)
        if self.plane_keys:
            planes = sum(len(inputs[key]) for key in self.plane_keys)
            self.read_patch = nn.Linear(len(_PATCH) * planes, settings.width, bias=False)

    def _read(self, observation: Mapping[str, Tensor], rows: Tensor, games: Tensor, actions: Tensor) -> Tensor:
        hidden = super()._read(observation, rows, games, actions)
        kinds = actions
        if self.plane_keys:
            # The first actions name the squares, once for each direction.
            side = observation[self.plane_keys[0]].shape[1]
            ways = observation[self.rows_key].shape[1] // side**2
            on_board = actions < ways * side**2
            kinds = torch.where(on_board, actions // side**2, actions - ways * side**2 + ways)
            patches = self._patches(observation, games[on_board], actions[on_board] % side**2, side)
            hidden = hidden.index_add(0, on_board.nonzero().squeeze(1), self.read_patch(patches))
        with_kinds: Tensor = hidden + self.read_kind(kinds.clamp(max=_STEP_KINDS - 1))
        return with_kinds

    def _patches(self, observation: Mapping[str, Tensor], games: Tensor, squares: Tensor, side: int) -> Tensor:
        places = torch.stack([squares // side, squares % side], dim=1)[:, None] + _PATCH.to(squares.device)
        inside = ((places >= 0) & (places < side)).all(dim=2, keepdim=True)
        row, column = places.clamp(0, side - 1).unbind(dim=2)
        cells = ((games[:, None] * side + row) * side + column).flatten()
        planes = [observation[key].reshape(len(observation[key]) * side**2, -1) for key in self.plane_keys]
        seen = torch.cat([plane.index_select(0, cells).float() for plane in planes], dim=1)
        return (seen * inside.reshape(-1, 1)).reshape(len(games), self.read_patch.in_features)
