"""A network that scores each action's row of features with shared weights."""

from collections.abc import Mapping
from typing import Annotated

import torch
from pydantic import Field
from torch import Tensor, nn

from wordzoo.envs import GameBatch
from wordzoo.envs.validation import Model, Whole

Inputs = dict[str, list[str]]
"""The observation arrays that a network reads, with their column names. The first has a row for each action."""


class NetworkSettings(Model):
    width: Annotated[Whole, Field(ge=1, le=2048)] = 32
    """Units in each hidden layer."""
    layers: Annotated[Whole, Field(ge=1, le=8)] = 1
    """Hidden layers applied to each row."""


def inputs_of(batch: GameBatch, mode: str) -> Inputs:
    """The action rows, then every observation that is a plain vector. Boards reach the network through the rows."""
    rows = "menu" if mode == "menu" else "choices"
    vectors = [key for key, box in batch.observation_space(mode).items() if len(box.shape) == 1]  # type: ignore[attr-defined]
    return {key: list(batch.features[key]) for key in [rows, *sorted(vectors)]}


def _compress(values: Tensor) -> Tensor:
    """Near zero it changes nothing, and it keeps a rare huge score from swamping the rest."""
    return torch.asinh(values.float())


class RowScorer(nn.Module):
    """Since rows share their weights, it fits any menu size, and learns from every slot at once."""

    def __init__(self, inputs: Inputs, settings: NetworkSettings) -> None:
        super().__init__()
        self.rows_key, *self.context_keys = inputs
        columns, width = len(inputs[self.rows_key]), settings.width
        context = sum(len(inputs[key]) for key in self.context_keys)
        self.read_row, self.read_context = nn.Linear(columns, width), nn.Linear(context, width, bias=False)
        self.deeper = nn.ModuleList(nn.Linear(width, width) for _ in range(settings.layers - 1))
        self.score, self.score_directly = nn.Linear(width, 1, bias=False), nn.Linear(columns, 1, bias=False)
        self.value = nn.Sequential(
            nn.Linear(context + 2 * columns, 64), nn.Tanh(), nn.Linear(64, 64), nn.Tanh(), nn.Linear(64, 1)
        )
        nn.init.zeros_(self.score.weight)
        nn.init.zeros_(self.score_directly.weight)

    def forward(self, observation: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        """A logit for each action, and the position's value."""
        all_rows = observation[self.rows_key]
        context = _compress(torch.cat([observation[key].float() for key in self.context_keys], dim=1))
        # The row of an illegal action is all zeros, and in `spell` mode nearly all are.
        games, actions = all_rows.abs().sum(dim=2).nonzero(as_tuple=True)
        rows = _compress(all_rows[games, actions])
        hidden = torch.relu(self.read_row(rows) + self.read_context(context).index_select(0, games))
        for layer in self.deeper:
            hidden = torch.relu(layer(hidden))
        scores = (self.score(hidden) + self.score_directly(rows)).squeeze(1)
        logits = context.new_zeros(all_rows.shape[:2]).index_put((games, actions), scores)
        legal = torch.bincount(games, minlength=len(context)).clamp(min=1)[:, None]
        summary = _compress(torch.cat([all_rows.sum(dim=1) / legal, all_rows.amax(dim=1)], dim=1))
        return logits, self.value(torch.cat([context, summary], dim=1))
