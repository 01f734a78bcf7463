"""Expert iteration, the league, and runs that are stopped, killed, resumed or overwritten."""

import json
import subprocess
import sys
import time

import numpy as np
import pytest
from support import ROOT

from wordzoo import policies
from wordzoo.envs import GameBatch, InputError
from wordzoo.training import load_config, train
from wordzoo.training.curve import ScoreLog
from wordzoo.training.learner import Learner
from wordzoo.training.run_file import read_run

DUEL = """
game = "unscrabbled_duel"
steps = 512
[options]
size = 5
max_words = 5
[expert]
steps = 64
teacher = "search@effort=0.1"
guided = true
envs = 8
round_steps = 32
[ppo]
envs = 8
rollout_steps = 8
round_steps = 128
[league]
scripted = ["random"]
snapshots = 2
[evaluation]
games = 4
baselines = []
"""


def written(folder, text):
    (folder / "config.toml").write_text(text)
    return folder / "config.toml"


def weights(folder):
    return (folder / "weights.safetensors").read_bytes()


def stop_at(last):
    def progress(steps, _):
        if steps >= last:
            raise KeyboardInterrupt

    return progress


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    train(written(folder, DUEL), folder / "run")
    return folder / "run"


@pytest.mark.parametrize(("stop", "saved"), [(8, 0), (40, 32), (400, 320)])
def test_a_stopped_run_resumes_to_the_same_weights(unbroken, tmp_path, stop, saved):
    config, out = written(tmp_path, DUEL), tmp_path / "run"
    with pytest.raises(KeyboardInterrupt):
        train(config, out, stop_at(stop))
    assert policies.load(out, "unscrabbled_duel").card.steps == saved
    train(config, out, resume=True)
    assert weights(out) == weights(unbroken)


@pytest.mark.slow
def test_a_killed_run_resumes_and_is_not_entered_meanwhile(unbroken, tmp_path):
    config, out, stuck = written(tmp_path, DUEL), tmp_path / "run", tmp_path / "stuck"
    code = (
        "import pathlib, sys, time; from wordzoo.training import train; "
        "train(*sys.argv[1:3], lambda steps, _: steps > 200 and (pathlib.Path(sys.argv[3]).touch(), time.sleep(600)))"
    )
    with subprocess.Popen([sys.executable, "-c", code, config, out, stuck]) as process:
        try:
            while process.poll() is None and not stuck.exists():
                time.sleep(0.1)
            with pytest.raises(InputError, match="Another run is working"):
                train(config, out, resume=True)
        finally:
            process.kill()
    train(config, out, resume=True)
    assert weights(out) == weights(unbroken)


def test_a_finished_run_changes_only_when_asked(tmp_path):
    out, other = tmp_path / "run", DUEL.replace("steps = 512", "steps = 64")
    results = train(written(tmp_path, other), out)
    (out / "notes.txt").write_text("mine")
    before = weights(out)
    for name in ("weights.safetensors", "learning_curve.png"):
        (out / name).unlink()
    assert train(tmp_path / "config.toml", out, resume=True) == results and (out / "learning_curve.png").exists()
    config = written(tmp_path, "seed = 1" + other)
    with pytest.raises(InputError, match="--resume or --overwrite"):
        train(config, out)
    with pytest.raises(InputError, match="started with seed = 0, but the config has 1"):
        train(config, out, resume=True)
    assert weights(out) == before
    train(config, out, overwrite=True)
    assert weights(out) != before and (out / "notes.txt").read_text() == "mine"


def test_other_folders_and_damaged_runs_are_refused(unbroken, tmp_path):
    config = written(tmp_path, DUEL)
    with pytest.raises(InputError, match="not an empty folder"):
        train(config, tmp_path, overwrite=True)
    with pytest.raises(InputError, match="no run to resume"):
        train(config, tmp_path, resume=True)
    whole = (unbroken / "run.safetensors").read_bytes()
    for damaged in (whole[:-9], whole[:-1] + bytes([whole[-1] ^ 1]), b""):
        (tmp_path / "run.safetensors").write_bytes(damaged)
        with pytest.raises(InputError, match="damaged"):
            train(config, tmp_path, resume=True)


def test_the_league_mixes_scripted_players_and_the_latest_snapshots(unbroken):
    config = load_config(unbroken.parent / "config.toml")
    learner = Learner(config, GameBatch(config.game, **config.game_options()), ScoreLog(None))
    learner.restore(read_run(unbroken / "run.safetensors"))
    rng = np.random.default_rng(0)
    drawn = [learner.league.draw(rng) for _ in range(100)]
    assert {type(opponent).__name__ for opponent in drawn} == {"list", "RandomPolicy", "NeuralPolicy"}
    assert len({opponent.network for opponent in drawn if hasattr(opponent, "network")}) == 2


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_run_resumes(tmp_path, version):
    stored = ROOT / "tests" / "recorded" / f"run-format-{version}"
    (tmp_path / "run.safetensors").write_bytes((stored / "run.safetensors").read_bytes())
    reported = []
    train(stored / "config.toml", tmp_path, lambda steps, _: reported.append(steps), resume=True)
    assert 320 <= reported[0] < json.loads((tmp_path / "card.json").read_text())["steps"] == 576


@pytest.mark.slow
def test_a_network_learns_the_mixture_of_its_teacher(tmp_path):
    text = "game = 'dream_original'\nsteps = 0\nsample = true\n[expert]\nsteps = 4096\nround_steps = 1024\nepochs = 4\n"
    results = train(written(tmp_path, text + "[evaluation]\ngames = 16\nbaselines = ['greedy']"), tmp_path / "run")
    assert results["agent"]["exploitability"] < 0.4 < 1 < results["greedy"]["exploitability"]


@pytest.mark.slow
def test_a_network_learns_to_spell_from_its_teacher(tmp_path):
    text = "game = 'unscrabbled'\nsteps = 0\n[options]\nactions = 'spell'\n[expert]\nsteps = 8192\nteacher = 'greedy'\n"
    results = train(written(tmp_path, text + "[evaluation]\ngames = 40\nbaselines = ['random']"), tmp_path / "run")
    assert results["agent"]["median"] > 1.5 * results["random"]["median"]
