"""Illegal replies by kind, the second try, and budgets, for any text agent."""

import json
import sys
import threading

import pytest
from support import GAMES, at

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import indices
from wordzoo.envs.seats import Seats
from wordzoo.policies.text.refusals import illegal_kind
from wordzoo.policies.text.usage import Reply

pytestmark = pytest.mark.filterwarnings("ignore:Illegal action", "ignore:.* left a game unplayed")

GRID = {"grid": ["CATS", "XXXE", "XXXX", "XXXX"]}
BOARD = {"board": ["." * 15] * 15, "rack": "CATSEQZ"}
HAND = {"hand": "CARTEEXQZ", "pile": "B", "drawn": True, "words": [["RAT"], []]}
KINDS = ("unreadable", "no_word", "not_playable")


class Learner:
    """It says nothing useful until it is told why, and then plays the last move listed."""

    def __init__(self):
        self.prompts, self._lock = [], threading.Lock()

    def __call__(self, prompt):
        with self._lock:
            self.prompts.append(prompt)
        listed, told, _ = prompt.partition("\n\nSECOND TRY")
        return f"MOVE: {listed.splitlines()[-1]}" if told else "Hm, let me see."


def read(game, view, reply):
    agent = policies.TextAgent(lambda _: "")
    seats = Seats(GameBatch.from_view(game, view), indices(0), indices(0), agent)
    return illegal_kind(seats, 0, agent.action(seats, 0, reply)), agent.second_prompt(seats, 0, "", reply)


@pytest.mark.parametrize(
    ("game", "view", "reply", "kind", "told"),
    [
        ("unscrabbled", GRID, "MOVE: CATS", None, ""),
        ("unscrabbled", GRID, "I see no word here.", "unreadable", "No move could be read"),
        ("unscrabbled", GRID, "MOVE: CXT a1 b2 c1", "no_word", "CXT is not in the word list"),
        ("unscrabbled", GRID, "MOVE: QQQ a1 b1 c1", "no_word", "QQQ is not in the word list"),
        ("unscrabbled", GRID, "MOVE: qqq", "no_word", "QQQ is not in the word list"),
        ("unscrabbled", GRID, "MOVE: DOG", "not_playable", "DOG, which is not legal here.\n"),
        ("unscrabbled", GRID, "MOVE: ACT b1 a1 c1", "not_playable", "c1 is not next to a1"),
        *(
            case
            for game in ("one_percent", "dream_original", "classic")
            for case in [
                (game, BOARD, "MOVE: CATS", "unreadable", "No move could be read"),
                (game, BOARD, "MOVE: 8H CQZ", "no_word", "CQZ is not in the word list"),
                (game, BOARD, "MOVE: 1A CATS", "not_playable", "must cover the centre"),
            ]
        ),
        ("classic", BOARD, "MOVE: exchange VW", "not_playable", "has no V"),
        ("lucky", HAND, "", "unreadable", "No move could be read"),
        ("lucky", HAND, "MOVE: extend RAT RATX", "no_word", "RATX is not in the word list"),
        ("lucky", HAND, "MOVE: lay (QU)OTIENT", "not_playable", "short of"),
        ("lucky", HAND, "MOVE: discard B", "not_playable", "has no B"),
        ("lucky", HAND, "MOVE: draw", "not_playable", "already drawn"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_illegal_reply_has_a_kind_and_a_reason(game, view, reply, kind, told):
    found, prompt = read(game, view, Reply(reply))
    assert found == kind and told in prompt


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("MOVE: CAT", "unreadable"),
        ("I might play CAT a1 b1 c1.\nBut then", "unreadable"),
        ("<think>MOVE: CAT\nor", "unreadable"),
        ("MOVE: CATS\nIt is the best, since", None),
    ],
)
def test_a_reply_that_was_cut_off_counts_only_with_a_whole_move_line(reply, kind):
    found, prompt = read("unscrabbled", GRID, Reply(reply, cut_off=True))
    assert found == kind and ("was cut off" in prompt) == bool(kind)


@pytest.mark.parametrize("game", GAMES)
def test_a_second_try_follows_an_illegal_reply_in_every_game(game, tmp_path):
    agent = policies.TextAgent(learner := Learner(), list_moves=3, second_try=True)
    summary, (row,) = evaluation.evaluate(game, agent, games=1, max_cycles=2, out=tmp_path)
    assert (summary["second_try"], summary["illegal_actions"]) == (True, 0)
    assert summary["calls"] == len(learner.prompts) == 2 * row["moves"]
    assert summary["second_tries"] == summary["illegal_unreadable"] == row["moves"] and summary["input_tokens"] is None
    first, second = next(evaluation.read_records(tmp_path / "games.jsonl")).exchanges[:2]
    assert (first.move, first.illegal, second.illegal) == (second.move, "unreadable", None)
    assert second.prompt.startswith(first.prompt.partition("Think if")[0]) and second.prompt.endswith("<your move>")


def test_there_is_no_third_try_and_by_default_no_second():
    for second_try in (False, True):
        agent = policies.TextAgent(lambda _: "MOVE: QQQ", second_try=second_try)
        summary, _ = evaluation.evaluate("unscrabbled", agent, games=1, turns=3)
        counts = [summary[f"illegal_{kind}"] for kind in KINDS]
        assert counts == [0, 3 + 3 * second_try, 0] and summary["illegal_actions"] == 3


def test_a_second_try_works_outside_a_run():
    bot = policies.load(policies.TextAgent(Learner(), True, second_try=True), "unscrabbled")
    assert bot.move(GRID) in at("unscrabbled", GRID, size=4).legal_moves("player_0")


@pytest.mark.parametrize(("game", "workers"), [("lucky", 1), ("lucky", 3), ("dream_original", 1)])
def test_a_run_stops_at_its_budget_and_pays_for_no_reply_twice(game, workers, tmp_path):
    def run(learner, out, **keywords):
        agent = policies.TextAgent(learner, 3, second_try=True)
        players = {"agent": agent, "random": "random"}  # In DreamOriginal, the agent then holds two seats.
        return evaluation.tournament(game, players, 4, max_cycles=2, workers=workers, out=tmp_path / out, **keywords)

    whole, parted = Learner(), Learner()
    expected = run(whole, "whole")
    for budget in (5, 5, 8):
        results = run(parted, "parted", call_budget=budget, resume=bool(parted.prompts))
        assert results["usage"]["agent"]["calls"] == len(parted.prompts) == budget
        (error,) = results["errors"]
        assert f"call budget of {budget} is spent" in error["error"] and error["games"] == results["unplayed"]
    results = run(parted, "parted", call_budget=len(whole.prompts), resume=True)
    assert sorted(parted.prompts) == sorted(whole.prompts)
    assert (results["unplayed"], results["usage"], results["ratings"]) == (0, expected["usage"], expected["ratings"])


@pytest.mark.parametrize(
    ("policy", "keywords", "error"),
    [
        ("greedy", {"call_budget": 5}, "this run has none"),
        (policies.TextAgent(str), {"call_budget": 0}, "call_budget cannot be 0"),
        (policies.TextAgent(str), {"token_budget": 5}, "tokens are not known"),
        (policies.TextAgent(str), {"call_budget": 5, "ray": "local"}, "cannot share a budget|needs the extra"),
    ],
)
def test_a_budget_that_cannot_be_kept_is_refused(policy, keywords, error):
    with pytest.raises(InputError, match=error):
        evaluation.evaluate("lucky", policy, **keywords)


@pytest.fixture
def learner(monkeypatch):
    monkeypatch.setitem(sys.modules, "model", type(sys)("model"))
    sys.modules["model"].reply = Learner()
    return sys.modules["model"].reply


def test_a_benchmark_says_what_it_expects_and_that_it_was_cut_short(wordzoo, learner, tmp_path):
    name = "text:model:reply@list_moves=3@second_try"
    command = "benchmark", "--suite", 2, "--policy", name, "--game", "one_percent", "--games", 2
    (expected,) = json.loads(wordzoo(*command, "--estimate", "--json")[1])["expected_calls"]
    assert not learner.prompts and expected["games"] == 2 and expected["high"] == 2 * expected["low"]
    code, output, errors = wordzoo(*command, "--out", "report")
    assert code == 0 and f"Expect about {expected['low']} to {expected['high']} calls" in errors
    assert len(learner.prompts) == expected["high"]
    results = json.loads((tmp_path / "report" / "results.json").read_text())
    assert (results["most_games"], results["results"][0]["games"], "gaps" in results) == (2, 2, False)
    for report in (output, *((tmp_path / "report" / file).read_text() for file in ("index.html", "leaderboard.md"))):
        assert "not the full suite" in report and "second try" in report and f"Calls: {expected['high']}." in report
    assert "illegal_no_word" in (tmp_path / "report" / "results.csv").read_text()


def test_games_that_cuts_nothing_leaves_the_suite_whole():
    results = evaluation.benchmark("greedy", "one_percent", quick=True, games=1000)
    assert (results["most_games"], results["results"][0]["games"]) == (None, 12) and "usage" not in results


def test_a_benchmark_at_its_budget_reports_and_still_plays_its_other_policies(wordzoo, learner, tmp_path):
    games = "--game", "one_percent", "--game", "unscrabbled", "--games", 2, "--call-budget", 3
    code, _, errors = wordzoo("benchmark", "--policy", "text:model:reply", "--policy", "greedy", *games, "--out", "r")
    assert (code, len(learner.prompts)) == (0, 3) and "Resume with a larger one" in errors
    rows = json.loads((tmp_path / "r" / "results.json").read_text())["results"]
    assert [row["unplayed"] for row in rows] == [2, 2, 0, 0]
