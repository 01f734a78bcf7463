"""The shipped architecture for `spell` mode on a grid or a crossword board."""

from collections.abc import Mapping
from typing import Annotated, Any

import torch
from gymnasium import spaces
from pydantic import Field
from torch import Tensor, nn

from wordzoo.envs.errors import InputError
from wordzoo.envs.validation import Model, Whole, checked
from wordzoo.policies.networks.row_scorer import compress

Observation = Mapping[str, Tensor]

# Each window is a list of (across the line, along the line) from an action's square.
_AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
_AHEAD = [(side, ahead) for side in (-1, 0, 1) for ahead in range(8)]
_LAST_LETTERS = 3
_WAY_COLUMNS = 2


class _Settings(Model):
    width: Annotated[Whole, Field(ge=1, le=2048)] = 64
    layers: Annotated[Whole, Field(ge=1, le=8)] = 2
    channels: Annotated[Whole, Field(ge=1, le=512)] = 6


class Speller(nn.Module):
    """It scores each allowed step from its row, its letter, the letters so far, and the squares that lie before it.

    Nearly all steps are illegal, so it works on a list of the others. It fits any grid size and number of seats.
    """

    window: Tensor

    def __init__(self, observation_space: spaces.Dict, action_count: int, **settings: Any) -> None:
        super().__init__()
        chosen, boxes = checked(_Settings, settings, "network"), dict[str, Any](observation_space.spaces)
        if "choice_ways" not in boxes:
            raise InputError('The Speller needs observe = "full" and actions = "spell", on a grid or a board.')
        self.on_grid = "grid" in boxes
        self.planes = ("grid", "path") if self.on_grid else ("board", "pending")
        self.vectors = ("status",) if self.on_grid else ("status", "rack_left")
        by_action = ("choices", "choice_letters", "choice_ways")
        self.reads = [*by_action, *self.planes, *self.vectors, "step_letters", "steps"]
        self.free_axes: dict[str, tuple[int, ...]] = {}
        if self.on_grid:
            self.free_axes = {"grid": (1, 2), "path": (1, 2), **dict.fromkeys(by_action, (1,))}

        width, codes = chosen.width, int(boxes["choice_letters"].high.max()) + 1
        columns, squares = boxes["choices"].shape[1] + _WAY_COLUMNS, _AROUND if self.on_grid else _AHEAD
        self.register_buffer("window", torch.tensor(squares), persistent=False)
        self.read_square = nn.Linear(boxes[self.planes[0]].shape[2], chosen.channels, bias=False)
        self.read_window = nn.Linear(len(squares) * chosen.channels, width, bias=False)
        self.read_row, self.read_letter = nn.Linear(columns, width), nn.Embedding(codes, width)
        self.read_vectors = nn.Linear(sum(boxes[key].shape[0] for key in self.vectors), width, bias=False)
        self.read_last = nn.ModuleList(nn.Embedding(codes, width) for _ in range(_LAST_LETTERS))
        self.deeper = nn.ModuleList(nn.Linear(width, width) for _ in range(chosen.layers - 1))
        self.read_others = nn.ModuleList(nn.Linear(width, width, bias=False) for _ in range(chosen.layers - 1))
        self.score, self.score_directly = nn.Linear(width, 1, bias=False), nn.Linear(columns, 1, bias=False)
        self.value = nn.Sequential(nn.Linear(3 * width, width), nn.ReLU(), nn.Linear(width, 1))
        for layer in (self.read_letter, *self.read_last, self.score, self.score_directly):
            nn.init.zeros_(layer.weight)

    def forward(self, observation: Observation) -> tuple[Tensor, Tensor]:
        all_ways = observation["choice_ways"].float()
        games, actions = (all_ways > 0).nonzero().unbind(dim=1)
        ways, totals = all_ways[games, actions], all_ways.sum(dim=1).index_select(0, games)
        counted = torch.stack([ways.log() / 2, (ways / totals).log() / 2], dim=1)
        rows, context = (
            torch.cat([compress(observation["choices"][games, actions]), counted], dim=1),
            self._context(observation),
        )
        hidden = self.read_row(rows) + self.read_letter(observation["choice_letters"][games, actions].long())
        hidden = (hidden + self._windows(observation, games, actions) + context.index_select(0, games)).relu()
        shares = 1 / (all_ways > 0).float().sum(dim=1).index_select(0, games)[:, None]
        for layer, read_others in zip(self.deeper, self.read_others, strict=True):
            others = read_others(torch.zeros_like(context).index_add(0, games, hidden * shares))
            hidden = hidden + (layer(hidden) + others.index_select(0, games)).relu()
        scores = (self.score(hidden) + self.score_directly(rows))[:, 0]
        logits = torch.zeros_like(all_ways).index_put((games, actions), scores)
        # A position is worth about as much as the steps that the network would take in it.
        chances = logits.detach().masked_fill(all_ways == 0, -1e4).softmax(dim=1)[games, actions][:, None]
        pooled = (torch.zeros_like(context).index_add(0, games, hidden * weights) for weights in (shares, chances))
        return logits, self.value(torch.cat([context, *pooled], dim=1))[:, 0]

    def _context(self, observation: Observation) -> Tensor:
        context: Tensor = self.read_vectors(compress(torch.cat([observation[key] for key in self.vectors], dim=1)))
        letters = nn.functional.pad(observation["step_letters"].long(), (_LAST_LETTERS, 0))
        taken = (observation["steps"] > 0).long().sum(dim=1, keepdim=True)
        for place, read in enumerate(self.read_last):
            context = context + read(letters.gather(1, taken + place)[:, 0])
        return context

    def _windows(self, observation: Observation, games: Tensor, actions: Tensor) -> Tensor:
        """Return what the network makes of the squares that each step could go on to."""
        board, marks = (observation[key] for key in self.planes)
        side = board.shape[1]
        sides = torch.full_like(actions, side)
        squares = self.read_square(board.float())
        if self.on_grid:
            squares, places = squares * (marks == 0).float()[..., None], actions
        else:  # the first actions name a square and a direction, and a later tile goes where `pending` says
            first, area = observation["steps"][:, 0].long() - 1, side * side
            cursors = marks[..., 1].flatten(1).float().argmax(dim=1) + area * (first >= area).long()
            places = torch.where(first.index_select(0, games) < 0, actions, cursors.index_select(0, games))
        down = (places >= sides * sides)[:, None]
        rows = (places // sides % sides)[:, None] + torch.where(down, self.window[:, 1], self.window[:, 0])
        columns = (places % sides)[:, None] + torch.where(down, self.window[:, 0], self.window[:, 1])
        sides = sides[:, None]
        inside = (torch.minimum(rows, columns) >= 0) & (torch.maximum(rows, columns) < sides)
        cells = ((games[:, None] * sides + rows) * sides + columns) * inside.long()
        seen = nn.functional.embedding(cells, squares.flatten(0, 2)) * inside.float()[..., None]
        read: Tensor = self.read_window(seen.flatten(1))
        return read
