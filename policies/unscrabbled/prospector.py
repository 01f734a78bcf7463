"""The shipped architecture for Unscrabbled with prospects. It gives each move's value, as `[afterstates]` trains it."""

from collections.abc import Mapping
from typing import Annotated, Any

import torch
from gymnasium import spaces
from pydantic import Field
from torch import Tensor, nn

from wordzoo.envs.errors import InputError
from wordzoo.envs.unscrabbled import AFTER, PROSPECTS
from wordzoo.envs.validation import Model, Whole, checked
from wordzoo.policies.networks.row_scorer import compress

Observation = Mapping[str, Tensor]

_SHARPNESS = 4.0
"""How nearly a move's worth is that of its one best prospect. A second good one adds a little."""
_NOTHING = -30.0
_USUAL_LOG_POINTS = 10.0
_DUEL_UNIT = 1000.0
_TURNS_THAT_MATTER = 10


class _Settings(Model):
    width: Annotated[Whole, Field(ge=1, le=2048)] = 48
    layers: Annotated[Whole, Field(ge=1, le=8)] = 2
    duel: bool = False
    """Whether its values are thousands of points of margin. If not, they are in the reward `log_points`."""


class Prospector(nn.Module):
    """One small network values each prospect after each move. A move is worth its points and its best prospect.

    Moves and prospects are judged alone, so a search can ask about any of them. Nothing depends on the grid's size.
    """

    def __init__(self, observation_space: spaces.Dict, action_count: int, **settings: Any) -> None:
        super().__init__()
        chosen, boxes = checked(_Settings, settings, "network"), dict[str, Any](observation_space.spaces)
        self.duel, width = chosen.duel, chosen.width
        self.reads = ["menu_after", "menu_prospects", *["seats"] * self.duel]
        if not boxes.keys() >= set(self.reads):
            raise InputError('The Prospector needs prospects above 0, the menu, and in the duel observe = "full".')
        self.free_axes = {"menu_after": (1,), "menu_prospects": (1, 2)}
        blank = {key: torch.zeros(1, *boxes[key].shape) for key in self.reads}
        self.read_move = nn.Linear(self._moves(blank).shape[2], width)
        self.read_prospect = nn.Linear(self._prospects(blank).shape[3], width, bias=False)
        deeper = (part for _ in range(chosen.layers - 1) for part in (nn.ReLU(), nn.Linear(width, width)))
        self.judge_prospect = nn.Sequential(*deeper, nn.ReLU(), nn.Linear(width, 1))
        self.judge_move = nn.Sequential(nn.ReLU(), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, 1))
        if self.duel:
            self.weigh_words = nn.Parameter(torch.zeros(2))

    def forward(self, observation: Observation) -> tuple[Tensor, Tensor]:
        after, prospects = AFTER.unscaled(observation["menu_after"]), PROSPECTS.unscaled(observation["menu_prospects"])
        moves = self.read_move(self._moves(observation))
        worths = self.judge_prospect(self.read_prospect(self._prospects(observation)) + moves[:, :, None])[..., 0]
        plain = self.judge_move(moves)[..., 0]
        if self.duel:
            words = torch.stack([after["next_log_points"], after["later_log_points"]], dim=2).exp() / _DUEL_UNIT
            future = plain + words @ self.weigh_words + _best(worths, prospects["present"], torch.zeros_like(plain))
            values = after["log_points"].exp() / _DUEL_UNIT + future
        else:  # a worth is the log of the points to come
            future = _best(worths + prospects["log_points"] - 2, prospects["present"], plain + _USUAL_LOG_POINTS)
            future = torch.where(torch.minimum(after["turns"], after["words_left"]) > 0.5, future, _NOTHING)
            totals = torch.stack([after["log_score"], after["log_points"], future], dim=2)
            values = totals.logsumexp(dim=2) - after["log_score"]
        offered = observation["menu_after"].abs().sum(dim=2) > 0
        return values, torch.where(offered, values, _NOTHING).amax(dim=1) * offered[:, 0].float()

    def _moves(self, observation: Observation) -> Tensor:
        after = AFTER.unscaled(observation["menu_after"])
        turns, words = after["turns"].clamp(0, _TURNS_THAT_MATTER), after["words_left"].clamp(min=0)
        score = torch.stack([after["log_score"], after["log_points"]], dim=2).logsumexp(dim=2)
        columns = [turns / 4 - 1, 2 / (1 + turns), words / 25 - 1, words.log1p() - 3, 2 / (1 + words)]
        columns += [after["long_words"] - 4.5, after["short_words"] - 6, 10 * (after["vowel_share"] - 0.4)]
        columns += [5 * after["commonness"], after["unseen"] / 3 - 2, after["next_log_points"] - 6]
        if not self.duel:
            return torch.stack([*columns, (score.clamp(min=8) - 11) / 2], dim=2)
        next_seat = compress(observation["seats"][:, 1, 2:5])[:, None].expand(-1, score.shape[1], -1)
        return torch.cat([torch.stack([*columns, after["later_log_points"] - 6], dim=2), next_seat], dim=2)

    def _prospects(self, observation: Observation) -> Tensor:
        rows, parts = observation["menu_prospects"], PROSPECTS.unscaled(observation["menu_prospects"])
        work = parts["buried"] + parts["draws"]
        after = AFTER.unscaled(observation["menu_after"][:, :, None])
        turns, words = after["turns"].clamp(0, _TURNS_THAT_MATTER), after["words_left"].clamp(min=0)
        columns = [parts["log_points"] - 12, (1 - work).clamp(min=0), (1 + parts["long_dig"] - work).clamp(0, 1)]
        columns += [(parts["short_diggers"] + parts["left_over"] + 0.5).log() - (turns + 0.5).log()]
        columns += [work.log1p() - 2, work.log1p() - words.log1p()]
        return torch.cat([2 * compress(rows) - 1, torch.stack(columns, dim=3)], dim=3)


def _best(worths: Tensor, present: Tensor, plain: Tensor) -> Tensor:
    """Return a soft maximum over the prospects that are present, and the worth of playing with none."""
    worths = torch.cat([torch.where(present > 0, worths, _NOTHING), plain[..., None]], dim=2)
    return (_SHARPNESS * worths).logsumexp(dim=2) / _SHARPNESS
