"""The top move of 1% Scrabble, and DreamOriginal's equilibrium."""

import itertools

import numpy as np
import pytest
from searching import SEED, summary

from wordzoo import policies
from wordzoo.envs import GameBatch
from wordzoo.policies.crossword.equilibrium import best_response, equilibrium, expected_share
from wordzoo.policies.crossword.mixtures import sample_mixtures, start_of_turn


def first_turn(**options):
    batch = GameBatch("dream_original", **options)
    batch.reset([SEED])
    return start_of_turn(batch, 0, 0)


def test_the_one_percent_search_finds_the_top_move():
    assert summary("one_percent", "search", games=2)["share_of_top"] == 1


@pytest.mark.parametrize(("players", "length"), list(itertools.product([1, 2, 4], [1, 3, 7])))
def test_no_list_gains_against_the_equilibrium(players, length):
    rng = np.random.default_rng(players * length)
    words, scores = rng.integers(6, size=12), rng.integers(5, 60, size=12)
    chances = equilibrium(words, scores, players, length)
    assert chances.sum() <= length + 1e-6 and np.bincount(words, chances).max() <= 1 + 1e-6
    worths = np.zeros(12)
    for listed in itertools.product([False, True], repeat=players - 1):
        worths += scores * np.prod([chances if it else 1 - chances for it in listed], axis=0) / (1 + sum(listed))
    lists = [list(items) for size in range(1, length + 1) for items in itertools.combinations(range(12), size)]
    best = max(worths[items].sum() for items in lists if len(set(words[items])) == len(items))
    assert worths == pytest.approx(scores * expected_share(chances, players))
    assert worths[best_response(words, worths, length)].sum() == pytest.approx(best)
    assert chances @ worths == pytest.approx(best, rel=1e-4)


def test_the_lists_that_search_draws_follow_the_mixture_that_it_states():
    search, turn = policies.load("search", "dream_original"), first_turn()

    class Silent(policies.Policy):
        actions, act = "record", search.act

    stated, lists = search.mixture(turn), sample_mixtures(Silent(), turn, 400)
    assert (lists.sum(axis=1) == turn.length).all()
    assert np.abs(lists.mean(axis=0) - stated).max() < 0.1 < stated.max()


@pytest.mark.slow
def test_exploitability_is_the_gain_of_the_best_response():
    greedy = summary("dream_original", "greedy", games=1, max_cycles=1)
    response = summary("dream_original", "search@effort=0.02@against=greedy", games=1, max_cycles=1)
    assert greedy["exploitability"] == pytest.approx(response["mean"] / greedy["mean"] - 1)
    assert greedy["exploitability"] > 1
    assert abs(summary("dream_original", "search", max_cycles=4)["exploitability"]) < 0.005


@pytest.mark.slow
def test_sampling_alone_does_not_look_exploitable():
    search = policies.load("search", "dream_original")

    class Silent(policies.Policy):
        actions, act = "record", search.act

    assert abs(summary("dream_original", Silent(), games=96, max_cycles=2)["exploitability"]) < 0.02
