"""A researcher's daily work: overrides, seeds, warm starts, more steps, own rewards, any teacher, and divergence."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import scipy.stats
import torch
from support import ROOT

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.seats import Seats
from wordzoo.policies.networks.checkpoint import read_checkpoint
from wordzoo.training import load_config, train, train_seeds
from wordzoo.training.config import Config

TINY = ["--set=steps=512", "--set=ppo.envs=8", "--set=ppo.rollout_steps=16", "--set=evaluation.games=6"]


def config(game="unscrabbled", **keys):
    small = {"steps": 0, "ppo": {"envs": 32, "rollout_steps": 16}, "evaluation": {"games": 20, "baselines": []}}
    return Config(game=game, **small | keys)


def mean_length(policy):
    bot, batch, games = policies.load(policy, "unscrabbled"), GameBatch("unscrabbled", 40), np.arange(40)
    batch.reset(games)
    return Seats(batch, games, 0 * games, bot).moves_of(bot)["length"].mean()


def test_overrides_reach_any_key_and_are_checked():
    changed = load_config("lucky", {"ppo.learning_rate": 0.5, "options.players": 3, "league.scripted": [], "seed": 4})
    assert (changed.ppo.learning_rate, changed.ppo.batch_size, changed.league.scripted, changed.seed) == (
        0.5,
        1024,
        [],
        4,
    )
    assert changed.options == {"observe": "full", "reward": "win", "players": 3}
    with pytest.raises(InputError, match=r"with its overrides: unknown key 'ppo.epoch'. Did you mean 'epochs'"):
        load_config("lucky", {"ppo.epoch": 1})
    with pytest.raises(InputError, match="steps is not a table"):
        load_config("lucky", {"steps.more": 1})


def test_seeds_are_the_runs_that_seed_would_give_and_the_report_spans_them(wordzoo, tmp_path):
    code, out, _ = wordzoo("train", "quickstart", *TINY, "--seed", 5, "--seeds", 2, "--out", "many")
    assert code == 0 and "mean of the seeds" in out
    assert "give --resume" in wordzoo("train", "quickstart", *TINY, "--seeds", 2, "--out", "many")[2]
    wordzoo("train", "quickstart", *TINY, "--seed", 5, "--seeds", 3, "--out", "many", "--resume")
    wordzoo("train", "quickstart", *TINY, "--seed", 7, "--out", "one")
    hashes = [
        read_checkpoint(folder).card.weights_sha256
        for folder in [*sorted(tmp_path.glob("many/seed-*")), tmp_path / "one"]
    ]
    assert len(set(hashes)) == 3 and hashes[2] == hashes[3]
    report = json.loads((tmp_path / "many" / "seeds.json").read_text())
    medians = [run["median"] for run in report["runs"].values()]
    assert report["seeds"] == [5, 6, 7] and report["measures"]["median"]["by_seed"] == medians
    assert report["measures"]["median"]["interval"] == pytest.approx(
        scipy.stats.ttest_1samp(medians, 0).confidence_interval()
    )
    assert report["curve"]["steps"] and (tmp_path / "many" / "learning_curve.png").exists()


def test_overwritten_seeds_never_mix_with_the_new_ones(tmp_path):
    def stop(*_):
        raise KeyboardInterrupt

    small = {"steps": 16, "evaluation": {"games": 1, "baselines": []}}
    old, new = (config(**small, ppo={"envs": 4, "rollout_steps": 4, "epochs": epochs}) for epochs in (1, 2))
    train_seeds(old, tmp_path, 3)
    (tmp_path / "seed-1" / "notes.txt").touch()
    for changes, how, message in [
        ({"opponents": "gredy", "options": {"players": 2}}, {"overwrite": True}, "Did you mean 'greedy'"),
        ({"init": str(tmp_path / "seed-0")}, {"overwrite": True}, "would remove"),
        ({}, {"overwrite": True}, "would remove .*notes"),
        ({"seed": 7}, {"resume": True}, "holds the seeds 0 to 2, not 7 to 9"),
    ]:
        with pytest.raises(InputError, match=message):
            train_seeds(old.model_copy(update=changes), tmp_path, 3, **how)
    with pytest.raises(InputError, match="give --seeds"):
        train(old, tmp_path, resume=True)
    assert len(list(tmp_path.glob("*/card.json"))) == 3
    (tmp_path / "seed-1" / "notes.txt").unlink()
    with pytest.raises(KeyboardInterrupt):
        train_seeds(new, tmp_path, 2, stop, overwrite=True)
    train_seeds(new, tmp_path, 2, resume=True)
    assert [read_checkpoint(run).card.config["ppo"]["epochs"] for run in tmp_path.glob("seed-*")] == [2, 2]


def test_a_finished_run_takes_more_steps_but_not_fewer(tmp_path):
    first, reported = train(config(steps=512), tmp_path), []
    more = train(config(steps=1536), tmp_path, lambda steps, _: reported.append(steps), resume=True)
    card = read_checkpoint(tmp_path).card
    assert reported == [1024, 1536] and card.steps == card.config["steps"] == 1536 and card.results == more
    assert more["agent"]["mean"] != first["agent"]["mean"]
    with pytest.raises(InputError, match="started with steps = 1536"):
        train(config(steps=512), tmp_path, resume=True)


@pytest.mark.parametrize("init", ["trained", "folder"])
def test_init_starts_from_a_checkpoints_weights_and_network(tmp_path, init):
    source = shutil.copytree(ROOT / "checkpoints" / "lucky_long", tmp_path / "folder")
    (tmp_path / "warm.toml").write_text(f"game = 'lucky_long'\ninit = '{init}'\nsteps = 8\n")
    overrides = {"ppo.envs": 2, "ppo.rollout_steps": 4, "ppo.learning_rate": 1e-9, "evaluation.games": 1}
    overrides |= {"options.reward": "margin", "ppo.gamma": 0.995}
    train(load_config(tmp_path / "warm.toml", overrides), tmp_path / "run")
    before, after = read_checkpoint(source), read_checkpoint(tmp_path / "run")
    assert all(np.allclose(values, after.weights[name], atol=1e-6) for name, values in before.weights.items())
    assert after.card.value.scale == pytest.approx(before.card.value.scale, rel=0.05)
    shutil.rmtree(source)
    train(load_config(tmp_path / "warm.toml", overrides | {"steps": 16}), tmp_path / "run", resume=True)
    assert read_checkpoint(tmp_path / "run").card.steps == 16


def test_the_network_learns_what_a_reward_function_pays_for(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    own = config(steps=4096, reward_function="own_code:short_words", expert={"steps": 32, "teacher": "random"})
    train(own, tmp_path)
    assert mean_length(tmp_path) < 3 < 6 < mean_length("greedy") and read_checkpoint(tmp_path).card.value is None


def test_expert_iteration_teaches_the_value_too(tmp_path):
    expert = {"steps": 6144, "round_steps": 2048, "teacher": "greedy", "epochs": 4, "learning_rate": 0.01}
    train(config(options={"max_words": 4}, expert=expert, ppo={"gamma": 1}), tmp_path)
    bot, batch, games = (
        policies.load(tmp_path, "unscrabbled"),
        GameBatch("unscrabbled", 300, max_words=4),
        np.arange(300),
    )
    batch.reset(games)
    values, scores = [], []
    for _ in range(4):
        seats = Seats(batch, games, 0 * games, bot)
        values.append(bot.values(seats))
        scores.append(batch.scores[:, 0])
        batch.step(games, 0 * games, bot.act(seats))
    to_come = batch.scores[:, 0] - np.array(scores)
    assert np.mean(values, axis=1) == pytest.approx(to_come.mean(axis=1), rel=0.3)
    assert np.corrcoef(np.ravel(values), to_come.ravel())[0, 1] > 0.6


class OffTheMenuOrLast(policies.Policy):
    """In two games of three it plays a move that the student's menu lacks, and in the others that menu's last."""

    actions = "record"

    def act(self, seats):
        menus, observed = seats.shortlist()
        moves = menus[np.arange(len(seats)), observed.action_mask.sum(axis=1) - 1]
        for row in np.flatnonzero(seats.uniform() < 2 / 3):
            legal = seats.legal_moves(row).best_first().records
            moves[row] = next((move for move in legal if move not in menus[row]), moves[row])
        return moves


def test_a_teachers_move_off_the_menu_is_skipped_and_counted(wordzoo, tmp_path, monkeypatch):
    """Were such a move taught as the nearest on the menu, the student would mostly be taught long words."""
    monkeypatch.setattr(policies, "OffTheMenuOrLast", OffTheMenuOrLast, raising=False)
    settings = [
        "steps=0",
        "expert.steps=1024",
        "expert.teacher=wordzoo.policies:OffTheMenuOrLast",
        "options.menu_size=8",
    ]
    code, out, _ = wordzoo("train", "quickstart", *(f"--set={each}" for each in settings), TINY[-1], "--out", "run")
    share = read_checkpoint(tmp_path / "run").card.off_menu_share
    assert code == 0 and 0.6 < share < 0.73 and f"{share:.1%} of the teacher's moves" in out
    assert mean_length(tmp_path / "run") < 3


@pytest.mark.parametrize("mode", ["menu", "spell"])
@pytest.mark.parametrize("teacher", ["unscrabbled", "unscrabbled_spell", "records"])
def test_a_checkpoint_of_either_mode_or_records_can_teach(tmp_path, mode, teacher):
    path = ROOT / "checkpoints" / teacher
    if teacher == "records":
        path = tmp_path / "games.jsonl"
        evaluation.evaluate("unscrabbled", "greedy", "random", games=4, players=2, records=path)
    expert = {"steps": 128, "round_steps": 64, "envs": 8, "teacher": str(path)}
    train(config(options={"actions": mode}, expert=expert, evaluation={"games": 1, "baselines": []}), tmp_path / "run")
    card, weights, _ = read_checkpoint(tmp_path / "run")
    assert card.steps >= 128 and weights["score.weight"].any() and (card.off_menu_share is None) == (mode == "spell")


def test_records_teach_as_the_chosen_player_played(tmp_path):
    def last_slot(observation, mask):
        return np.flatnonzero(mask)[-1]

    path = tmp_path / "games.jsonl"
    evaluation.evaluate("unscrabbled", last_slot, "greedy", games=12, players=2, records=path)
    for player, holds in (("last_slot", lambda length: length < 3), ("greedy", lambda length: length > 6)):
        train(config(expert={"steps": 1024, "teacher": str(path), "player": player}), tmp_path / player)
        assert holds(mean_length(tmp_path / player))
    for keys, message in [
        ({"expert": {"player": "gredy"}}, "Did you mean 'greedy'"),
        ({"game": "lucky"}, "holds no moves of wordzoo/lucky-v0"),
        ({"options": {"size": 5, "actions": "spell"}}, "game 1 gives choices the shape"),
    ]:
        keys["expert"] = {"steps": 8, "teacher": str(path), **keys.get("expert", {})}
        with pytest.raises(InputError, match=message):
            train(config(**keys), tmp_path / "refused")


@pytest.mark.parametrize("phase", ["ppo", "expert"])
@pytest.mark.parametrize("steps_before_the_end_of_a_round", [0, 32])
def test_a_run_that_diverges_stops_and_keeps_its_last_good_save(
    tmp_path, monkeypatch, phase, steps_before_the_end_of_a_round
):
    ppo = {"steps": 256, "ppo": {"envs": 4, "rollout_steps": 8, "round_steps": 64}}
    expert = {"expert": {"steps": 256, "envs": 4, "round_steps": 64, "teacher": "greedy"}}
    step, reached = torch.optim.Adam.step, [0]

    def spoiling_step(optimizer):
        step(optimizer)
        if reached[0] >= 192 - steps_before_the_end_of_a_round:
            optimizer.param_groups[0]["params"][0].data.fill_(np.nan)

    monkeypatch.setattr(torch.optim.Adam, "step", spoiling_step)
    with pytest.raises(InputError, match=r"diverged.* from step 128"):
        train(config(**(ppo if phase == "ppo" else expert)), tmp_path, lambda steps, _: reached.__setitem__(0, steps))
    assert policies.load(tmp_path, "unscrabbled").card.steps == 128
