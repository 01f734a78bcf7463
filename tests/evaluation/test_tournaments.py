import collections
import csv
import gc
import json
import tracemalloc

import numpy as np
import pytest
from scipy.special import expit

from wordzoo import evaluation, policies
from wordzoo.envs import InputError
from wordzoo.evaluation import intervals, ratings

ELO = 400 / np.log(10)
STRENGTHS = np.array([-250, -50, 50, 250])


class Known(policies.Policy):
    """Its word's rank rises with its strength plus Gumbel noise, so it wins exactly as Bradley and Terry say."""

    actions = "record"

    def __init__(self, elo, seed):
        self.strength, self.seed = elo / ELO, seed

    def act(self, seats):
        lucks = expit((self.strength - np.log(-np.log(seats.uniform()))) / 2)
        chosen = []
        for row, luck in enumerate(lucks):
            moves = seats.legal_moves(row).records
            distinct = moves[np.unique(moves["score"], return_index=True)[1]]
            chosen.append(distinct[int(luck * len(distinct))])
        return np.array(chosen)


def simulated_wins(rng, deals, strengths):
    """Each pair plays a deal twice, and half the time the second game only repeats the first."""
    chances = expit((strengths[:, None] - strengths) / ELO)
    first, second, repeats = (rng.random((deals, *chances.shape)) < chance for chance in (chances, chances, 0.5))
    upper = np.triu(first + 1.0 * np.where(repeats, first, second), 1)
    return upper + np.triu(2 - upper, 1).mT


def test_ratings_recover_players_of_known_strength():
    players = {f"{elo}": Known(elo, seed) for seed, elo in enumerate(STRENGTHS)}
    results = evaluation.tournament("unscrabbled", players, games=1500, seed=5000, max_words=1)
    found, bounds = (np.array(list(results[key].values())) - 1500 for key in ("ratings", "rating_intervals"))
    assert found == pytest.approx(STRENGTHS, abs=20)
    assert (np.diff(bounds) < 50).all() and ((bounds[:, 0] < STRENGTHS) & (bounds[:, 1] > STRENGTHS)).sum() >= 3


@pytest.mark.slow
@pytest.mark.parametrize(("deals", "strengths"), [(60, STRENGTHS), (15, np.array([-150, 150]))])
def test_intervals_cover_as_often_as_they_claim(deals, strengths, monkeypatch):
    monkeypatch.setattr(ratings, "_RESAMPLES", 400)
    rng = np.random.default_rng(5000)
    bounds = np.array([ratings.rate(simulated_wins(rng, deals, strengths)).rating_intervals for _ in range(300)]) - 1500
    assert 0.92 <= np.mean((bounds[..., 0] <= strengths) & (strengths <= bounds[..., 1])) <= 0.98


def test_two_policies_are_rated_by_their_odds():
    wins = np.zeros((100, 2, 2))
    wins[:75, 0, 1] = wins[75:, 1, 0] = 1
    assert -np.diff(ratings.rate(wins).ratings)[0] == pytest.approx(400 * np.log10(75.5 / 25.5))


def test_a_clean_sweep_gets_a_finite_rating_and_an_open_interval():
    results = evaluation.tournament("unscrabbled_duel", ["random", "greedy"], games=20, max_words=6)
    low, high = results["rating_intervals"]["greedy"]
    assert results["cross_table"] == {"greedy": {"random": 1}, "random": {"greedy": 0}}
    assert 1500 < low < results["ratings"]["greedy"] < high < 3000 and high - low > 200


@pytest.mark.parametrize(
    ("game", "count", "players", "tables"),
    [
        ("lucky", 3, 2, 3),
        ("lucky", 4, 3, 4),
        ("unscrabbled_duel", 2, 3, 2),
        ("one_percent", 3, 4, 3),
        ("one_percent", 2, 4, 1),
    ],
)
def test_every_policy_gets_every_deal_and_every_seat_as_often(game, count, players, tables, tmp_path):
    results = evaluation.tournament(game, ["random"] * count, 12, 70, players=players, max_cycles=1, out=tmp_path)
    records = list(evaluation.read_records(tmp_path / "games.jsonl"))
    assert len(records) == results["games"] == 12 * tables and min(record.seed for record in records) == 70
    seats = collections.Counter((name, seat) for record in records for seat, name in enumerate(record.players))
    deals = collections.Counter((name, record.seed) for record in records for name in record.players)
    assert len(seats) == count * players and len(set(seats.values())) == 1
    assert len(deals) == count * results["deals"] and len(set(deals.values())) == 1


@pytest.mark.parametrize(
    ("game", "measure"), [("dream_original", "mean"), ("unscrabbled", "median"), ("lucky", "rating")]
)
def test_the_right_measure_leads(wordzoo, game, measure):
    arguments = "tournament", game, "--policies", "random, greedy", "--games", 8, "--set", "max_cycles=4"
    results = json.loads(wordzoo(*arguments, "--json")[1])
    assert results["measure"] == measure and [row["policy"] for row in results["standings"]] == ["greedy", "random"]
    code, out, _ = wordzoo(*arguments, "--resume")
    assert code == 0 and f"{results['ratings']['greedy']:.0f}" in out and "all moves" in out


def test_a_failing_policy_is_unrated_and_the_others_are_rated():
    with pytest.warns(UserWarning, match="ZeroDivisionError"):
        entrants = {"broken": lambda *_: 1 / 0, "a": "greedy", "b": "random"}
        results = evaluation.tournament("unscrabbled_duel", entrants, 4, max_words=2)
    assert (results["games"], results["unplayed"], results["ratings"]["broken"]) == (4, 8, None)
    assert [row["policy"] for row in results["standings"]] == ["a", "b", "broken"]


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    names = ["=1+1", " @SUM(A1)", "-2", "1/2", 'a,"b"\n$x^$']
    evaluation.tournament("unscrabbled", dict.fromkeys(names, "random"), 2, max_words=1, out=tmp_path)
    with (tmp_path / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {row["policy"] for row in csv.DictReader(file)} == {*(f"'{name}" for name in names[:4]), names[4]}


def test_a_comma_in_a_folders_name_does_not_split_it(tmp_path, monkeypatch):
    from wordzoo.app.runs import split_policies

    monkeypatch.chdir(tmp_path)
    (tmp_path / "lr=1,seed=2").mkdir()
    assert split_policies("greedy,lr=1,seed=2, random") == ["greedy", "lr=1,seed=2", "random"]


def memory_by_phase(games, records):
    """In bytes: the peak in play, what is held after the last game, and the peak in summing up."""
    in_play = []

    def progress(done, total):
        if done == total:
            gc.collect()
            in_play.extend(reversed(tracemalloc.get_traced_memory()))
            tracemalloc.reset_peak()

    tracemalloc.start()
    try:
        evaluation.tournament("lucky", ["random", "greedy"], games, progress=progress, max_cycles=1, records=records)
        return [*in_play, tracemalloc.get_traced_memory()[1]]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
def test_memory_grows_by_only_a_few_numbers_a_game(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDZOO_THREADS", "1")  # threads' scratch arrays overlap by chance
    monkeypatch.setattr(ratings, "_RESAMPLES", 5)
    monkeypatch.setattr(intervals, "_RESAMPLES", 5)
    evaluation.tournament("lucky", ["random", "greedy"], 2, max_cycles=1, records=tmp_path / "warm-up")

    games = 6000
    # Python now and then regrows a table of its own, which adds to one run and not to both.
    playing, held, summing = np.min([memory_by_phase(games, tmp_path / run) for run in "ab"], axis=0)
    assert playing < 3_000_000  # one part's games, however many parts there are
    assert held < 100 * games
    assert summing < 300 * games


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"policies": "greedy"}, "Name 2 to 32 policies"),
        ({"games": 0}, "games must be"),
        ({"games": 10**7, "policies": ["random"] * 3}, "3 tables would play"),
        ({"players": 65}, "at most 64 seats"),
        ({"resume": True}, "name its folder"),
    ],
)
def test_bad_arguments(keywords, message):
    with pytest.raises(InputError, match=message):
        evaluation.tournament(**{"game": "one_percent", "policies": ["random", "greedy"], "players": 2, **keywords})
