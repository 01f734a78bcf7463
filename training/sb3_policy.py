"""`RowScorer` as a policy for MaskablePPO."""

from typing import Any

import numpy as np
from sb3_contrib.common.maskable.distributions import MaskableDistribution
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor
from torch.optim import Optimizer

from wordzoo.envs.arrays import Array
from wordzoo.policies.networks.network import RowScorer


class RowScoringPolicy(MaskableMultiInputActorCriticPolicy):
    def __init__(self, *args: Any, network: RowScorer, optimizer: Optimizer, **kwargs: Any) -> None:
        self._given = network, optimizer
        super().__init__(*args, **kwargs)

    def _build(self, lr_schedule: Schedule) -> None:
        self.network, self.optimizer = self._given

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Array | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        distribution, values = self._judge(obs, action_masks)
        actions = distribution.get_actions(deterministic)
        return actions, values, distribution.log_prob(actions)

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor | None]:
        distribution, values = self._judge(obs, action_masks)
        return values, distribution.log_prob(actions), distribution.entropy()

    def get_distribution(self, obs: Any, action_masks: Array | None = None) -> MaskableDistribution:
        return self._judge(obs, action_masks)[0]

    def predict_values(self, obs: Any) -> Tensor:
        return self._judge(obs, None)[1]

    def _judge(
        self, observation: Any, masks: Tensor | np.ndarray[Any, Any] | None
    ) -> tuple[MaskableDistribution, Tensor]:
        logits, values = self.network(observation)
        distribution = self.action_dist.proba_distribution(action_logits=logits)
        distribution.apply_masking(masks)
        return distribution, values
