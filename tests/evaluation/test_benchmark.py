import csv
import hashlib
import html.parser
import json

import pytest
from support import GAMES, ROOT

from wordzoo import evaluation
from wordzoo.envs import InputError
from wordzoo.evaluation.benchmarking.report import leaderboard
from wordzoo.evaluation.benchmarking.suite import load_suite

NAME = '=<script>alert("$x^$")</script>|'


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


def test_the_suite_is_frozen_and_covers_every_game():
    suite = load_suite(1)
    assert [task.game for task in suite.tasks] == GAMES
    assert hashlib.sha256(suite.model_dump_json().encode()).hexdigest()[:16] == "e182aac3cea27303"


@pytest.mark.slow
def test_a_quick_run_repeats_the_shipped_results_and_writes_its_report(wordzoo, tmp_path):
    """It also pins how the reference opponents play: if that changes, it takes a new suite."""
    code, out, _ = wordzoo("benchmark", "--policy", "greedy", "--name", NAME, "--quick", "--out", "report", "--json")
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
    rows = load_suite(1).shipped_results(quick=False)
    assert {row["games"] for row in rows if row["game"] == "lucky"} == {1000}
    text = leaderboard({"suite": 1, "quick": False, "results": rows, "shipped": []})
    assert (ROOT / "docs" / "leaderboard.md").read_text() == text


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
        ({"suite": 2}, "Unknown suite 2"),
        ({"players": 3}, "unknown setting 'players'"),
    ],
)
def test_bad_arguments(keywords, message):
    with pytest.raises(InputError, match=message):
        evaluation.benchmark(**{"policy": "greedy", **keywords})
