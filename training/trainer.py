"""One training run, from its config to its checkpoint.

Training goes in rounds. Each is seeded afresh and ends with a save, so a resumed run ends exactly as an unbroken one
does.
"""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from stable_baselines3.common.logger import configure
from stable_baselines3.common.utils import set_random_seed

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.adapters.single_agent import find_lineup
from wordzoo.envs.core.seeds import training_seed
from wordzoo.evaluation import evaluate
from wordzoo.evaluation.playing.starting import check_ray, start_workers
from wordzoo.evaluation.playing.workers import Workers
from wordzoo.policies.loading import find
from wordzoo.policies.networks.checkpoint import save_checkpoint
from wordzoo.training.config import Config, load_config
from wordzoo.training.curve import Progress, ScoreLog, draw_curve
from wordzoo.training.expert import ExpertIteration
from wordzoo.training.learner import Learner
from wordzoo.training.run_folder import CURVE_FILE, LOG_FOLDER, RUN_FILE, claimed
from wordzoo.training.self_play import SelfPlay

AGENT = "agent"
_GLOBAL_SEED_LIMIT = 2**32


def train(
    config: Config | str | Path,
    out: str | Path,
    progress: Progress | None = None,
    *,
    resume: bool = False,
    overwrite: bool = False,
    ray: str | None = None,
) -> dict[str, dict[str, Any]]:
    """Train a network, save it as a checkpoint, and evaluate it beside the baselines.

    Args:
        config: A shipped config's name, a TOML file, or what `load_config` returned.
        out: A new or empty folder for the checkpoint, the saved run, the logs and the learning curve.
        progress: A function that is called with the steps so far and the recent median score, which may be None.
        resume: Whether to continue the run in `out` from its last save.
        overwrite: Whether to replace the run in `out`.
        ray: "local" or a cluster's address, to spread the teacher's work in expert iteration over Ray.

    Returns:
        Evaluation summaries by name: "agent" for the trained network, and one for each baseline.
    """
    config, out = config if isinstance(config, Config) else load_config(config), Path(out)
    game = GameBatch(config.game, **config.game_options())
    _check_device(config.device)
    check_ray(ray)
    if ray is not None and not config.expert.steps:
        raise InputError("Ray serves only expert iteration, and this config has no expert.steps.")
    find_lineup(config.evaluation_opponents, game, find)
    for baseline in config.evaluation.baselines:
        find(baseline, game)
    set_random_seed(config.seed)
    learner = Learner(config, game, ScoreLog(progress))
    expert = ExpertIteration(config, learner) if config.expert.steps else None
    self_play = SelfPlay(config, learner)

    with claimed(out, resume, overwrite), _torch_threads(config.threads):
        if resume:
            learner.load(out / RUN_FILE)
        if not learner.results:
            _save(learner, out)
            with start_workers(ray=ray if learner.steps < config.expert.steps else None) as workers:
                _learn(config, learner, expert, self_play, out, workers)
            learner.results = _evaluate(config, out)
        _save(learner, out)  # for a finished run too, so that resuming it restores what is missing
        baselines = {name: learner.results[name]["median"] for name in config.evaluation.baselines}
        draw_curve(out / CURVE_FILE, f"Learning {game.game.label}", learner.log, baselines)
    return learner.results


def _learn(
    config: Config, learner: Learner, expert: ExpertIteration | None, self_play: SelfPlay, out: Path, workers: Workers
) -> None:
    with contextlib.closing(configure(str(out / LOG_FOLDER), ["tensorboard"])) as logger:
        while learner.steps < config.total_steps:
            seed = training_seed(config.seed, learner.steps)
            set_random_seed(seed % _GLOBAL_SEED_LIMIT)
            if expert and learner.steps < config.expert.steps:
                steps = min(config.expert.round_steps, config.expert.steps - learner.steps)
                expert.play_round(steps, seed, logger, workers)
            else:
                self_play.play_round(min(config.ppo.round_steps, config.total_steps - learner.steps), seed, logger)
            learner.league.add(learner.network)
            _save(learner, out)


def _save(learner: Learner, out: Path) -> None:
    try:
        learner.save(out / RUN_FILE)
        save_checkpoint(out, learner.network, learner.current_card())
    except OSError as error:
        raise InputError(f"Cannot write to {out}: {error.strerror}. The last save there can be resumed.") from None


def _evaluate(config: Config, out: Path) -> dict[str, dict[str, Any]]:
    games, seed, options = config.evaluation.games, config.evaluation.seed, config.game_options()
    players = {AGENT: out.absolute(), **{name: name for name in config.evaluation.baselines}}
    return {
        name: evaluate(config.game, policy, config.evaluation_opponents, games, seed, **options).summary
        for name, policy in players.items()
    }


def _check_device(name: str) -> None:
    try:
        torch.zeros(1, device=name).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"The device {name!r} cannot be used: {str(error).splitlines()[0]}") from None


@contextlib.contextmanager
def _torch_threads(count: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)
