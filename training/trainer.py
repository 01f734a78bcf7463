"""One training run with MaskablePPO, from its config to its checkpoint."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import configure
from stable_baselines3.common.vec_env import VecNormalize

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.seeds import training_seed
from wordzoo.envs.registry import env_id
from wordzoo.evaluation import evaluate
from wordzoo.policies.card import CARD_FORMAT, Card
from wordzoo.policies.checkpoint import save_checkpoint
from wordzoo.policies.loading import find
from wordzoo.policies.network import RowScorer, inputs_of
from wordzoo.training.config import Config, load_config
from wordzoo.training.curve import ScoreLog, draw_curve
from wordzoo.training.sb3_policy import RowScoringPolicy
from wordzoo.training.vec_env import WordZooVecEnv

AGENT = "agent"
CURVE_FILE = "learning_curve.png"
LOG_FOLDER = "tensorboard"


def train(
    config: Config | str | Path, out: str | Path, progress: Callable[[int, float | None], None] | None = None
) -> dict[str, dict[str, Any]]:
    """Train into a new or empty folder, and return the evaluation summaries of the agent and the baselines.

    `progress` is told the steps so far and the recent median score. On Ctrl-C the network so far is saved.
    """
    config, out = config if isinstance(config, Config) else load_config(config), Path(out)
    options = config.game_options()
    game = GameBatch(config.game, **options)
    for baseline in config.evaluation.baselines:
        find(baseline, game)
    model = _new_model(config, game)
    network: RowScorer = model.policy.network  # type: ignore[assignment]

    _claim(out)
    model.set_logger(configure(str(out / LOG_FOLDER), ["tensorboard"]))
    log = ScoreLog(progress)
    try:
        model.learn(config.steps, callback=log)
    finally:
        model.logger.close()
        card = _card(config, game, model.num_timesteps)
        save_checkpoint(out, network, card)

    games, seed = config.evaluation.games, config.evaluation.seed
    players = {AGENT: out.absolute(), **{name: name for name in config.evaluation.baselines}}
    results = {
        name: evaluate(config.game, policy, config.opponents, games, seed, **options).summary
        for name, policy in players.items()
    }
    save_checkpoint(out, network, card.model_copy(update={"results": results}))
    baselines = {name: results[name]["median"] for name in config.evaluation.baselines}
    draw_curve(out / CURVE_FILE, f"MaskablePPO on {game.rules.name}", log, baselines)
    return results


def _new_model(config: Config, game: GameBatch) -> MaskablePPO:
    ppo = config.ppo
    if len(game.options.actions) > 1:
        raise InputError("In a config, `actions` is one mode, the learner's. Opponents bring their own.")
    options = {**config.game_options(), "opponents": config.opponents, "seat": "rotate", "illegal": "raise"}
    env = WordZooVecEnv(config.game, ppo.envs, **options)
    model = MaskablePPO(
        RowScoringPolicy,
        VecNormalize(env, norm_obs=False, gamma=ppo.gamma, clip_reward=ppo.reward_clip),
        learning_rate=lambda remaining: ppo.learning_rate * max(remaining, 0.01),
        n_steps=ppo.rollout_steps,
        batch_size=min(ppo.batch_size, ppo.envs * ppo.rollout_steps),
        n_epochs=ppo.epochs,
        gamma=ppo.gamma,
        gae_lambda=ppo.gae_lambda,
        clip_range=ppo.clip_range,
        ent_coef=ppo.entropy_bonus,
        policy_kwargs={"inputs": inputs_of(game, game.options.actions[0]), "settings": config.network},
        seed=config.seed,
        device=_checked_device(config.device),
    )
    env.seed(training_seed(config.seed))  # MaskablePPO has just given it the run's seed, which evaluation may use
    return model


def _checked_device(name: str) -> torch.device:
    try:
        torch.zeros(1, device=name).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"The device {name!r} cannot be used: {str(error).splitlines()[0]}") from None
    return torch.device(name)


def _claim(out: Path) -> None:
    try:
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise InputError(f"{out} already exists and is not an empty folder. Name another, so that nothing is lost.")
        (out / LOG_FOLDER).mkdir(parents=True)
    except OSError as error:
        raise InputError(f"Cannot write to {out}: {error.strerror}.") from None


def _card(config: Config, game: GameBatch, steps: int) -> Card:
    mode: Any = game.options.actions[0]
    return Card(
        format=CARD_FORMAT,
        env=env_id(type(game.rules)),
        actions=mode,
        inputs=inputs_of(game, mode),
        network=config.network,
        sample=config.sample,
        lexicon=game.options.lexicon.name,
        lexicon_digest=game.options.lexicon.digest,
        weights_sha256="",
        options=game.options.model_dump(mode="json"),
        config=config.model_dump(mode="json"),
        seed=config.seed,
        steps=steps,
        results={},
    )
