import csv
import hashlib
import html.parser
import json
import runpy

import numpy as np
import pytest
from support import ROOT

from wordzoo import evaluation, policies
from wordzoo.envs import InputError
from wordzoo.evaluation.benchmarking.gaps import gaps, paired_gap
from wordzoo.evaluation.benchmarking.report import leaderboard
from wordzoo.evaluation.benchmarking.suite import load_suite, read_rows, rows_as_json
from wordzoo.evaluation.evaluations import statistics_of
from wordzoo.evaluation.intervals import interval

NAME = '=<script>alert("$x^$")</script>|'
FIRST_GAMES = ["unscrabbled", "unscrabbled_duel", "dream_original", "one_percent", "lucky", "lucky_long"]
GAMES = [*FIRST_GAMES, "classic"]


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.sources, self.texts = set(), [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, text):
        self.texts.append(text)


@pytest.mark.parametrize(
    ("version", "games", "digest"), [(1, FIRST_GAMES, "e182aac3cea27303"), (2, GAMES, "0073faa1adc6c266")]
)
def test_a_suite_is_frozen(version, games, digest):
    suite = load_suite(version)
    assert [task.game for task in suite.tasks] == games
    assert hashlib.sha256(suite.model_dump_json().encode()).hexdigest()[:16] == digest


def test_a_call_that_names_no_suite_plays_suite_1():
    results = evaluation.benchmark({"mine": "greedy"}, "one_percent")
    (row,), (shipped,) = results["results"], [row for row in results["shipped"] if row["policy"] == "greedy"]
    assert (results["suite"], results["deals"], row["seed"]) == (1, "public", 3_000_000_000) and "gaps" not in results
    assert row["mean"] == pytest.approx(shipped["mean"])


@pytest.mark.slow
def test_a_quick_run_repeats_the_shipped_results_and_writes_its_report(wordzoo, tmp_path):
    """It also pins how the reference opponents play: if that changes, it takes a new suite."""
    flags = "--suite", 2, "--quick", "--out", "report", "--json"
    code, out, _ = wordzoo("benchmark", "--policy", "greedy", "--name", NAME, *flags)
    results, folder = json.loads(out), tmp_path / "report"
    assert code == 0 and results == json.loads((folder / "results.json").read_text())
    shipped = [row for row in results["shipped"] if row["policy"] == "greedy"]
    for key in ("game", "value", "mean"):
        assert [row[key] for row in results["results"]] == pytest.approx([row[key] for row in shipped])
    page = Page((folder / "index.html").read_text(encoding="utf-8"))
    assert "script" not in page.tags and page.texts.count(NAME) == page.texts.count("search") == len(GAMES)
    assert [source[:22] for source in page.sources] == ["data:image/png;base64,"] * len(GAMES)
    with (folder / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        own = [(row["policy"], row["actions"]) for row in csv.DictReader(file) if row["shipped"] == "False"]
    assert own == [(f"'{NAME}", "record")] * len(GAMES)
    assert "<script>" not in (folder / "leaderboard.md").read_text()
    assert sum(1 for _ in evaluation.read_records(folder / "games.jsonl")) == sum(row["games"] for row in shipped)


def test_the_leaderboard_in_the_docs_is_the_shipped_results():
    suite = load_suite(2)
    results = {"suite": 2, "quick": False, "results": suite.shipped_results(quick=False), "shipped": []}
    text = leaderboard(results | {"gaps": gaps(results, suite.shipped_games())})
    assert (ROOT / "docs" / "leaderboard.md").read_text() == text


@pytest.mark.parametrize("game", GAMES)
def test_the_shipped_rows_are_of_the_suites_tasks_and_follow_from_their_games(game):
    suite = load_suite(2)
    (task,) = suite.select([game])
    for quick, count in ((True, task.quick_games), (False, task.games)):
        rows = {row["policy"]: row for row in suite.shipped_results(quick) if row["game"] == game}
        assert {"random", "greedy", "club", "trained", "search"} <= rows.keys()
        for row in rows.values():
            played = [row[key] for key in ("games", "seed", "opponents", "measure")]
            assert played == [count, suite.seed, task.opponents, task.measure]
    games = {each["policy"]: each["columns"] for each in suite.shipped_games() if each["game"] == game}
    for policy, row in rows.items():
        measure = statistics_of({name: np.array(values) for name, values in games[policy].items()})[task.measure]
        assert measure(np.arange(task.games)) == pytest.approx(row["value"])


def gap_of(first, second, games_per_deal=1):
    sides = ({"games_per_deal": games_per_deal, "columns": {"score": list(each)}} for each in (first, second))
    return paired_gap("mean", *sides)


def test_a_gap_parts_rows_whose_own_intervals_overlap():
    random, games = np.random.default_rng(0), np.arange(100)
    luck, noise = random.normal(0, 100, 100), random.normal(0, 5, 100)
    noise -= noise.mean()
    low, high = interval(lambda drawn: luck[drawn].mean(), games)
    assert high - low > 30
    gap = gap_of(luck + noise + 3, luck)
    assert gap["verdict"] == "parted" and gap["interval"] == pytest.approx([2, 4], abs=0.2)
    assert gap_of(luck + noise + 0.5, luck)["verdict"] == "not parted"
    assert gap_of(luck, luck) == {"value": 0, "interval": None, "verdict": "same results"}


def test_a_gap_counts_deals_and_not_games():
    lead = np.repeat([1.0, 0.0], [20, 80])
    assert gap_of(lead, np.zeros(100))["verdict"] == "parted"
    assert gap_of(lead, np.zeros(100), games_per_deal=2) == {"value": 0.2, "interval": None, "verdict": "not parted"}


def test_a_full_run_is_compared_with_the_shipped_rows_deal_by_deal(wordzoo, tmp_path):
    flags = "--game", "one_percent", "--suite", 2, "--out", tmp_path
    code, out, _ = wordzoo("benchmark", "--policy", "random", "--name", "mine", *flags)
    assert code == 0 and "mine random 0.0% same results" in " ".join(out.split())
    results = json.loads((tmp_path / "results.json").read_text())
    *_, above, twin = results["gaps"]
    assert (twin["policy"], twin["next"], twin["verdict"]) == ("mine", "random", "same results")
    values = {row["policy"]: row["value"] for row in results["results"] + results["shipped"]}
    assert (above["next"], above["verdict"]) == ("mine", "parted")
    assert above["interval"][0] < above["value"] == pytest.approx(values[above["policy"]] - values["mine"])
    assert "same results" in Page((tmp_path / "index.html").read_text(encoding="utf-8")).texts
    with (tmp_path / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = [row for row in csv.DictReader(file) if row["policy"] == above["policy"]]
    assert [float(row["gap_low"]), float(row["gap_high"])] == above["interval"]


def test_publishing_one_game_keeps_the_others(tmp_path):
    publish = runpy.run_path(str(ROOT / "scripts" / "publish_leaderboard.py"))["publish"]
    suite, folder = load_suite(2), tmp_path / "configs" / "benchmark"
    folder.mkdir(parents=True)
    (tmp_path / "docs").mkdir()
    kept = {}
    for name in (suite.results_file(quick=True), suite.results_file(quick=False), suite.per_game_file()):
        rows = [row for row in read_rows(ROOT / "configs" / "benchmark" / name) if row["policy"] == "greedy"]
        (folder / name).write_text(rows_as_json(1, rows))
        kept[name] = [row for row in rows if row["game"] != "one_percent"]
    for size in ("quick", "full"):
        evaluation.benchmark({"new": "random"}, "one_percent", suite=2, quick=size == "quick", out=tmp_path / size)
    publish(suite, "one_percent", tmp_path / "quick", tmp_path / "full", tmp_path)
    for name, others in kept.items():
        rows = read_rows(folder / name)
        assert rows.pop(GAMES.index("one_percent"))["policy"] == "new" and rows == others
    text = (tmp_path / "docs" / "leaderboard.md").read_text()
    assert text.count("| new |") == 1 and "## `lucky`" in text


class OnlyClassic(policies.Policy):
    actions = "record"

    def check(self, batch):
        if batch.game.name != "classic":
            raise InputError("It plays only classic.")

    def act(self, seats):
        return seats.best_moves()


def test_a_policy_skips_the_games_that_it_cannot_play():
    results = evaluation.benchmark("patient", ["unscrabbled", "lucky"], quick=True)
    assert [(row["game"], row["value"]) for row in results["results"]] == [("lucky", 0.5)]
    assert [row["game"] for row in results["skipped"]] == ["unscrabbled"]
    assert "patient" not in {row["policy"] for row in results["shipped"]}


def test_a_report_shows_unplayed_games(tmp_path):
    with pytest.warns(UserWarning, match="unplayed"):
        evaluation.benchmark(lambda *_: {}["<b>"], "one_percent", quick=True, out=tmp_path)
    page = Page((tmp_path / "index.html").read_text(encoding="utf-8"))
    assert "12 unplayed in one_percent" in "".join(page.texts) and "KeyError: '<b>'" in "".join(page.texts)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"policy": "patient", "game": "unscrabbled"}, "plays only lucky"),
        ({"policy": "gredy"}, "Did you mean 'greedy'"),
        ({"suite": 3}, "Unknown suite 3"),
        ({"game": ["lucky", "classic"]}, "Suite 1 does not have classic. Suite 2 has it"),
        ({"policy": OnlyClassic()}, "Suite 1 does not have classic. Suite 2 has it"),
        ({"policy": OnlyClassic(), "game": "lucky"}, "plays only classic"),
        ({"secret": "0" * 32}, "must be True or False"),
        ({"secret": True, "secret_seed": "0" * 32}, "not both"),
        ({"secret_seed": 7}, "32 hexadecimal digits"),
        ({"secret_seed": "0" * 31}, "32 hexadecimal digits"),
        ({"players": 3}, "unknown setting 'players'"),
    ],
)
def test_bad_arguments(keywords, message):
    with pytest.raises(InputError, match=message):
        evaluation.benchmark(**{"policy": "greedy", **keywords})
