"""What a learner is told when `max_cycles` or `max_episode_steps` stops a game."""

import contextlib

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from new_game import NEW_GAME, registered_if_asked_for  # noqa: F401 (an autouse fixture)
from support import GAMES, KINDS, SIMULTANEOUS, aec, parallel, pick, positions, random_action, same, seat, vector

from wordzoo import evaluation
from wordzoo.envs import GameBatch, InputError

IN_TURNS = [game for game in GAMES if game not in SIMULTANEOUS]
SMALL = {"players": 2, "lexicon": "everyday"}


def last_step(env, seed=0):
    """Play a single-seat env at random, and return its last step and its number of steps."""
    rng, steps = np.random.default_rng(seed), 0
    env.reset(seed=seed)
    while True:
        step, steps = env.step(pick(env.unwrapped.action_masks(), rng)), steps + 1
        if step[2] or step[3]:
            return step, steps


@pytest.mark.parametrize("game", [*GAMES, NEW_GAME])
@pytest.mark.parametrize(("actions", "observe"), [("menu", "full"), ("spell", "basic"), ("text", "basic")])
def test_the_aec_env_shows_what_it_would_without_a_limit(game, actions, observe):
    stopped, free = (aec(game, actions=actions, observe=observe, max_cycles=limit, **SMALL) for limit in (1, None))
    stopped.reset(seed=2), free.reset(seed=2)
    rng = np.random.default_rng(0)
    while not any(stopped.truncations.values()):
        action = random_action(free, rng)
        stopped.step(action), free.step(action)
    assert same(stopped.state(), free.state())
    for agent in stopped.agent_iter():
        observation, _, terminated, truncated, info = stopped.last()
        assert same(observation, free.observe(agent)) and truncated and not terminated
        assert actions != "menu" or info["legal_moves"] == len(free.legal_moves(agent))
        assert stopped.view(agent)["truncated"] and stopped.legal_moves(agent) == []
        stopped.step(None)


@pytest.mark.parametrize("game", SIMULTANEOUS)
def test_the_parallel_env_shows_what_it_would_without_a_limit(game):
    stopped, free = (parallel(game, max_cycles=limit, **SMALL) for limit in (1, None))
    stopped.reset(seed=2), free.reset(seed=2)
    while stopped.agents:
        last, ordinary = (env.step(dict.fromkeys(env.agents, 0)) for env in (stopped, free))
    assert same(last[0], ordinary[0]) and last[4] == ordinary[4] and all(last[3].values())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("actions", ["menu", "spell"])
def test_the_seat_env_ends_as_a_step_limit_would(game, actions):
    stopped = seat(game, actions=actions, max_cycles=2, **SMALL)
    last, steps = last_step(stopped)
    limited = gymnasium.make(KINDS[game].env_id, actions=actions, max_episode_steps=steps, **SMALL)
    assert same(last, last_step(limited)[0]) and last[2:4] == (False, True)
    assert same(stopped.action_masks(), limited.unwrapped.action_masks())


@pytest.mark.parametrize("game", IN_TURNS)
def test_a_seat_whose_own_move_reaches_the_limit_is_shown_its_moves_there(game):
    env = seat(game, max_cycles=1, **SMALL)
    (observation, *_, info), _ = last_step(env)
    view = env.view()
    assert (view["mover"], view["truncated"]) == (1, True)
    own_turn = GameBatch.from_view(game, view | {"mover": 0, "truncated": False}, **SMALL).observe(0, 0)
    assert same(observation, own_turn.row(0)) and info["legal_moves"] == own_turn.info["legal_moves"][0] > 0


def test_a_game_that_is_truncated_before_the_first_decision_offers_only_wait():
    env = seat("unscrabbled_duel", seat=1, max_cycles=1)
    env.reset(seed=0)
    assert env.action_masks().sum() == 1
    observation, _, terminated, truncated, info = env.step(0)
    assert truncated and not terminated and not info["illegal_action"] and observation["menu"].any()


@pytest.mark.parametrize("actions", ["menu", "text"])
def test_only_the_truncated_rows_of_a_vector_env_are_replaced(actions):
    def play(limit):
        env = vector("unscrabbled", 3, actions=actions, max_cycles=limit, illegal="forfeit")
        env.reset(seed=0)
        move = 0 if actions == "menu" else "no move"
        env.step([move] * 3)
        env.reset(seed=7, options={"reset_mask": np.array([True, False, True])})
        return env.step([move] * 3)

    with pytest.warns(UserWarning, match="Illegal") if actions == "text" else contextlib.nullcontext():
        stopped, free = play(2), play(None)
    assert stopped[3].tolist() == [False, True, False]
    assert same(stopped[0], free[0]) and same(stopped[4], free[4])


@pytest.mark.parametrize("limit", [{"max_cycles": 2}, {"max_episode_steps": 2}])
def test_the_final_observation_of_a_same_step_reset_is_the_ordinary_one(limit):
    stopped = vector("unscrabbled", 2, autoreset_mode=AutoresetMode.SAME_STEP, **limit)
    free = vector("unscrabbled", 2)
    for env in (stopped, free):
        env.reset(seed=0), env.step([0, 0])
    observations, *_, infos = stopped.step([0, 0])
    assert same(infos["final_obs"][1]["menu"], free.step([0, 0])[0]["menu"][1])
    assert not same(infos["final_obs"][1]["menu"], observations["menu"][1])


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("max_words", [2, 3, 9])
def test_the_step_limit_of_the_vector_env_is_that_of_gymnasium(mode, max_words):
    options = {"max_episode_steps": 3, "max_words": max_words}
    ours = vector("unscrabbled", 2, autoreset_mode=mode, **options)
    stock = vector("unscrabbled", 2, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options)
    ours.reset(seed=0), stock.reset(seed=0)
    for _ in range(9):
        assert same(ours.step(np.zeros(2, int))[:4], stock.step(np.zeros(2, int))[:4])


@pytest.mark.parametrize("steps", [0, 1.5, True, "3"])
def test_a_bad_step_limit_is_named(steps):
    with pytest.raises(InputError, match="max_episode_steps must be"):
        vector("unscrabbled", 2, max_episode_steps=steps)


@pytest.mark.parametrize(("reward", "terminated"), [("win", True), ("margin", False)])
def test_a_truncation_that_pays_the_win_leaves_nothing_to_bootstrap(reward, terminated):
    options = {"reward": reward, "max_cycles": 1, **SMALL}
    assert last_step(seat("unscrabbled", **options))[0][2:4] == (terminated, True)
    many, together, in_turn = (
        vector("unscrabbled", 1, **options),
        parallel("unscrabbled", **options),
        aec("lucky", **options),
    )
    many.reset(seed=0), together.reset(seed=0), list(positions(in_turn, 0))
    assert same(many.step([0])[2:4], ([terminated], [True]))
    assert [flags["player_1"] for flags in together.step({"player_0": 0, "player_1": 1})[2:4]] == [terminated, True]
    assert in_turn.last()[2:4] == (terminated, True) and not in_turn.view("player_0")["over"]


def test_a_step_limit_pays_no_win_and_so_does_not_terminate():
    env = vector("unscrabbled_duel", 1, reward="win", max_episode_steps=1)
    env.reset(seed=0)
    assert same(env.step([0])[1:4], ([0], [False], [True]))


def test_a_limit_that_is_set_in_mid_game_is_checked_and_reaches_the_history():
    env, free = aec("unscrabbled", max_cycles=2), aec("unscrabbled", max_cycles=4)
    env.reset(seed=0), env.step(0)
    with pytest.raises(InputError, match="max_cycles cannot be 0"):
        env.max_cycles = 0
    env.max_cycles = 4
    free.reset(seed=0), free.step(0)
    for _ in range(3):
        env.step(0), free.step(0)
    assert env.history("player_0") == free.history("player_0") and env.truncations["player_0"]


@pytest.mark.parametrize("game", GAMES)
def test_a_huge_limit_is_no_limit(game, tmp_path):
    huge = {"max_cycles": 10**30, **SMALL}
    assert same(last_step(seat(game, **huge)), last_step(seat(game, **SMALL)))
    env = aec(game, **huge)
    list(positions(env, 0, most=3))
    env.reset(options={"view": env.view(env.agent_selection)})
    assert not any(env.truncations.values())
    rows = evaluation.evaluate(game, "random", "random", games=1, out=tmp_path, **huge).rows
    assert evaluation.evaluate(game, "random", "random", games=1, out=tmp_path, resume=True, **huge).rows == rows
    assert all(each.terminated for each in evaluation.load_trajectories(tmp_path / "games.jsonl"))
