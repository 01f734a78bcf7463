"""The Appraiser in torch, for training. `network.py` explains it, and plays its weights."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from wordzoo.policies.crossword.classic.network import GLANCE_INPUTS, GLANCE_WIDTH, INPUTS, JUDGE_WIDTH, VERDICT_WIDTH


class Appraiser(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.glance, self.glance_value = nn.Linear(GLANCE_INPUTS, GLANCE_WIDTH), _output(GLANCE_WIDTH)
        self.judge, self.verdict = nn.Linear(INPUTS, JUDGE_WIDTH), nn.Linear(JUDGE_WIDTH, VERDICT_WIDTH)
        self.verdict_value, self.shortcut = _output(VERDICT_WIDTH), _output(INPUTS - GLANCE_INPUTS)

    def forward(self, observation: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        """Return the glance's and the judge's estimates `(batch, 2)`, which both learn, and the judge's alone."""
        inputs = observation["afterstate"]
        glance = self.glance_value(self.glance(inputs[:, :GLANCE_INPUTS]).relu())
        correction = self.verdict_value(self.verdict(self.judge(inputs).relu()).relu())
        judged = glance + correction + self.shortcut(inputs[:, GLANCE_INPUTS:])
        return torch.cat([glance, judged], dim=1), judged[:, 0]


def _output(inputs: int) -> nn.Linear:
    """It starts at zero, so that a new network plays for points alone."""
    layer = nn.Linear(inputs, 1, bias=False)
    nn.init.zeros_(layer.weight)
    return layer
