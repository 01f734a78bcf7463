"""Rounds of MaskablePPO against the league."""

from typing import Any

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableDictRolloutBuffer
from sb3_contrib.common.maskable.policies import MaskableMultiInputActorCriticPolicy
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.type_aliases import Schedule
from stable_baselines3.common.vec_env import VecEnvWrapper, VecNormalize
from stable_baselines3.common.vec_env.base_vec_env import VecEnvObs, VecEnvStepReturn
from torch import Tensor

from wordzoo.envs.arrays import Array
from wordzoo.envs.limits import require_memory
from wordzoo.training.config import Config
from wordzoo.training.learner import DivergedError, Learner
from wordzoo.training.rewards import Transition
from wordzoo.training.vec_env import WordZooVecEnv

MASKED_LOGIT = -1e8
_LEAST_SHARE_OF_RATE = 0.01


class SelfPlay:
    def __init__(self, config: Config, learner: Learner) -> None:
        ppo, self._learner = config.ppo, learner
        self.round_steps = ppo.round_steps
        self._games = WordZooVecEnv(config.game, ppo.envs, **config.seat_options())
        shown = _AsTheLearnerSees(self._games, learner)
        steps, boxes = ppo.envs * ppo.rollout_steps, shown.observation_space.values()  # type: ignore[attr-defined]
        require_memory(steps * sum(box.low.nbytes for box in boxes), f"A rollout of {steps:,} steps")
        self._env = VecNormalize(shown, norm_obs=False, gamma=ppo.gamma, clip_reward=ppo.reward_clip)
        self._env.ret_rms = learner.returns
        self._model: MaskablePPO = MaskablePPO(
            _LearnersPolicy,
            self._env,
            learning_rate=ppo.learning_rate,
            n_steps=ppo.rollout_steps,
            batch_size=min(ppo.batch_size, steps),
            n_epochs=ppo.epochs,
            gamma=ppo.gamma,
            gae_lambda=ppo.gae_lambda,
            clip_range=ppo.clip_range,
            ent_coef=ppo.entropy_bonus,
            rollout_buffer_class=_Rollouts,
            policy_kwargs={"learner": learner},
            device=config.device,
        )
        self._model.lr_schedule = lambda _: (
            ppo.learning_rate
            * max((config.total_steps - self._model.num_timesteps) / max(config.steps, 1), _LEAST_SHARE_OF_RATE)
        )

    def play_round(self, steps: int, seed: int, logger: Logger) -> None:
        learner, model = self._learner, self._model
        between_rollouts = _BetweenRollouts(learner, self._games, np.random.default_rng(seed))
        between_rollouts.draw_opponents()
        self._env.seed(seed)
        model.set_env(self._env, force_reset=True)
        model.set_logger(logger)
        model.num_timesteps = learner.steps
        model.learn(steps, between_rollouts, reset_num_timesteps=False)
        learner.steps = model.num_timesteps


class _BetweenRollouts(BaseCallback):
    def __init__(self, learner: Learner, games: WordZooVecEnv, rng: np.random.Generator) -> None:
        super().__init__()
        self._learner, self._games, self._rng, self._threads = learner, games, rng, torch.get_num_threads()

    def draw_opponents(self) -> None:
        self._games.opponents = self._learner.league.draw(self._rng)

    def _on_rollout_start(self) -> None:
        self.draw_opponents()
        torch.set_num_threads(1)  # its idle threads would spin on the cores that step the games

    def _on_step(self) -> bool:
        ended = np.flatnonzero(self.locals["dones"])
        self._learner.log.add(self.num_timesteps, [self.locals["infos"][game]["score"] for game in ended])
        return True

    def _on_rollout_end(self) -> None:
        torch.set_num_threads(self._threads)
        self._learner.log.report(self.num_timesteps, self.logger)


class _AsTheLearnerSees(VecEnvWrapper):
    """Applies any reward function, and keeps what the network never reads out of the rollout buffer."""

    def __init__(self, env: WordZooVecEnv, learner: Learner) -> None:
        super().__init__(env, gymnasium.spaces.Dict({key: env.observation_space[key] for key in learner.given}))  # type: ignore[index]
        self._keys, self._reward_function = learner.given, learner.reward_function
        self._seen: Any = None
        self._actions: Any = None

    def reset(self) -> VecEnvObs:
        self._seen = self.venv.reset()
        return self._narrow(self._seen)

    def step_async(self, actions: Array) -> None:
        self._actions = actions
        self.venv.step_async(actions)

    def step_wait(self) -> VecEnvStepReturn:
        before = self._seen
        self._seen, rewards, dones, infos = self.venv.step_wait()
        if self._reward_function:
            after = {key: rows.copy() for key, rows in self._seen.items()}
            for game in np.flatnonzero(dones):
                for key, row in infos[game]["terminal_observation"].items():
                    after[key][game] = row
            rewards = self._reward_function(Transition(before, self._actions, rewards, after, dones))
        for game in np.flatnonzero(dones):
            infos[game]["terminal_observation"] = self._narrow(infos[game]["terminal_observation"])
        return self._narrow(self._seen), rewards, dones, infos

    def _narrow(self, observation: Any) -> VecEnvObs:
        return {key: observation[key] for key in self._keys}


class _LearnersPolicy(MaskableMultiInputActorCriticPolicy):
    """The learner's network and optimiser, as MaskablePPO calls on a policy."""

    def __init__(self, *args: Any, learner: Learner, **keywords: Any) -> None:
        self._learner = learner
        super().__init__(*args, **keywords)

    def _build(self, lr_schedule: Schedule) -> None:
        self.network, self.optimizer = self._learner.network, self._learner.optimizer

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Array | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_chances, values = self._judge(obs, torch.as_tensor(action_masks, device=self.device))
        if log_chances.isnan().any():
            raise DivergedError
        actions = torch.multinomial(log_chances.exp(), 1)
        return actions[:, 0], values.detach(), log_chances.gather(1, actions)[:, 0]

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor | None]:
        assert action_masks is not None
        log_chances, values = self._judge(obs, action_masks)
        return values, log_chances.gather(1, actions[:, None])[:, 0], -(log_chances.exp() * log_chances).sum(dim=1)

    def predict_values(self, obs: Any) -> Tensor:
        values: Tensor = self.network(obs)[1].detach()[:, None]
        return values

    def _judge(self, observation: Any, masks: Tensor) -> tuple[Tensor, Tensor]:
        logits, values = self.network(observation)
        return logits.masked_fill(masks == 0, MASKED_LOGIT).log_softmax(dim=1), values[:, None]


class _Rollouts(MaskableDictRolloutBuffer):
    """The stock buffer, less two copies of every observation."""

    @staticmethod
    def swap_and_flatten(arr: Array) -> Array:
        """The steps are shuffled anyway, so they need not be put in order by game."""
        return arr.reshape(-1, *(arr.shape[2:] or (1,)))

    def to_torch(self, array: Array, copy: bool = False) -> Tensor:
        return super().to_torch(array, copy)
