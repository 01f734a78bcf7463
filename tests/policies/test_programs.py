"""Outside programs as policies: what they are sent, how they fail, and that none of their processes is left."""

import copy
import gc
import json
import pickle
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import ROOT, seat

from wordzoo import evaluation, policies
from wordzoo.app.runs import split_policies
from wordzoo.envs import InputError
from wordzoo.policies import process, program

HAND = {"hand": "CARTEEXQZ", "pile": "B", "drawn": True}
SHORT = {"games": 1, "max_cycles": 4}
ENGINE = """
import json, os, subprocess, sys, time
log = open("requests.jsonl", "a", buffering=1)
def once(name):
    return not os.path.exists(name) and not open(name, "w").close()
{start}
for count, line in enumerate(sys.stdin):
    request = json.loads(line)
    print(json.dumps({{**request, "pid": os.getpid(), "argv": sys.argv[1:]}}), file=log)
    view = request["view"]
    answer = {{"move": "discard " + view["hand"][-1] if view.get("drawn") else "draw"}}
    {each}
    print(json.dumps(answer), flush=True)
"""
WITH_A_CHILD = "print(subprocess.Popen(['sleep', '600']).pid, file=open('children', 'a'), flush=True)"


@pytest.fixture
def engine(tmp_path, monkeypatch):
    """Write a program that plays legal LUCKY and echoes no id, with lines to run at its start and for each move."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("wordzoo.evaluation.playing.calls._FIRST_WAIT", 0)

    def write(each="", start=""):
        Path("engine.py").write_text(ENGINE.format(start=start, each=each))
        return f"exec:{shlex.quote(sys.executable)} -S engine.py"

    return write


def requests():
    return [json.loads(line) for line in Path("requests.jsonl").read_text().splitlines()]


def still_running():
    """Return the state of each of the engine's processes and their children that has not ended."""
    children = Path("children").read_text().split() if Path("children").exists() else []
    pids = ",".join({str(request["pid"]) for request in requests()} | set(children))
    for _ in range(100):  # A signal takes a moment to arrive.
        states = subprocess.run(["ps", "-o", "stat=", "-p", pids], capture_output=True, text=True).stdout.split()
        if not (running := [state for state in states if state[0] != "Z"]):
            break
        time.sleep(0.05)
    return running


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_the_example_engine_finishes_a_tournament(wordzoo):
    name = f"exec:node {shlex.quote(str(ROOT / 'examples' / 'engine.js'))} 'a,b@$c_^$'"
    arguments = "tournament", "lucky", "--policies", f"{name},random,greedy", "--games", 6, "--time-limit", 30
    results = json.loads(wordzoo(*arguments, "--workers", 2, "--json")[1])
    (row,) = (row for row in results["standings"] if row["policy"] == name)
    assert (row["actions"], row["games"], row["illegal_actions"], results["unplayed"]) == ("program", 12, 0, 0)
    records = list(evaluation.read_records("runs/tournament-lucky/games.jsonl"))
    assert any(move[:3] == "lay" and game.players[own] == name for game in records for own, move in game.moves)
    assert json.loads(wordzoo(*arguments, "--resume", "--json")[1]) == results


def test_one_process_plays_a_whole_run_and_ends_with_its_children(engine):
    summary, _ = evaluation.evaluate("lucky", engine(start=WITH_A_CHILD), games=4, max_cycles=4)
    assert (summary["games"], summary["illegal_actions"]) == (4, 0)
    assert len({request["pid"] for request in requests()}) == 1 and len(requests()) > 8
    assert still_running() == []


def test_an_interrupted_run_ends_its_processes(engine):
    def interrupt(done):
        raise KeyboardInterrupt

    name = engine("time.sleep(0.02)", WITH_A_CHILD)
    with pytest.raises(KeyboardInterrupt):
        evaluation.evaluate("lucky", name, games=20, max_cycles=4, workers=3, progress=interrupt)
    assert still_running() == []


def test_a_loaded_program_can_be_copied_and_ends_when_it_is_dropped(engine):
    bot = policies.load(engine(start=WITH_A_CHILD), "lucky")
    assert [each.move(HAND) for each in (bot, bot, copy.deepcopy(bot), pickle.loads(pickle.dumps(bot)))] == [
        "discard Z"
    ] * 4
    assert len({request["pid"] for request in requests()}) == 3
    del bot
    gc.collect()
    assert still_running() == []


def test_a_program_is_an_opponent_in_an_env(engine):
    env = seat("lucky", opponents=engine(), seat=1)
    env.reset(seed=0)
    assert [request["view"]["seat"] for request in requests()] == [0, 0] and env.view()["to_act"]


def test_it_is_sent_its_view_and_the_changed_rules_and_no_path(engine):
    name = engine() + " '$HOME' * ; a@b=c"
    Path("secret-words.txt").write_text("cat\nrate\ncart\n")
    for options, sent in [
        ({}, None),
        ({"lexicon": "everyday", "menu_size": 32}, {"lexicon": "everyday"}),
        ({"lexicon": "secret-words.txt", "out_bonus": 7, "players": 3}, {"out_bonus": 7}),
    ]:
        env = seat("lucky", **options)
        env.reset(seed=0)
        policies.load(name, "lucky", **options).move(env.view())
        request = requests()[-1]
        assert request.pop("options", None) == sent and request["view"] == env.view()
        assert request.keys() == {"game", "view", "seed", "id", "pid", "argv"} and request["game"] == "lucky"
    assert request["argv"] == ["$HOME", "*", ";", "a@b=c"]


@pytest.mark.parametrize(
    ("each", "error"),
    [
        ("sys.exit('out of tiles')", "it ended with exit code 1, after writing: out of tiles"),
        (f"{WITH_A_CHILD}; os._exit(3)", "it ended with exit code 3"),
        ("print('Welcome!', flush=True)", "it wrote 'Welcome!', and not"),
        ("answer = {'move': 7}", "and not"),
        ("os.write(1, b'\\xff\\xfe\\n')", "and not"),
        ("answer = {'error': 'no such game', 'id': None}", "it answered with the error: no such game"),
        ("answer['id'] = request['id'] - 1", "the id of another request"),
        ("while True: sys.stdout.write('x' * 9999)", "a line of over 1,048,576 bytes"),
        ("while True: print('thinking')", "it wrote 'thinking'"),
    ],
)
def test_a_failing_program_leaves_its_games_unplayed_and_the_run_resumes(engine, each, error):
    with pytest.warns(UserWarning, match="left a game unplayed"):
        summary, _ = evaluation.evaluate("lucky", engine(each), retries=0, out="run", **SHORT)
    assert summary["unplayed"] == 1 and error in summary["errors"][0]["error"]
    assert still_running() == []
    assert evaluation.evaluate("lucky", engine(), out="run", resume=True, **SHORT).summary["games"] == 1


def test_a_program_that_dies_once_is_started_again(engine):
    expected = evaluation.evaluate("lucky", engine(), **SHORT).rows
    assert evaluation.evaluate("lucky", engine("if count == 1 and once('died'): sys.exit()"), **SHORT).rows == expected
    assert Path("died").exists()


def test_a_hang_with_no_time_limit_is_an_error_that_says_so(engine, monkeypatch):
    monkeypatch.setattr(program, "PATIENCE", 0.5)
    with pytest.warns(UserWarning) as warned:
        summary, _ = evaluation.evaluate("lucky", engine("time.sleep(600)"), retries=0, **SHORT)
    assert "must flush its output" in str(warned[0].message)
    assert summary["errors"][0]["error"] == "it gave no answer in 0.5 s"


def test_a_program_that_always_hangs_is_waited_for_only_once(engine, monkeypatch):
    monkeypatch.setattr(program, "PATIENCE", 0.5)
    with pytest.warns(UserWarning, match="gave no answer") as warned:
        summary, (row,) = evaluation.evaluate("lucky", engine("time.sleep(600)"), time_limit=0.05, **SHORT)
    assert summary["late_moves"] == row["moves"] == 2 and len(warned) == 1


def test_starting_is_off_the_clock_and_a_late_answer_is_never_played(engine):
    late = "if count == 1 and once('late'): time.sleep(1.5); answer = {'move': 'discard ?'}"
    name = engine(late, start="time.sleep(1.2 * once('slow'))")
    summary, _ = evaluation.evaluate("lucky", name, time_limit=1, out="run", **SHORT)
    assert (summary["late_moves"], summary["illegal_actions"], summary["unplayed"]) == (1, 0, 0)
    own = [move for number, move in next(evaluation.read_records("run/games.jsonl")).moves if number == 0]
    assert own[:2] == ["forfeit", "draw"]
    practice, first = requests()[:2]
    assert practice["view"]["hand"] != first["view"]["hand"] and Path("slow").exists()


def test_a_flood_on_stderr_neither_blocks_it_nor_fills_the_terminal(engine, capsys):
    assert evaluation.evaluate("lucky", engine("sys.stderr.write('x' * 10**6)"), **SHORT).summary["games"] == 1
    assert capsys.readouterr().err == "x" * process.MOST_SHOWN


def test_an_illegal_move_forfeits(engine):
    with pytest.warns(UserWarning, match="'fly' is not a move"):
        assert evaluation.evaluate("lucky", engine("answer['move'] = 'fly'"), **SHORT).summary["illegal_actions"] == 2


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("exec:", "followed by a command"),
        ("exec:no-such-engine --fast", "Cannot run 'no-such-engine'"),
        ("exec:node 'engine.js", "no closing quotation"),
        ("exec:./script", "Cannot start exec:./script"),
    ],
)
def test_a_command_that_cannot_run_is_bad_input(wordzoo, name, error):
    Path("script").write_text("#!/no/such/interpreter\n")
    Path("script").chmod(0o755)
    code, _, errors = wordzoo("evaluate", "lucky", "--policy", name, "--games", 1, "--out", "run")
    assert code == 2 and error in errors and not Path("run/progress.jsonl").exists()


def test_a_comma_in_quotes_stays_in_its_command():
    names = ["exec:a 'b,c'", "greedy@20", 'exec:a "it\'s, fine"', "exec:a b\\,c", "search@against=exec:a '1,2'", "it's"]
    assert split_policies(",".join([*names, "random"])) == [*names, "random"]


def test_opening_a_record_or_a_checkpoint_runs_no_command_that_it_names(engine, wordzoo):
    name = engine()
    evaluation.evaluate("lucky", name, out="run", **SHORT)
    Path("requests.jsonl").unlink()
    card = Path(shutil.copytree(ROOT / "checkpoints" / "lucky", "net")) / "card.json"
    card.write_text(card.read_text().replace('"patient"', json.dumps(name)))
    assert "engine.py" in card.read_text()
    assert wordzoo("replay", "run/games.jsonl")[0] == 0
    assert len(list(evaluation.load_trajectories("run/games.jsonl", "menu", policy=name))) == 1
    assert policies.load("net", "lucky").move(HAND)
    assert not Path("requests.jsonl").exists()


def test_a_program_takes_no_settings(engine):
    with pytest.raises(InputError, match="Only the built-in policies"):
        policies.load(engine(), "lucky", strength=0.5)


@pytest.mark.slow
def test_our_own_server_plays_as_the_policy_that_it_serves():
    start = "from wordzoo.app.cli import main; main()"
    served = "exec:" + shlex.join(
        [sys.executable, "-c", start, "serve", "--stdio", "--policy", "greedy", "--allow-slurs"]
    )
    rules = {"games": 4, "wilds": "JQXZ", "lexicon": "everyday", "players": 3}
    assert evaluation.evaluate("lucky", served, **rules).rows == evaluation.evaluate("lucky", "greedy", **rules).rows


@pytest.mark.parametrize(("lexicon", "sent"), [("everyday", None), ("standard", {"lexicon": "standard"})])
def test_it_is_told_of_a_shipped_list_that_is_not_that_games_own(engine, lexicon, sent):
    bot = policies.load(engine('answer = {"move": "CAT a1 b1 c1"}'), "unscrabbled", lexicon=lexicon)
    bot.move({"grid": ["CATS", "XXXX", "XXXX", "XXXX"]})
    assert requests()[-1].get("options") == sent


def test_solve_says_in_one_line_why_a_program_failed(engine, wordzoo):
    code, _, errors = wordzoo("solve", "lucky", "CARTEEXQZ", "--policy", engine("print('hello', flush=True)"))
    assert code == 2 and errors.startswith("Error: The policy failed: it wrote 'hello'")
