"""The default network in torch, for training. It scores each action's row of features with shared weights."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from wordzoo.policies.networks.card import Inputs, RowSettings
from wordzoo.policies.networks.rows import PATCH, STEP_KINDS, VALUE_WIDTH, Layout


def new_row_scorer(inputs: Inputs, settings: RowSettings) -> nn.Module:
    return (StepScorer if "choices" in inputs else MenuScorer)(inputs, settings)


def compress(values: Tensor) -> Tensor:
    """Return the inverse hyperbolic sine, several times faster than `torch.asinh`. It is for inputs only.

    Near zero it changes nothing, and it keeps a rare huge score from swamping the rest.
    """
    values = values.float()
    return (values * values).add_(1).sqrt_().add_(values.abs()).log_().mul_(values.sign())


def equal_shares(rows: Tensor) -> Tensor:
    """Return weights `(batch, 1, actions)` for a mean over the allowed actions. The others' rows are all zeros."""
    offered = (rows.abs() @ rows.new_ones(rows.shape[2]) > 0).float()
    return (offered / offered.sum(dim=1, keepdim=True).clamp(min=1))[:, None]


def highest(rows: Tensor) -> Tensor:
    """Return each column's highest value. torch finds it three times faster along the last axis."""
    return rows.transpose(1, 2).contiguous().amax(dim=2)


class _RowScorer(nn.Module):
    """Since rows share their weights, it fits any menu size, and learns from every slot at once."""

    def __init__(self, inputs: Inputs, settings: RowSettings) -> None:
        super().__init__()
        self.layout = Layout(inputs)
        columns, context, width = self.layout.columns, self.layout.context, settings.width
        self.read_row, self.read_context = nn.Linear(columns, width), nn.Linear(context, width, bias=False)
        self.deeper = nn.ModuleList(nn.Linear(width, width) for _ in range(settings.layers - 1))
        self.read_others = nn.ModuleList(nn.Linear(width, width, bias=False) for _ in range(settings.layers - 1))
        self.score, self.score_directly = nn.Linear(width, 1, bias=False), nn.Linear(columns, 1, bias=False)
        self.value = nn.Sequential(
            nn.Linear(context + 2 * columns, VALUE_WIDTH),
            nn.Tanh(),
            nn.Linear(VALUE_WIDTH, VALUE_WIDTH),
            nn.Tanh(),
            nn.Linear(VALUE_WIDTH, 1),
        )
        nn.init.zeros_(self.score.weight)
        nn.init.zeros_(self.score_directly.weight)

    def _context(self, observation: Mapping[str, Tensor]) -> Tensor:
        return compress(torch.cat([observation[key].float() for key in self.layout.context_keys], dim=1))


class MenuScorer(_RowScorer):
    def forward(self, observation: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        context, rows = self._context(observation), compress(observation["menu"])
        shares = equal_shares(rows)
        hidden = _layer(self.read_row, rows, self.read_context(context))
        for layer, read_others in zip(self.deeper, self.read_others, strict=True):
            hidden = _layer(layer, hidden, read_others((shares @ hidden)[:, 0]))
        logits = hidden @ self.score.weight[0] + rows @ self.score_directly.weight[0]
        summary = torch.cat([context, (shares @ rows)[:, 0], highest(rows).clamp(min=0)], dim=1)
        return logits, self.value(summary)[:, 0]


def _layer(linear: nn.Module, rows: Tensor, by_game: Tensor) -> Tensor:
    """Apply a layer to `(games, slots, columns)`, with a term for each game. The bias joins that smaller array."""
    assert isinstance(linear, nn.Linear)
    return (rows @ linear.weight.T).add_((by_game + linear.bias)[:, None]).relu_()


class StepScorer(_RowScorer):
    """A `spell` action has a fixed meaning, so it gets a learned vector. A square gets the 3x3 patch around it too."""

    def __init__(self, inputs: Inputs, settings: RowSettings) -> None:
        super().__init__(inputs, settings)
        self.read_kind = nn.Embedding(STEP_KINDS, settings.width)
        nn.init.zeros_(self.read_kind.weight)
        if self.layout.plane_keys:
            self.read_patch = nn.Linear(len(PATCH) * self.layout.planes, settings.width, bias=False)

    def forward(self, observation: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        all_rows, context = observation["choices"], self._context(observation)
        # Nearly all actions are illegal, and have rows of zeros, so only the others are worked on.
        games, actions = torch.linalg.vector_norm(all_rows, dim=2).nonzero(as_tuple=True)
        counts = torch.bincount(games, minlength=len(context)).clamp(min=1)[:, None]
        rows = compress(all_rows[games, actions])
        hidden = self._read(observation, rows, games, actions) + self.read_context(context).index_select(0, games)
        hidden = hidden.relu_()
        for layer, read_others in zip(self.deeper, self.read_others, strict=True):
            hidden = (layer(hidden) + read_others(_mean_by_game(hidden, games, counts)).index_select(0, games)).relu_()
        scores = (self.score(hidden) + self.score_directly(rows)).squeeze(1)
        logits = context.new_zeros(all_rows.shape[:2]).index_put((games, actions), scores)
        means = _mean_by_game(rows, games, counts)
        tops = torch.zeros_like(means).scatter_reduce(0, games[:, None].expand_as(rows), rows, "amax")
        return logits, self.value(torch.cat([context, means, tops], dim=1))[:, 0]

    def _read(self, observation: Mapping[str, Tensor], rows: Tensor, games: Tensor, actions: Tensor) -> Tensor:
        hidden, kinds = self.read_row(rows), actions
        if self.layout.plane_keys:
            # The first actions name the squares, once for each direction.
            side = observation[self.layout.plane_keys[0]].shape[1]
            ways = observation["choices"].shape[1] // side**2
            on_board = actions < ways * side**2
            kinds = torch.where(on_board, actions // side**2, actions - ways * side**2 + ways)
            patches = self._patches(observation, games[on_board], actions[on_board] % side**2, side)
            hidden = hidden.index_add(0, on_board.nonzero().squeeze(1), self.read_patch(patches))
        with_kinds: Tensor = hidden + self.read_kind(kinds.clamp(max=STEP_KINDS - 1))
        return with_kinds

    def _patches(self, observation: Mapping[str, Tensor], games: Tensor, squares: Tensor, side: int) -> Tensor:
        places = torch.stack([squares // side, squares % side], dim=1)[:, None] + squares.new_tensor(PATCH)
        inside = ((places >= 0) & (places < side)).all(dim=2, keepdim=True)
        row, column = places.clamp(0, side - 1).unbind(dim=2)
        cells = ((games[:, None] * side + row) * side + column).flatten()
        planes = [observation[key].reshape(len(observation[key]) * side**2, -1) for key in self.layout.plane_keys]
        seen = torch.cat([plane.index_select(0, cells).float() for plane in planes], dim=1)
        return (seen * inside.reshape(-1, 1)).reshape(len(games), self.read_patch.in_features)


def _mean_by_game(values: Tensor, games: Tensor, counts: Tensor) -> Tensor:
    return values.new_zeros(len(counts), values.shape[1]).index_add(0, games, values) / counts
