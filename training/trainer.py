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
from wordzoo.envs.compiled.threads import thread_count
from wordzoo.envs.core.seeds import training_seed
from wordzoo.envs.registry import find_game
from wordzoo.evaluation import evaluate
from wordzoo.evaluation.playing.starting import check_ray, start_workers
from wordzoo.evaluation.playing.workers import Workers
from wordzoo.policies.loading import find
from wordzoo.policies.networks.checkpoint import save_checkpoint
from wordzoo.policies.networks.compiled import compiled_network
from wordzoo.training.afterstates import AfterstateLearning
from wordzoo.training.config import Config, load_config
from wordzoo.training.curve import Progress, ScoreLog, baseline_medians, draw_curve
from wordzoo.training.expert import ExpertIteration
from wordzoo.training.learner import DivergedError, Learner
from wordzoo.training.own_play import OwnPlay
from wordzoo.training.ppo import SelfPlay
from wordzoo.training.run_file import SavedRun, read_run, write_run
from wordzoo.training.run_folder import CURVE_FILE, LOG_FOLDER, RUN_FILE, claimed, seeds_in
from wordzoo.training.starting import as_started, check_resumable, completed, read_init

AGENT = "agent"
_GLOBAL_SEED_LIMIT = 2**32
_MOST_THREADS_UNASKED = 8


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
        resume: Whether to continue the run in `out` from its last save. The config may ask for more steps.
        overwrite: Whether to replace the run in `out`.
        ray: "local" or a cluster's address, to spread the teacher's work in expert iteration over Ray.

    Returns:
        Evaluation summaries by name: "agent" for the trained network, and one for each baseline.
    """
    config, out = config if isinstance(config, Config) else load_config(config), Path(out)
    saved = read_run(out / RUN_FILE) if resume and (out / RUN_FILE).is_file() else None
    if resume and not saved and seeds_in(out):
        raise InputError(f"{out} holds the runs of several seeds. To resume them, give --seeds as before.")
    config, learner, expert, self_play = set_up(as_started(config, saved), saved, ray, progress)
    with claimed(out, resume, overwrite), _torch_threads(config.threads):
        if resume:
            saved = read_run(out / RUN_FILE)  # again, since another run may have saved before this one had the folder
            check_resumable(config, saved, out)
            learner.restore(saved)
        if not learner.results:
            _save(learner, out)
            with start_workers(ray=ray if learner.steps < config.expert.steps else None) as workers:
                _learn(config, learner, expert, self_play, out, workers)
            learner.results = _evaluate(config, out)
        _save(learner, out)  # for a finished run too, so that resuming it restores what is missing
        baselines = baseline_medians(config.evaluation.baselines, learner.results)
        draw_curve(out / CURVE_FILE, f"Learning {find_game(config.game).label}", learner.log, baselines)
    return learner.results


def set_up(
    config: Config, saved: SavedRun | None, ray: str | None, progress: Progress | None = None
) -> tuple[Config, Learner, ExpertIteration | None, SelfPlay | AfterstateLearning | OwnPlay]:
    """Build all that a run needs. Whatever is wrong with a config is refused here, before any folder is touched."""
    init = None if saved else read_init(config)
    config = completed(config, init, saved)
    game = GameBatch(config.game, **config.game_options())
    _check_device_and_players(config, game, ray)
    set_random_seed(config.seed)
    learner = Learner(config, game, ScoreLog(progress))
    if init:
        learner.start_from(init)
    expert = ExpertIteration(config, learner) if config.expert.steps else None
    if compiled := compiled_network(config.network):
        return config, learner, expert, OwnPlay(config, learner, compiled)
    return config, learner, expert, (AfterstateLearning if config.afterstates.steps else SelfPlay)(config, learner)


def _learn(
    config: Config,
    learner: Learner,
    expert: ExpertIteration | None,
    self_play: SelfPlay | AfterstateLearning | OwnPlay,
    out: Path,
    workers: Workers,
) -> None:
    """Play rounds of expert iteration, and then rounds of its own play."""
    with contextlib.closing(configure(str(out / LOG_FOLDER), ["tensorboard"])) as logger:
        while (done := learner.steps) < config.total_steps:
            seed = training_seed(config.seed, done)
            set_random_seed(seed % _GLOBAL_SEED_LIMIT)
            try:
                if expert and done < config.expert.steps:
                    expert.play_round(min(config.expert.round_steps, config.expert.steps - done), seed, logger, workers)
                else:
                    self_play.play_round(min(self_play.round_steps, config.total_steps - done), seed, logger)
                learner.require_finite()
            except DivergedError:
                raise InputError(
                    f"The run diverged: its network gives NaN or infinity. {out} keeps the last good save, from step "
                    f"{done:,}. To go on from it, start a run with that folder as `init` and a lower learning rate."
                ) from None
            learner.league.add(learner.checkpoint())
            _save(learner, out)


def _save(learner: Learner, out: Path) -> None:
    try:
        write_run(out / RUN_FILE, learner.saved())
        save_checkpoint(out, learner.checkpoint())
    except OSError as error:
        raise InputError(f"Cannot write to {out}: {error.strerror}. The last save there can be resumed.") from None


def _evaluate(config: Config, out: Path) -> dict[str, dict[str, Any]]:
    games, seed, options = config.evaluation.games, config.evaluation.seed, config.game_options()
    players = {AGENT: out.absolute(), **{name: name for name in config.evaluation.baselines}}
    return {
        name: evaluate(config.game, policy, config.evaluation_opponents, games, seed, **options).summary
        for name, policy in players.items()
    }


def _check_device_and_players(config: Config, game: GameBatch, ray: str | None) -> None:
    try:
        torch.zeros(1, device=config.device).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"The device {config.device!r} cannot be used: {str(error).splitlines()[0]}") from None
    check_ray(ray)
    if ray is not None and not config.expert.steps:
        raise InputError("Ray serves only expert iteration, and this config has no expert.steps.")
    find_lineup(config.evaluation_opponents, game, find)
    for baseline in config.evaluation.baselines:
        find(baseline, game)


@contextlib.contextmanager
def _torch_threads(count: int | None) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count or min(before, thread_count(), _MOST_THREADS_UNASKED))
    try:
        yield
    finally:
        torch.set_num_threads(before)
