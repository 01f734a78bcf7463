"""What Gymnasium, PettingZoo and the libraries on top of them take for granted."""

import copy
import functools
import pickle
from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv
from support import aec, parallel, same, seat, vector

from wordzoo import evaluation
from wordzoo.envs import InputError
from wordzoo.envs.wrappers import MaskInObservation

MAKERS = {"aec": aec, "parallel": parallel, "seat": seat, "vector": functools.partial(vector, count=2)}
every_env = pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)


def opening(env, **keywords):
    started = env.reset(**keywords)
    return pickle.dumps(started[0] if started else env.last()[0])


@every_env
def test_copies_of_a_new_env_deal_different_games_unless_they_are_seeded(make):
    env = make("unscrabbled")
    copies = [env, copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    assert len({opening(each) for each in copies}) == 3
    assert len({opening(each, seed=1) for each in copies}) == len({opening(each) for each in copies}) == 1


def test_a_slot_without_a_seed_differs_between_copies():
    env = vector("unscrabbled", 2)
    first, second = (copy.deepcopy(env).reset(seed=[5, None])[0]["grid"] for _ in range(2))
    assert same(first[0], second[0]) and not same(first[1], second[1])


@every_env
def test_rendering_without_a_mode_warns_and_gives_nothing(make):
    env = make("unscrabbled")
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="no render_mode"):
        assert env.render() is None


@every_env
def test_each_env_has_its_own_metadata(make):
    make("unscrabbled").metadata["autoreset_mode"] = AutoresetMode.DISABLED
    assert make("unscrabbled").metadata.get("autoreset_mode") != AutoresetMode.DISABLED


def test_infos_after_a_reset_mask_are_marked_as_gymnasium_marks_them():
    ours, stock, chosen = vector("lucky", 3), vector("lucky", 3, vectorization_mode="sync"), np.array([0, 1, 0], bool)
    with pytest.raises(InputError, match=r"reset\(\) first"):
        ours.reset(options={"reset_mask": chosen})
    ours.reset(seed=0), stock.reset(seed=0)
    infos, wanted = (env.reset(seed=9, options={"reset_mask": chosen})[1] for env in (ours, stock))
    assert infos.keys() == wanted.keys()
    assert all(same(infos[key][chosen], wanted[key][chosen]) for key in infos)
    assert all(same(infos[key], chosen) for key in infos if key.startswith("_"))


@pytest.mark.parametrize("actions", ["menu", "spell"])
def test_the_action_space_samples_under_the_envs_own_mask(actions):
    env = seat("lucky", actions=actions)
    stock = gymnasium.spaces.Discrete(env.action_space.n)
    env.reset(seed=0), env.action_space.seed(1), stock.seed(1)
    assert env.action_space == stock and env.action_masks().dtype == bool
    for _ in range(20):
        action = env.action_space.sample(env.action_masks())
        assert action == stock.sample(env.action_masks().astype(np.int8))
        env.step(action)


@pytest.mark.parametrize("kind", ["vector_entry_point", "sync"])
def test_a_batched_action_space_samples_under_the_envs_own_masks(kind):
    env = vector("lucky", 3, actions="spell", vectorization_mode=kind)
    env.reset(seed=0)
    for _ in range(10):
        masks = env.call("action_masks") if kind == "sync" else env.action_masks()
        actions = env.action_space.sample(masks)
        assert actions in env.action_space and np.array(masks)[range(3), actions].all()
        env.step(actions)


def text_makers(wrapped=False):
    def make():
        env = gymnasium.make("wordzoo.envs:wordzoo/lucky-v0", actions="text", illegal="raise")
        return MaskInObservation(env) if wrapped else env

    return [make, make]


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.parametrize(("wrapped", "context"), [(False, None), (True, None), (False, "spawn")])
def test_text_passes_through_shared_memory(wrapped, context):
    def play(envs):
        with closing(envs):
            return [envs.reset(seed=0)[0], envs.step(("draw", "draw"))[0], envs.reset(seed=1)[0]]

    shared = play(AsyncVectorEnv(text_makers(wrapped), context=context))
    assert [seen["observation"] if wrapped else seen for seen in shared] == play(SyncVectorEnv(text_makers()))


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_uncopied_text_follows_the_shared_memory_as_arrays_do():
    with closing(AsyncVectorEnv(text_makers(), copy=False)) as envs:
        texts, _ = envs.reset(seed=0)
        envs.reset(seed=3)
        assert len(texts) == 2 and texts[1:] == (seat("lucky", actions="text").reset(seed=4)[0],)


def test_a_misspelt_opponent_is_named_though_no_seat_is_left_for_it():
    for attempt in (seat, MAKERS["vector"], functools.partial(evaluation.evaluate, policy="random")):
        with pytest.raises(InputError, match="Did you mean 'greedy'"):
            attempt("unscrabbled", opponents="gredy")
    for opponents in (None, [], "none", "random", ["random", "greedy"]):
        assert seat("unscrabbled", opponents=opponents).opponents == opponents


@pytest.mark.parametrize(
    "options",
    [{"vowel_share": True}, {"letter_weights": {"A": True}}, {"letter_weights": [True] * 26}, {"seat": False}],
)
def test_a_flag_is_not_taken_for_a_number(options):
    with pytest.raises(InputError, match=f"{next(iter(options))}.* not (True|False)"):
        seat("unscrabbled", **options)
