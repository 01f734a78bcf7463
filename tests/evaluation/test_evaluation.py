import numpy as np
import pytest
from support import GAMES, seat

from wordzoo import evaluation
from wordzoo.envs import InputError
from wordzoo.evaluation.intervals import interval, win_rate_interval


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_greedy_outscores_random(game):
    greedy, random = (evaluation.evaluate(game, name, "random", games=24).summary for name in ("greedy", "random"))
    assert greedy["intervals"]["mean"][0] > random["intervals"]["mean"][1]
    assert greedy["games"] == 24 and greedy["illegal_actions"] == 0 < greedy["seconds_per_move"]


def test_each_deal_is_played_from_every_seat():
    summary, rows = evaluation.evaluate("unscrabbled_duel", "greedy", games=600, seed=40, max_words=2)
    assert [(row["seed"], row["seat"]) for row in rows[:4]] == [(40, 0), (40, 1), (41, 0), (41, 1)]
    assert (summary["win_rate"], summary["margin"]) == (0.5, 0)
    assert summary["intervals"]["win_rate"] == pytest.approx(
        0.5 + np.array([-0.5, 0.5]) * (1 - 0.025 ** (1 / 300)), abs=2e-4
    )
    assert summary["median"] == np.median([row["score"] for row in rows])


def test_the_results_by_seat_are_those_of_the_rows_of_that_seat(wordzoo):
    summary, rows = evaluation.evaluate("lucky", "greedy", "random", games=61, seed=5000, players=3)
    assert summary["games_by_seat"] == [21, 20, 20] and len(set(summary["mean_by_seat"])) == 3
    for place in range(3):
        scores, wins = np.transpose([(row["score"], row["win"]) for row in rows if row["seat"] == place])
        assert (summary["mean_by_seat"][place], summary["win_rate_by_seat"][place]) == (scores.mean(), wins.mean())
        expected = interval(lambda games, scores=scores: scores[games].mean(), np.arange(len(scores)))
        assert summary["intervals_by_seat"]["mean"][place] == pytest.approx(expected)
        assert summary["intervals_by_seat"]["win_rate"][place] == win_rate_interval(wins, np.arange(len(wins)))
    flags = "--policy greedy --opponents random --games 61 --seed 5000 --set players=3"
    assert f"{summary['win_rate_by_seat'][2]:.1%}" in wordzoo("evaluate", "lucky", *flags.split())[1].split("seat")[1]


def test_a_seat_that_was_never_held_has_no_figures_and_nor_does_a_crowd():
    few, crowd = (evaluation.evaluate("unscrabbled", "greedy", games=1, max_words=1, players=n)[0] for n in (2, 65))
    assert (few["games_by_seat"], few["win_rate_by_seat"]) == ([1, 0], [0.5, None])
    assert crowd["win_rate_by_seat"] is crowd["intervals_by_seat"] is None


def test_a_row_is_the_game_that_the_env_gives_that_seed():
    row = evaluation.evaluate("unscrabbled_duel", lambda *_: 0, "random", games=4, seed=5).rows[3]
    env = seat("unscrabbled_duel", opponents="random", seat=1)
    env.reset(seed=6)
    while not env.step(0)[2]:
        pass
    assert env.view()["scores"][1] == row["score"]


def test_illegal_actions_are_counted():
    with pytest.warns(UserWarning, match="Illegal"):
        summary, _ = evaluation.evaluate("unscrabbled", lambda *_: "no", games=3, actions="text")
    assert (summary["illegal_actions"], summary["mean"]) == (21, 0)


def test_intervals_draw_whole_deals():
    values = np.random.default_rng(0).normal(size=400)
    repeated = values.repeat(3)[:-1]
    low, high = interval(lambda games: repeated[games].mean(), np.arange(400).repeat(3)[:-1])
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 20, rel=0.1)
    assert win_rate_interval(np.ones(20), np.arange(20)) == pytest.approx([0.025 ** (1 / 20), 1])


@pytest.mark.parametrize(
    ("keywords", "message"),
    [({"games": 0}, "games must be"), ({"seed": 2**32}, "seed must be"), ({"opponents": ["random"] * 2}, "lists 2")],
)
def test_bad_arguments(keywords, message):
    with pytest.raises(InputError, match=message):
        evaluation.evaluate("unscrabbled_duel", "greedy", **keywords)


@pytest.mark.parametrize(("deals", "chances"), [(30, [0, 0.96, 0.04]), (6, [0.1, 0.6, 0.3]), (100, [0.97, 0.03, 0])])
def test_a_win_rates_interval_covers_when_few_deals_differ(deals, chances, monkeypatch):
    monkeypatch.setattr("wordzoo.evaluation.intervals._GAFFKE_DRAWS", 2000)
    samples, truth = (
        np.random.default_rng(5000).choice([0, 0.5, 1], (200, deals), p=chances),
        chances[1] / 2 + chances[2],
    )
    low, high = np.transpose([win_rate_interval(wins, np.arange(deals)) for wins in samples])
    assert np.mean((low <= truth) & (truth <= high)) >= 0.95
