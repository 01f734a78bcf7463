"""A network of your own, for Unscrabbled with observe="full". docs/own_network.md trains it."""

from collections.abc import Mapping

import torch
from gymnasium.spaces import Box
from torch import Tensor, nn


class LetterNetwork(nn.Module):
    def __init__(self, observation_space: Mapping[str, Box], action_count: int, width: int = 32) -> None:
        super().__init__()
        letters, columns = (observation_space[key].shape[-1] for key in ("grid", "menu"))
        self.board = nn.Sequential(nn.Conv2d(letters, 8, 3, padding=1), nn.ReLU())
        self.letters = nn.Embedding(1 + letters, 8, padding_idx=0)
        self.score = nn.Sequential(nn.Linear(columns + 16, width), nn.ReLU(), nn.Linear(width, 1))
        self.directly = nn.Linear(columns, 1)
        self.value = nn.Sequential(nn.Linear(8 + 6 + columns, width), nn.Tanh(), nn.Linear(width, 1))

    def forward(self, observation: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        grid, rows = observation["grid"].float(), observation["menu"].clamp(-5, 5)
        squares = self.board(grid.permute(0, 3, 1, 2)).flatten(2).transpose(1, 2)  # (batch, 64, 8)
        cleared = observation["menu_tiles"].flatten(2).float() @ squares / 8  # (batch, slots, 8)
        words = self.letters(observation["menu_letters"][:, :, :12].long()).mean(dim=2)  # (batch, slots, 8)
        logits = self.score(torch.cat([rows, cleared, words], dim=2)) + self.directly(rows)
        position = torch.cat([squares.mean(dim=1), observation["status"], rows[:, 0]], dim=1)
        return logits.squeeze(2), self.value(position).squeeze(1)
