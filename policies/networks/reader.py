"""The shipped architecture for `observe="full"`. It reads the board, and each candidate's letters and squares."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
import torch
from gymnasium import spaces
from pydantic import Field
from torch import Tensor, nn

from wordzoo.envs.errors import InputError
from wordzoo.envs.validation import Model, Whole, checked
from wordzoo.policies.networks.row_scorer import compress, equal_shares, highest
from wordzoo.policies.networks.rows import check_ignores

Observation = Mapping[str, Tensor]

_BOARDS = ("grid", "board")
_MARKS = ("path", "pending", "marks")
"""Planes that pick out squares of the board: an unfinished move, or special tiles."""
_BAGS = ("chosen_letters", "step_letters", "pile")
"""Arrays of letter codes, which are read as a count of each letter."""
_ABOUT_MOVES = ("menu_letters", "menu_tiles", "menu_grids", "menu_squares", "menu_leaves", "choice_letters")
_LEFT_OUT = ("menu_", "chosen_", "steps", "spelled", "choice_ways", "prospect")
"""Arrays that start so are not read unless they are named above. Most only repeat what the others say."""


class _Settings(Model):
    width: Annotated[Whole, Field(ge=1, le=2048)] = 48
    layers: Annotated[Whole, Field(ge=1, le=8)] = 2
    channels: Annotated[Whole, Field(ge=1, le=512)] = 16
    convolutions: Annotated[Whole, Field(ge=0, le=16)] = 1
    ignores: tuple[str, ...] = ()


class Reader(nn.Module):
    """Convolutions read the board. One small network, shared by all candidates, then scores each in its context.

    Nothing in it depends on the size of the board or of the menu, or on the number of seats.
    """

    def __init__(self, observation_space: spaces.Dict, action_count: int, **settings: Any) -> None:
        super().__init__()
        chosen = checked(_Settings, settings, "network")
        if "context" not in observation_space.spaces:
            raise InputError('The Reader needs observe = "full" among the options.')
        self.rows_key = "menu" if "menu" in observation_space.spaces else "choices"
        boxes = _readable(observation_space, self.rows_key, chosen.ignores)
        self.reads = list(boxes)
        codes: Any = observation_space["menu_letters" if self.rows_key == "menu" else "choice_letters"]
        self.letters = int(codes.high.max())
        self.board_key = next((key for key in _BOARDS if key in boxes and len(boxes[key].shape) == 3), None)
        self.mark_keys = [key for key in _MARKS if key in boxes and self.board_key]
        self.ways = action_count // int(np.prod(boxes[self.board_key].shape[:2])) if self.board_key else 0
        self.free_axes = {key: axes for key in boxes if (axes := self._free_axes(key, len(boxes[key].shape)))}
        """For each array, the axes after the batch that may have any size when the network plays."""

        blank = {key: torch.from_numpy(np.zeros((1, *box.shape), box.dtype)) for key, box in boxes.items()}
        width, channels = chosen.width, chosen.channels
        if self.board_key:
            self.read_squares = nn.Linear(self._planes(blank).shape[3], channels)
        self.convolutions = nn.ModuleList(
            nn.Conv2d(channels, channels, 3, padding=1) for _ in range(chosen.convolutions if self.board_key else 0)
        )
        squares = self._squares(blank)
        self.read_context = nn.Sequential(nn.Linear(self._context(blank, squares).shape[1], width), nn.ReLU())
        self.read_candidate = nn.ModuleList(
            nn.Linear(part.shape[2], width, bias=False) for part in self._candidates(blank, squares)
        )
        self.deeper = nn.ModuleList(nn.Linear(width, width, bias=False) for _ in range(chosen.layers - 1))
        self.read_others = nn.ModuleList(nn.Linear(2 * width, width) for _ in range(chosen.layers - 1))
        self.tell_candidates, self.score = nn.Linear(width, width), nn.Linear(width, 1, bias=False)
        columns = boxes[self.rows_key].shape[1]
        self.score_directly = nn.Linear(columns, 1, bias=False)
        self.value = nn.Sequential(nn.Linear(2 * width + columns, 64), nn.Tanh(), nn.Linear(64, 1))
        nn.init.zeros_(self.score.weight)
        nn.init.zeros_(self.score_directly.weight)

    def forward(self, observation: Observation) -> tuple[Tensor, Tensor]:
        squares = self._squares(observation)
        context, parts = self.read_context(self._context(observation, squares)), self._candidates(observation, squares)
        shares = equal_shares(parts[0])
        hidden = self.tell_candidates(context)[:, None]
        for part, read in zip(parts, self.read_candidate, strict=True):
            hidden = read(part).add_(hidden)
        hidden = hidden.relu_()
        for layer, read_others in zip(self.deeper, self.read_others, strict=True):
            others = read_others(torch.cat([context, (shares @ hidden)[:, 0]], dim=1))
            hidden = hidden + layer(hidden).add_(others[:, None]).relu_()
        summary = torch.cat([context, (shares @ hidden)[:, 0], highest(parts[0])], dim=1)
        return (self.score(hidden) + self.score_directly(parts[0]))[:, :, 0], self.value(summary)[:, 0]

    def _planes(self, observation: Observation) -> Tensor:
        planes = [observation[key].float() for key in (self.board_key, *self.mark_keys) if key]
        return torch.cat([plane if plane.ndim == 4 else plane[..., None] for plane in planes], dim=3)

    def _squares(self, observation: Observation) -> Tensor | None:
        """Return what the convolutions make of each square, as `(batch, squares, channels)`."""
        if self.board_key is None:
            return None
        image: Tensor = self.read_squares(self._planes(observation)).permute(0, 3, 1, 2)
        for convolution in self.convolutions:
            image = image + convolution(image).relu()
        return image.permute(0, 2, 3, 1).flatten(1, 2)

    def _context(self, observation: Observation, squares: Tensor | None) -> Tensor:
        """Return all that is known of the position, as `(batch, columns)`."""
        parts = []
        for key in self.reads:
            values = observation[key]
            if key in _BAGS:
                parts.append(self._count(values.flatten(1)))
            elif key == "chosen_points":
                parts.append(values.sum(dim=1, keepdim=True))
            elif key == "words" and values.ndim == 3:  # LUCKY's laid words, whose last column is the owner
                cards, own = values[:, :, :-1].long(), values[:, :, -1:] == 1
                parts += [self._count((cards * whose).flatten(1), 2 * self.letters + 1) for whose in (own, ~own)]
            elif key not in (self.rows_key, self.board_key, *self.mark_keys, *_ABOUT_MOVES):
                parts.append(values.flatten(1).float())
        context = [compress(torch.cat(parts, dim=1))]
        if squares is not None:
            marks = [observation[key].flatten(1, 2).float() for key in self.mark_keys]
            marks = [mark.transpose(1, 2) if mark.ndim == 3 else mark[:, None] for mark in marks]
            context += [squares.mean(dim=1), *(_mean_under(mark, squares).flatten(1) for mark in marks)]
        return torch.cat(context, dim=1)

    def _candidates(self, observation: Observation, squares: Tensor | None) -> list[Tensor]:
        """Return all that is known of each action, in parts `(batch, actions, columns)`. The first is its row."""
        parts = [compress(observation[self.rows_key])]
        if "menu_letters" in self.reads:
            codes = observation["menu_letters"].long()
            places = torch.arange(codes.shape[2], device=codes.device) + 0.5
            # A second count weighs each letter from -1 at the word's start to 1 at its end, which shows their order.
            ramp = 2 * places / (codes > 0).sum(dim=2, keepdim=True).clamp(min=1) - 1
            parts += [self._count(codes), self._count(codes, weights=ramp)]
        if "choice_letters" in self.reads:
            parts.append(self._count(observation["choice_letters"][:, :, None]))
        if "menu_leaves" in self.reads:
            parts.append(compress(observation["menu_leaves"]))
        return parts if squares is None else parts + self._places(observation, squares)

    def _places(self, observation: Observation, squares: Tensor) -> list[Tensor]:
        """Return what the convolutions made of the squares that each action touches."""
        if self.rows_key == "choices":  # the first actions name the squares, once for each direction
            ways = [torch.cat([squares, torch.full_like(squares[:, :, :1], way)], dim=2) for way in range(self.ways)]
            others = observation["choices"].shape[1] - self.ways * squares.shape[1]
            return [nn.functional.pad(torch.cat(ways, dim=1), (0, 0, 0, others))] if ways else []
        if "menu_squares" in self.reads:
            return [_mean_under(self._count(observation["menu_squares"], squares.shape[1]), squares)]
        masks = []
        if "menu_tiles" in self.reads and observation["menu_tiles"].ndim == 4:
            masks.append(observation["menu_tiles"].flatten(2).float())
        if "menu_grids" in self.reads:
            before = observation["grid"].float().argmax(dim=3).flatten(1)[:, None] + 1
            masks.append((observation["menu_grids"].flatten(2).float() != before.float()).float())
        return [_mean_under(mask, squares) for mask in masks]

    def _count(self, codes: Tensor, kinds: int | None = None, weights: Tensor | None = None) -> Tensor:
        """Return how often each code from 1 occurs along the last axis."""
        codes = codes.long()
        counts = torch.zeros(*codes.shape[:-1], 1 + (kinds or self.letters), device=codes.device)
        return counts.scatter_add_(
            -1, codes, torch.ones_like(codes, dtype=torch.float32) if weights is None else weights
        )[..., 1:]

    def _free_axes(self, key: str, axes: int) -> tuple[int, ...]:
        if key in ("grid", "path", "marks") and self.board_key == "grid":
            return 1, 2
        if key in ("menu_tiles", "menu_grids") and axes == 3:
            return 1, 2, 3
        by_count = (self.rows_key, *_ABOUT_MOVES, "chosen_points", "pile")
        return (1,) if key in by_count or (key in ("words", "chosen_letters") and axes == 2) else ()


def _mean_under(masks: Tensor, squares: Tensor) -> Tensor:
    """Return the mean of the squares under each of `masks` `(batch, masks, squares)`."""
    return masks @ squares / masks.sum(dim=2, keepdim=True).clamp(min=1)


def _readable(space: spaces.Dict, rows_key: str, ignores: tuple[str, ...]) -> dict[str, Any]:
    named = (*_BAGS, *_ABOUT_MOVES, "chosen_points")
    boxes = {key: box for key, box in space.items() if key in named or not key.startswith(_LEFT_OUT)}
    if "menu_squares" in boxes:
        del boxes["menu_tiles"]
    optional = [key for key in boxes if key not in (rows_key, "context")]
    check_ignores(ignores, optional)
    return {key: box for key, box in boxes.items() if key not in ignores}
