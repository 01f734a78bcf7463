"""Policies that are illegal, late or failing, and runs that are stopped and resumed."""

import asyncio
import errno
import itertools
import json
import os
import shutil
import threading
import time

import numpy as np
import pytest
from support import ROOT

from wordzoo import evaluation, policies
from wordzoo.envs import IllegalMoveError, InputError
from wordzoo.evaluation.playing import calls

DUEL = {"game": "unscrabbled_duel", "opponents": "random", "games": 12, "seed": 5000, "max_words": 4}


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(calls, "time", type("Clock", (), {"sleep": waited.append, "perf_counter": time.perf_counter}))
    return waited


def named(function):
    function.__name__ = "mine"
    return function


def failing(on_call, mode="menu"):
    numbers = itertools.count()

    def play(observation, mask):
        if on_call(next(numbers)):
            raise ConnectionError("429 rate limit")
        return mask.argmax()

    play.actions = mode
    return named(play)


def without_times(summary):
    return {key: value for key, value in summary.items() if key != "seconds_per_move"}


def lines(folder):
    return sorted((folder / "games.jsonl").read_text().splitlines())


@pytest.mark.parametrize("action", [63, 10**6, -1, None, "CAT", 1.5, [0, 0], True])
def test_any_illegal_answer_forfeits_and_is_counted(action):
    with pytest.warns(UserWarning, match="Illegal action by <lambda>"):
        summary, _ = evaluation.evaluate("unscrabbled", lambda *_: action, games=3, size=4, vocabulary=10, turns=2)
    assert (summary["illegal_actions"], summary["mean"], summary["unplayed"]) == (6, 0, 0)
    with pytest.raises(IllegalMoveError):
        evaluation.evaluate("unscrabbled", lambda *_: action, games=3, size=4, vocabulary=10, illegal="raise")


def test_an_error_is_retried_after_longer_and_longer_waits(waits):
    steady = evaluation.evaluate(policy=failing(lambda _: False), **DUEL)
    flaky = evaluation.evaluate(policy=failing(lambda call: 5 <= call < 8), **DUEL)
    assert flaky.rows == steady.rows and waits == [0.5, 1, 2]


def test_a_policy_that_always_fails_loses_nothing_and_is_not_waited_for_forever(waits):
    with pytest.warns(UserWarning, match="left a game unplayed: ConnectionError: 429"):
        summary, rows = evaluation.evaluate(policy=failing(lambda _: True), **DUEL)
    assert (rows, summary["games"], summary["unplayed"], summary["win_rate"]) == ([], 0, 12, None)
    assert summary["errors"][0]["games"] == 12 and len(waits) == 9


def test_one_bad_position_costs_a_batched_policy_only_that_game():
    class Fussy(policies.Policy):
        def act(self, seats):
            assert all(seats.view(row)["grid"][0][0] not in "AEIOU" for row in range(len(seats)))
            return np.zeros(len(seats), int)

    options = {"games": 96, "max_words": 1}
    with pytest.warns(UserWarning, match="AssertionError"):
        summary, rows = evaluation.evaluate("unscrabbled", Fussy(), **options)
    assert 20 < summary["unplayed"] < 60 and len(rows) == 96 - summary["unplayed"]
    everything = evaluation.evaluate("unscrabbled", lambda *_: 0, **options).rows
    assert all(row in everything for row in rows)


@pytest.mark.parametrize(("game", "mode"), [("unscrabbled_duel", "menu"), ("one_percent", "spell"), ("lucky", "spell")])
def test_resume_goes_on_with_unplayed_games_where_they_stopped(game, mode, tmp_path):
    match = {"game": game, "opponents": "random", "games": 6, "max_cycles": 4, "retries": 0}
    whole = evaluation.evaluate(policy=failing(lambda _: False, mode), out=tmp_path / "whole", **match)
    with pytest.warns(UserWarning, match="unplayed"):
        broken = evaluation.evaluate(policy=failing(lambda call: call % 7 == 6, mode), out=tmp_path / "a", **match)
    assert broken.summary["unplayed"] and all(row in whole.rows for row in broken.rows)
    mended = evaluation.evaluate(policy=failing(lambda _: False, mode), out=tmp_path / "a", resume=True, **match)
    assert mended.rows == whole.rows and without_times(mended.summary) == without_times(whole.summary)
    assert len(lines(tmp_path / "a")) == 6


def test_resume_asks_for_no_move_twice(tmp_path):
    asked = []
    with pytest.warns(UserWarning, match="unplayed"):
        evaluation.evaluate("unscrabbled", failing(lambda call: call >= 3), games=1, max_words=5, out=tmp_path)
    evaluation.evaluate("unscrabbled", failing(asked.append), games=1, max_words=5, out=tmp_path, resume=True)
    assert len(asked) == 2


def test_a_hung_move_forfeits_and_its_loop_is_ended(tmp_path):
    threads, numbers = [], itertools.count()

    def hangs_once(observation, mask):
        if next(numbers) == 1:
            threads.append(threading.current_thread())
            while True:
                time.sleep(0.01)
        return 0

    summary, (row,) = evaluation.evaluate("unscrabbled", hangs_once, games=1, max_words=2, time_limit=1.5, out=tmp_path)
    assert (summary["late_moves"], summary["illegal_actions"], row["late_moves"], row["moves"]) == (1, 0, 1, 3)
    assert next(evaluation.read_records(tmp_path / "games.jsonl")).moves[1] == (0, "forfeit")
    threads[0].join(30)
    assert not threads[0].is_alive()


def test_the_clock_runs_over_all_the_steps_of_a_move(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(calls.time, "perf_counter", lambda: 100.0 * next(ticks))
    spelling = {"policy": failing(lambda _: False, "spell"), "games": 1, "turns": 2, "max_words": 3}
    assert evaluation.evaluate("unscrabbled", time_limit=250, **spelling).summary["late_moves"] == 2
    assert evaluation.evaluate("unscrabbled", time_limit=1500, **spelling).summary["late_moves"] == 0


def test_workers_play_side_by_side_with_the_same_results(tmp_path):
    together = threading.Barrier(3, timeout=60)
    alone = evaluation.evaluate(policy=failing(lambda _: False), out=tmp_path / "1", **DUEL)
    meeting = failing(lambda call: call < 3 and together.wait() < 0)
    assert evaluation.evaluate(policy=meeting, out=tmp_path / "3", workers=3, retries=0, **DUEL).rows == alone.rows
    assert (tmp_path / "1" / "games.jsonl").read_bytes() == (tmp_path / "3" / "games.jsonl").read_bytes()


@pytest.mark.filterwarnings("ignore:.*set-aside")
@pytest.mark.parametrize("lost", [1, 40, 700])
def test_a_run_cut_off_by_a_crash_resumes_to_the_same_files(tmp_path, lost):
    whole = evaluation.evaluate(policy="greedy", out=tmp_path, **DUEL)
    records, log = (tmp_path / "games.jsonl").read_bytes(), tmp_path / "progress.jsonl"
    log.write_bytes(log.read_bytes()[:-lost])
    (tmp_path / "games.jsonl").write_bytes(records[:-30])
    assert evaluation.evaluate(policy="greedy", out=tmp_path, resume=True, **DUEL).rows == whole.rows
    assert (tmp_path / "games.jsonl").read_bytes() == records


@pytest.mark.filterwarnings("ignore:.*set-aside")
def test_a_full_disk_leaves_what_was_saved(tmp_path, monkeypatch):
    whole, syncs = evaluation.evaluate(policy="greedy", out=tmp_path / "whole", **DUEL), itertools.count()

    def fills_up(_):
        if next(syncs) >= 6:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(InputError, match="No space left"):
        patch.setattr(os, "fsync", fills_up)
        evaluation.evaluate(policy="greedy", out=tmp_path / "a", **DUEL)
    assert evaluation.evaluate(policy="greedy", out=tmp_path / "a", resume=True, **DUEL).rows == whole.rows
    assert lines(tmp_path / "a") == lines(tmp_path / "whole")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({}, "already exists and holds a run"),
        ({"resume": True, "seed": 1}, "had seed 5000, not 1"),
        ({"resume": True, "policy": "casual"}, "had name 'greedy', not 'casual'"),
        ({"resume": True, "max_words": 5}, "had max_words 4, not 5"),
        ({"resume": True, "time_limit": 5}, "had time_limit unset"),
        ({"resume": True, "workers": 0}, "workers cannot be 0"),
    ],
)
def test_a_run_is_resumed_only_as_it_was_started(tmp_path, changes, message):
    evaluation.evaluate(policy="greedy", out=tmp_path, **DUEL)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match=message):
        evaluation.evaluate(**{"policy": "greedy", "out": tmp_path, **DUEL, **changes})
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}


def test_a_changed_result_in_the_log_is_noticed(tmp_path):
    evaluation.evaluate(policy="greedy", out=tmp_path, **DUEL)
    log = tmp_path / "progress.jsonl"
    log.write_text(log.read_text().replace('"win":[1.0', '"win":[0.0'))
    with pytest.raises(InputError, match="line 2 is damaged"):
        evaluation.evaluate(policy="greedy", out=tmp_path, resume=True, **DUEL)


def test_a_log_of_format_1_still_resumes(tmp_path):
    shutil.copytree(ROOT / "tests" / "recorded" / "progress-format-1", tmp_path / "kept")
    match = {"game": "unscrabbled", "policy": failing(lambda _: False), "games": 3, "max_words": 2}
    assert "stopped" in json.loads((tmp_path / "kept" / "progress.jsonl").read_text().splitlines()[2])["part"]
    assert evaluation.evaluate(out=tmp_path / "kept", resume=True, **match).rows == evaluation.evaluate(**match).rows
    assert len(lines(tmp_path / "kept")) == 3


def test_resume_loses_no_game_that_another_run_added_to_its_records(tmp_path):
    saving = {"out": tmp_path / "a", "records": tmp_path / "shared.jsonl", **DUEL}
    with pytest.warns(UserWarning, match="unplayed"):
        evaluation.evaluate(policy=failing(lambda _: True), **saving)
    evaluation.evaluate("unscrabbled", "greedy", games=1, records=tmp_path / "shared.jsonl")
    theirs = (tmp_path / "shared.jsonl").read_text()
    with pytest.warns(UserWarning, match="set-aside"):
        evaluation.evaluate(policy=failing(lambda _: False), resume=True, **saving)
    assert (tmp_path / "shared.jsonl.set-aside").read_text() == theirs
    evaluation.evaluate(policy="greedy", overwrite=True, **saving)
    assert len((tmp_path / "shared.jsonl").read_text().splitlines()) == 12
    with pytest.raises(InputError, match="the run's own files"):
        evaluation.evaluate(policy="greedy", out=tmp_path / "b", records=tmp_path / "b" / "results.json", **DUEL)


def test_resume_tells_policy_objects_apart(tmp_path):
    few, many = (policies.load("greedy", "unscrabbled_duel", vocabulary=tier) for tier in (20, 50))
    evaluation.evaluate(policy=few, out=tmp_path, **DUEL)
    saved = json.loads((tmp_path / "results.json").read_text())
    assert (saved["opponents"], saved["options"]) == (["random"], {"players": 2, "max_words": 4})
    with pytest.raises(InputError, match="'vocabulary': 20"):
        evaluation.evaluate(policy=many, out=tmp_path, resume=True, **DUEL)


def test_a_cancelled_call_is_an_error_like_any_other():
    def cancelled(observation, mask):
        raise asyncio.CancelledError

    with pytest.warns(UserWarning, match="CancelledError"):
        assert evaluation.evaluate(policy=cancelled, workers=2, **DUEL).summary["unplayed"] == 12


def test_a_policy_can_import_its_neighbour_as_it_plays(wordzoo, tmp_path):
    (tmp_path / "neighbour.py").write_text("SLOT = 0")
    (tmp_path / "this.py").write_text("def play(*_):\n    import neighbour\n    return neighbour.SLOT")
    assert json.loads(wordzoo("evaluate", "lucky", "--policy", "this:play", "--games", 2, "--json")[1])["games"] == 2
