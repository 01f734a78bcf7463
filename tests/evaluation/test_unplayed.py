"""A result with unplayed games is not ranked, and shows the range that they leave open."""

import csv
import json
import sys

import numpy as np
import pytest

from wordzoo import evaluation, policies
from wordzoo.evaluation.formatting import format_range
from wordzoo.evaluation.ranges import open_range

pytestmark = pytest.mark.filterwarnings("ignore:.* left a game unplayed")
SHORT = {"games": 24, "max_words": 3, "retries": 0}


class SoreLoser(policies.Policy):
    """It plays as greedy does, but raises an error at its last word if it is far behind."""

    actions = "record"

    def act(self, seats):
        for view in map(seats.view, range(len(seats))):
            own = view["scores"][view["seat"]]
            if view["words"][view["seat"]] == seats.options.max_words - 1 and own < max(view["scores"]):
                raise IndexError("lost")
        return seats.best_moves()


@pytest.fixture
def sore(monkeypatch):
    monkeypatch.setitem(sys.modules, "sore", sys.modules[__name__])
    return "sore:SoreLoser"


@pytest.mark.parametrize(
    ("measure", "unplayed", "ends", "text"),
    [
        ("win_rate", 2, [0.3, 0.7], "30.0% to 70.0%"),
        ("median", 1, [15, 25], "15.0 to 25.0"),
        ("median", 2, [10, 30], "10.0 to 30.0"),
        ("median", 3, [None, None], "any"),
        ("mean", 1, [None, None], "any"),
        ("share_of_top", 1, [0, 1], "0.0% to 100.0%"),
    ],
)
def test_the_range_of_each_measure(measure, unplayed, ends, text):
    assert open_range(measure, np.array([30.0, 10, 20]), np.array([1, 0, 0.5]), unplayed) == ends
    assert format_range(measure, ends) == text


def test_the_ranges_hold_the_figures_that_the_whole_run_would_give():
    whole = evaluation.evaluate("unscrabbled_duel", "greedy", **SHORT).summary
    broken, rows = evaluation.evaluate("unscrabbled_duel", SoreLoser(), **SHORT)
    wins = sum(row["win"] for row in rows)
    assert whole["ranges"] is None and broken["win_rate"] > whole["win_rate"]
    assert broken["ranges"]["win_rate"] == [wins / 24, (wins + broken["unplayed"]) / 24]
    assert broken["ranges"]["win_rate"][0] <= whole["win_rate"] <= broken["ranges"]["win_rate"][1]


def test_the_benchmark_puts_such_a_result_last(tmp_path):
    (row,) = evaluation.benchmark(SoreLoser(), "unscrabbled_duel", quick=True, out=tmp_path, retries=0)["results"]
    assert row["unplayed"] and row["range"] == row["ranges"]["win_rate"]
    last = (tmp_path / "leaderboard.md").read_text().splitlines()[-1]
    assert last.startswith(f"| SoreLoser | all moves | {format_range('win_rate', row['range'])} | not ranked | any |")
    with (tmp_path / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        *ranked, own = csv.DictReader(file)
    assert [float(own["range_low"]), float(own["range_high"])] == row["range"] and not ranked[0]["range_low"]


def test_a_tournament_puts_the_failing_policy_last_and_bounds_the_ratings():
    whole = evaluation.tournament("unscrabbled_duel", {"a": "greedy", "b": "greedy"}, **SHORT)
    broken = evaluation.tournament("unscrabbled_duel", {"a": SoreLoser(), "b": "greedy"}, **SHORT)
    assert broken["ratings"]["a"] > broken["ratings"]["b"]
    assert [row["policy"] for row in broken["standings"]] == ["b", "a"]
    for row in broken["standings"]:
        assert row["range"][0] <= whole["ratings"][row["policy"]] + 1e-6 < row["range"][1] + 2e-6
    assert broken["standings"][1]["range"][1] > broken["ratings"]["a"]
    assert [row["range"] for row in whole["standings"]] == [None, None]


def test_in_solitaire_the_policies_that_finished_are_still_ranked():
    def fussy(observation, mask):
        assert observation["grid"][0, 0].argmax() < 18
        return 0

    first, last = evaluation.tournament("unscrabbled", [fussy, "random"], games=12, max_words=1, retries=0)["standings"]
    assert (first["policy"], first["range"]) == ("random", None) and last["median"] > first["median"]
    assert last["range"][0] <= last["median"] <= last["range"][1]


def test_a_tournament_with_no_game_played_still_has_ranges(tmp_path):
    results = evaluation.tournament("lucky", [lambda *_: 1 / 0, "greedy"], games=2, retries=0, out=tmp_path)
    assert all(row["range"][0] < 1500 < row["range"][1] for row in results["standings"])


def test_the_commands_show_the_range_and_name_no_winner(wordzoo, sore):
    flags = "--games", 24, "--set", "max_words=3", "--retries", 0
    results = json.loads(wordzoo("compare", "unscrabbled_duel", sore, "greedy", *flags, "--json")[1])
    own, other = results["summaries"].values()
    assert results["ranges"]["win_rate"] == [end - other["win_rate"] for end in own["ranges"]["win_rate"]]
    printed = wordzoo("compare", "unscrabbled_duel", sore, "greedy", *flags)[1]
    assert format_range("win_rate", own["ranges"]["win_rate"]) in printed and printed.count("not ranked") == 4
    printed = wordzoo("tournament", "unscrabbled_duel", "--policies", f"{sore},greedy", *flags)[1]
    assert printed.count("not ranked") == 2


@pytest.mark.parametrize(
    ("platform", "folder", "written"),
    [
        ("linux", "my runs", "'my runs'"),
        ("win32", "my runs", '"my runs"'),
        ("win32", "runs\\first", "runs\\first"),
        ("win32", "R&D", '"R&D"'),
    ],
)
def test_the_hint_to_resume_suits_the_shell(platform, folder, written, monkeypatch, capsys):
    from wordzoo.app.runs import report_unplayed

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        report_unplayed(1, [], folder)
    assert f"--out {written} --resume" in capsys.readouterr().err
