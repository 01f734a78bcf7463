"""The seat and vector envs."""

import multiprocessing

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from support import GAMES, pick, same, seat, vector

from wordzoo.envs import InputError
from wordzoo.envs.core.seeds import EpisodeSeeds, training_seed

every_game = pytest.mark.parametrize("game", GAMES)


@every_game
@pytest.mark.parametrize("actions", ["menu", "spell"])
@pytest.mark.filterwarnings("ignore:Illegal action")
def test_the_stock_checker(game, actions):
    check_env(seat(game, actions=actions, illegal="forfeit", render_mode="rgb_array"))


@every_game
@pytest.mark.parametrize("reward", ["points", "margin"])
def test_the_seat_is_paid_its_own_points_and_plays_to_the_end(game, reward):
    env, rng = seat(game, players=3, seat=1, opponents=["random", "greedy"], reward=reward), np.random.default_rng(0)
    _, first_info = env.reset(seed=3)
    total, ended = 0, False
    while not ended:
        _, amount, ended, _, info = env.step(pick(env.action_masks(), rng))
        total += amount
        assert info.keys() == first_info.keys() and all(isinstance(value, int | float) for value in info.values())
    scores = env.view()["scores"]
    assert total == pytest.approx(scores[1] - (scores[0] + scores[2]) / 2 * (reward == "margin"))
    assert env.view()["over"] and env.action_masks().sum() == 1


def trajectory(env, steps):
    """Each slot plays its first legal action, then its last, and so on."""
    env.reset(seed=100)
    seen = []
    for step in range(steps):
        masks = env.action_masks()
        actions = masks.argmax(axis=1) if step % 2 else masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)
        observation, rewards, terminated, truncated, _ = env.step(actions)
        seen.append([*(array[:3] for array in observation.values()), rewards[:3], terminated[:3], truncated[:3]])
    return seen


@every_game
def test_a_slot_plays_the_same_whatever_the_batch_and_threads(game, monkeypatch):
    options = {"players": 2, "opponents": "random", "seat": "rotate", "max_cycles": 6}
    small = trajectory(vector(game, 3, **options), 30)
    monkeypatch.setenv("WORDZOO_THREADS", "3")
    assert same(small, trajectory(vector(game, 40, **options), 30))
    assert any(step[-1].any() or step[-2].any() for step in small)


@every_game
def test_slot_i_is_the_single_env_with_seed_plus_i(game):
    many, one = vector(game, 4, players=2, max_cycles=4), seat(game, players=2, max_cycles=4)
    observations, _ = many.reset(seed=10)
    observation, ended = one.reset(seed=12)[0], False
    assert observations in many.observation_space
    assert many.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    for _ in range(30):
        assert same({key: rows[2] for key, rows in observations.items()}, observation)
        actions = many.action_masks().argmax(axis=1)
        observations, rewards, *_ = many.step(actions)
        if ended:
            observation, reward, ended = one.reset()[0], 0, False
        else:
            observation, reward, terminated, truncated, _ = one.step(actions[2])
            ended = terminated or truncated
        assert rewards[2] == reward


def test_same_step_autoreset_keeps_the_final_observation():
    env = vector("unscrabbled", 2, max_words=1, autoreset_mode=AutoresetMode.SAME_STEP)
    env.reset(seed=0)
    observations, rewards, terminated, _, infos = env.step([0, 0])
    assert terminated.all() and observations["menu"].any() and not infos["final_obs"][0]["menu"].any()
    assert same(infos["final_info"]["score"], rewards)


def test_opponents_change_at_the_next_episode():
    calls = []

    def counted(observation, mask):
        calls.append(1)
        return mask.argmax()

    env = seat("unscrabbled_duel")
    env.reset(seed=0)
    env.opponents = counted
    env.step(0)
    assert not calls
    env.reset()
    env.step(0)
    assert len(calls) == 1
    with pytest.raises(InputError, match="Did you mean 'greedy'"):
        env.opponents = "gredy"
    assert env.opponents is counted


def test_the_text_seat():
    env = seat("unscrabbled", actions="text", size=4)
    observation, _ = env.reset(options={"view": {"grid": ["CATS"] * 4}})
    assert "1  C A T S" in observation
    assert env.step("CAT a1 b1 c1")[1] == 13


def test_training_and_later_episodes_never_use_evaluation_seeds():
    seeds = EpisodeSeeds(3)
    seeds.restart(7)
    assert seeds.take(np.arange(3)).tolist() == [7, 8, 9]
    later = np.concatenate([seeds.take(np.arange(3)) for _ in range(100)])
    assert later.min() >= 2**32 and len(set(later)) == 300
    assert min(training_seed(seed) for seed in range(100)) >= 2**32


def first_rewards(_=None):
    env = vector("unscrabbled", 64)
    env.reset(seed=0)
    return env.step(np.zeros(64, int))[1]


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_child_can_run_threaded_batches(monkeypatch):
    monkeypatch.setenv("WORDZOO_THREADS", "2")
    here, context = first_rewards(), multiprocessing.get_context("fork")
    results = context.Queue()
    context.Process(target=lambda: results.put(first_rewards()), daemon=True).start()
    assert same(results.get(timeout=120), here)


def test_a_reset_mask_leaves_the_other_games_alone():
    env = vector("unscrabbled", 2)
    first, _ = env.reset(seed=0)
    stepped, *_ = env.step([0, 0])
    after, _ = env.reset(seed=0, options={"reset_mask": np.array([True, False])})
    assert same(after["grid"], [first["grid"][0], stepped["grid"][1]])


def test_the_seat_env_suggests_its_own_keywords():
    with pytest.raises(InputError, match="Did you mean 'opponents'"):
        seat("unscrabbled_duel", oponents="random")
