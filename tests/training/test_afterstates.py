"""Learning the values of afterstates, the networks that ship for it and for spelling, and the released configs."""

import json

import pytest

from wordzoo import evaluation, policies
from wordzoo.envs import InputError
from wordzoo.training import load_config, train

SMALL = {
    "options.size": 5,
    "options.max_words": 6,
    "options.prospects": 3,
    "options.menu_size": 6,
    "afterstates.steps": 96,
    "afterstates.envs": 4,
    "afterstates.rollout_steps": 4,
    "afterstates.round_steps": 32,
    "afterstates.updates": 3,
    "evaluation.games": 2,
    "evaluation.baselines": [],
}


def stop_at(last):
    def progress(steps, _):
        if steps >= last:
            raise KeyboardInterrupt

    return progress


def test_a_stopped_run_resumes_to_the_same_weights_and_can_judge_for_the_search(tmp_path):
    config = load_config("demo", SMALL)
    train(config, tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        train(config, tmp_path / "cut", stop_at(50))
    train(config, tmp_path / "cut", resume=True)
    assert len({(tmp_path / name / "weights.safetensors").read_bytes() for name in ("whole", "cut")}) == 1
    card = policies.load(tmp_path / "cut", "unscrabbled").card
    assert (card.steps, card.value.reward, card.value.scale) == (96, "log_points", 1)
    own, shipped = (
        evaluation.evaluate("unscrabbled", f"search@effort=0.1{guide}", games=2, size=5, max_words=6).rows
        for guide in (f"@guide={tmp_path / 'cut'}", "")
    )
    assert own != shipped


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"steps": 10}, "steps and expert.steps must be 0"),
        ({"options.prospects": 0}, "needs prospects above 0"),
        ({"network": {"layers": 2}, "options.actions": "spell"}, 'needs actions = "menu"'),
    ],
)
def test_a_config_that_cannot_learn_afterstates_is_refused(changes, message, tmp_path):
    with pytest.raises(InputError, match=message):
        train(load_config("demo", SMALL | changes), tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_network_whose_rows_see_each_other_is_refused(tmp_path):
    with pytest.raises(InputError, match="values each row of the menu alone"):
        train(load_config("demo", SMALL | {"network": {"layers": 2}}), tmp_path / "run")


@pytest.mark.slow
def test_the_prospector_learns_to_beat_greedy_from_nothing(tmp_path):
    changes = {"afterstates.steps": 9600, "options.prospects": 6, "options.menu_size": 16, "evaluation.games": 24}
    results = train(load_config("demo", changes | {"evaluation.seed": 5000}), tmp_path / "run")
    assert results["agent"]["median"] > 2 * results["greedy"]["median"]


@pytest.mark.slow
def test_the_speller_learns_from_greedy(tmp_path):
    changes = {"steps": 0, "expert.steps": 32_768, "evaluation.games": 40, "evaluation.baselines": []}
    assert train(load_config("unscrabbled_spell", changes), tmp_path / "run")["agent"]["median"] > 1500


def test_a_run_of_a_released_config_resumes_under_its_old_name(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        train("released/unscrabbled", tmp_path / "run", stop_at(1))
    with pytest.raises(KeyboardInterrupt):
        train("unscrabbled", tmp_path / "run", stop_at(1), resume=True)
    assert json.loads((tmp_path / "run" / "card.json").read_text())["config"]["steps"] == 1_500_000
    with pytest.raises(InputError, match="was started with"):
        train("unscrabbled_duel", tmp_path / "run", resume=True)


def test_a_baseline_that_plays_no_game_loses_no_run(wordzoo, tmp_path):
    (tmp_path / "always_failing.py").write_text("def play(observation, mask):\n    raise KeyError('x')\n")
    settings = "steps=32", "ppo.envs=4", "ppo.rollout_steps=8", "evaluation.games=1"
    flags = [f"--set={each}" for each in (*settings, 'evaluation.baselines=["always_failing:play"]')]
    code, out, _ = wordzoo("train", "quickstart", *flags, "--out", "run")
    assert not code and "unplayed" in out and (tmp_path / "run" / "learning_curve.png").is_file()


def test_a_run_from_the_shipped_prospector_goes_on_as_that_was_trained(tmp_path):
    small = "[options]\nmax_words = 4\n[afterstates]\nenvs = 4\nupdates = 1\n[evaluation]\ngames = 1\nbaselines = []\n"
    (tmp_path / "c.toml").write_text(f'game = "unscrabbled_duel"\ninit = "trained"\nsteps = 16\n{small}')
    train(tmp_path / "c.toml", tmp_path / "run")
    card, shipped = (policies.load(name, "unscrabbled_duel").card for name in (tmp_path / "run", "trained"))
    assert (card.steps, card.value, card.temperature) == (16, shipped.value, shipped.temperature)
    assert train(tmp_path / "c.toml", tmp_path / "run", resume=True) == card.results
    with pytest.raises(InputError, match="cannot go on to imitate"):
        train(load_config(tmp_path / "c.toml", {"expert.steps": 8}), tmp_path / "other")


def test_game_records_teach_with_the_students_prospects(tmp_path):
    evaluation.evaluate("unscrabbled", "builder", games=2, size=5, max_words=6, records=tmp_path / "games.jsonl")
    runs = list(evaluation.load_trajectories(tmp_path / "games.jsonl", prospects=12, menu_size=32))
    assert all((run.actions >= 0).all() and run.observations["menu_prospects"].any() for run in runs) and runs
    changes = {"afterstates.steps": 0, "expert.steps": 8, "expert.teacher": str(tmp_path / "games.jsonl")}
    train(load_config("demo", SMALL | changes | {"options.prospects": 12, "options.menu_size": 32}), tmp_path / "run")
    assert policies.load(tmp_path / "run", "unscrabbled").card.off_menu_share == 0
