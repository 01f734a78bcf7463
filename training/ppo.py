"""Rounds of MaskablePPO against the league."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.vec_env import VecEnvWrapper, VecNormalize
from stable_baselines3.common.vec_env.base_vec_env import VecEnvObs, VecEnvStepReturn

from wordzoo.envs.limits import require_memory
from wordzoo.training.config import Config
from wordzoo.training.curve import ScoreLog
from wordzoo.training.learner import Learner
from wordzoo.training.sb3_policy import RowScoringPolicy
from wordzoo.training.vec_env import WordZooVecEnv


class _OnlyInputs(VecEnvWrapper):
    """Keeps what the network never reads out of the rollout buffer."""

    def __init__(self, env: WordZooVecEnv, keys: list[str]) -> None:
        super().__init__(env, gymnasium.spaces.Dict({key: env.observation_space[key] for key in keys}))  # type: ignore[index]
        self._keys = keys

    def reset(self) -> VecEnvObs:
        return self._narrow(self.venv.reset())

    def step_wait(self) -> VecEnvStepReturn:
        observation, rewards, dones, infos = self.venv.step_wait()
        for game in np.flatnonzero(dones):
            infos[game]["terminal_observation"] = self._narrow(infos[game]["terminal_observation"])
        return self._narrow(observation), rewards, dones, infos

    def _narrow(self, observation: Any) -> VecEnvObs:
        return {key: observation[key] for key in self._keys}


class _LogCallback(BaseCallback):
    def __init__(self, log: ScoreLog, before_rollout: Callable[[], None]) -> None:
        super().__init__()
        self._log, self._before_rollout = log, before_rollout

    def _on_rollout_start(self) -> None:
        self._before_rollout()

    def _on_step(self) -> bool:
        ended = np.flatnonzero(self.locals["dones"])
        self._log.add(self.num_timesteps, [self.locals["infos"][game]["score"] for game in ended])
        return True

    def _on_rollout_end(self) -> None:
        self._log.report(self.num_timesteps, self.logger)


class SelfPlay:
    def __init__(self, config: Config, learner: Learner) -> None:
        ppo, self._learner = config.ppo, learner
        self._games = WordZooVecEnv(config.game, ppo.envs, **config.seat_options())
        narrowed = _OnlyInputs(self._games, list(learner.card.inputs))
        steps, boxes = ppo.envs * ppo.rollout_steps, narrowed.observation_space.values()  # type: ignore[attr-defined]
        require_memory(steps * sum(box.low.nbytes for box in boxes), f"A rollout of {steps:,} steps")
        self._env = VecNormalize(narrowed, norm_obs=False, gamma=ppo.gamma, clip_reward=ppo.reward_clip)
        self._env.ret_rms = learner.returns
        self._model: MaskablePPO = MaskablePPO(
            RowScoringPolicy,
            self._env,
            learning_rate=ppo.learning_rate,
            n_steps=ppo.rollout_steps,
            batch_size=min(ppo.batch_size, ppo.envs * ppo.rollout_steps),
            n_epochs=ppo.epochs,
            gamma=ppo.gamma,
            gae_lambda=ppo.gae_lambda,
            clip_range=ppo.clip_range,
            ent_coef=ppo.entropy_bonus,
            policy_kwargs={"network": learner.network, "optimizer": learner.optimizer},
            device=config.device,
        )
        self._model.lr_schedule = lambda _: (
            ppo.learning_rate * max((config.total_steps - self._model.num_timesteps) / max(config.steps, 1), 0.01)
        )

    def play_round(self, steps: int, seed: int, logger: Logger) -> None:
        learner, model, rng = self._learner, self._model, np.random.default_rng(seed)

        def draw_opponents() -> None:
            self._games.opponents = learner.league.draw(rng)

        draw_opponents()
        self._env.seed(seed)
        model.set_env(self._env, force_reset=True)
        model.set_logger(logger)
        model.num_timesteps = learner.steps
        model.learn(steps, _LogCallback(learner.log, draw_opponents), reset_num_timesteps=False)
        learner.steps = model.num_timesteps
