"""A policy declares what it observes, and so plays the same in any env of its game."""

import numpy as np
import pytest
from support import aec, seat

from wordzoo import evaluation, policies
from wordzoo.envs import InputError


def last_in_the_alphabet(observation, mask):
    assert len(mask) == 300
    return observation["menu_words"].argmax()


last_in_the_alphabet.observe, last_in_the_alphabet.menu_size = "full", 300


def test_it_plays_as_in_an_env_that_gives_what_it_declares():
    own = seat("unscrabbled", observe="full", menu_size=300)
    (observation, info), over = own.reset(seed=3), False
    first = own.action_to_move(last_in_the_alphabet(observation, own.action_masks()))
    assert policies.load(last_in_the_alphabet, "unscrabbled").move(own.view()) == first
    while not over:
        observation, _, over, _, info = own.step(last_in_the_alphabet(observation, own.action_masks()))
    summary, _ = evaluation.evaluate("unscrabbled", last_in_the_alphabet, games=1, seed=3, menu_size=2)
    assert (summary["mean"], summary["observe"], summary["menu_size"]) == (info["score"], "full", 300)

    against, over = seat("unscrabbled", players=2, opponents=last_in_the_alphabet), False
    observation, _ = against.reset(seed=3)
    assert "menu_words" not in observation and len(observation["menu"]) == 64
    while not over:
        over = against.step(0)[2]
    assert against.view()["scores"][1] == info["score"]


def test_reports_say_what_each_policy_saw(tmp_path):
    entrants = {"own": last_in_the_alphabet, "trained": "trained", "greedy": "greedy"}
    standings = evaluation.tournament("unscrabbled_duel", entrants, games=6, max_cycles=4, observe="full")["standings"]
    rows = evaluation.benchmark(entrants, "unscrabbled", quick=True, out=tmp_path)["results"]
    for each, trained_menu in ((standings, 40), (rows, 32)):
        wanted = {"own": ("full", 300), "trained": ("full", trained_menu), "greedy": (None, None)}
        assert {row["policy"]: (row["observe"], row["menu_size"]) for row in each} == wanted
    assert "menu of 300, full" in (tmp_path / "leaderboard.md").read_text()


def test_a_policy_that_declares_nothing_observes_as_the_env_says():
    class WithAMethod(policies.Policy):
        def observe(self, seats):
            return seats.observed

        def act(self, seats):
            return self.observe(seats).observation["menu_words"].argmax(axis=1)

    summary, _ = evaluation.evaluate("unscrabbled", WithAMethod(), games=2, observe="full", menu_size=5)
    assert (summary["games"], summary["observe"], summary["menu_size"]) == (2, "full", 5)


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ({"observe": "ful"}, "The policy: observe cannot be 'ful'. Did you mean 'full'"),
        ({"menu_size": 8}, "The policy: menu_size cannot be 8"),
    ],
)
def test_a_bad_declaration_is_refused(declared, message):
    kind = type("Declaring", (policies.Policy,), {"act": lambda _, seats: [0] * len(seats), **declared})
    with pytest.raises(InputError, match=message):
        policies.load(kind, "lucky")


def test_trajectories_take_the_same_options(tmp_path):
    evaluation.evaluate("unscrabbled", last_in_the_alphabet, games=1, records=tmp_path / "games.jsonl", observe="full")
    (narrow,) = evaluation.load_trajectories(tmp_path / "games.jsonl")
    (wide,) = evaluation.load_trajectories(tmp_path / "games.jsonl", observe="full", menu_size=300)
    assert (narrow.actions == -1).any() and "menu_words" not in narrow.observations
    assert np.array_equal(wide.actions, wide.observations["menu_words"].argmax(axis=1))
    env = aec("unscrabbled", observe="full", menu_size=300)
    env.reset(seed=0)
    assert np.array_equal(env.last()[0]["observation"]["menu_grids"], wide.observations["menu_grids"][0])
    with pytest.raises(InputError, match="Did you mean 'full'"):
        evaluation.load_trajectories(tmp_path / "games.jsonl", observe="ful")
