import json

import pytest
from support import aec, needs_torch, run_python

GRID = "CATS\nXXXE\nXXXX\nXXXX\n"


def test_evaluate_prints_json(wordzoo):
    arguments = "--policy", "greedy", "--opponents", "random,greedy@20", "--games", 6, "--json"
    code, out, _ = wordzoo("evaluate", "unscrabbled_duel", *arguments, "--set", "players=3", "--set", "max_words=None")
    summary = json.loads(out)
    assert code == 0 and (summary["games"], summary["players"]) == (6, 3)
    assert summary.keys() >= {"mean", "median", "win_rate", "illegal_actions", "seconds_per_move", "intervals"}


@pytest.mark.parametrize(
    "content",
    [
        GRID.encode(),
        GRID.lower().replace("\n", " \r\n").encode("utf-16"),
        b"# mine\nC A T S\nX,X,X,E\nXXXX\nXXXX",
        f"# Zoë's turn\n{json.dumps({'grid': GRID.split()}, indent=1)}\n  // the end".encode("cp1252"),
    ],
)
def test_solve_reads_a_file(wordzoo, tmp_path, content):
    (tmp_path / "grid.txt").write_bytes(content)
    (tmp_path / "words.txt").write_text("cat\ncats\nset\n")
    _, out, _ = wordzoo("solve", "unscrabbled", "grid.txt", "--lexicon", "words.txt", "--top", 2, "--json")
    best = [{"move": "CATS a1 b1 c1 d1", "score": 48}, {"move": "CAT a1 b1 c1", "score": 13}]
    assert json.loads(out) == {"legal_moves": 3, "moves": best}


def test_solve_reads_rows_and_views(wordzoo):
    assert wordzoo("solve", "unscrabbled", *GRID.split()) == wordzoo("solve", "unscrabbled", "/".join(GRID.split()))
    env = aec("unscrabbled_duel")
    env.reset(seed=0)
    assert env.legal_moves("player_0")[0] in wordzoo("solve", "unscrabbled_duel", json.dumps(env.view("player_0")))[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("evaluate unscrabled --policy greedy", "Did you mean 'unscrabbled'?"),
        ("evaluate unscrabbled --policy gredy", "Did you mean 'greedy'?"),
        ("evaluate unscrabbled --policy .", "not a checkpoint"),
        ("evaluate unscrabbled --policy greedy --set sise=4", "Did you mean 'size'?"),
        ("evaluate unscrabbled --policy greedy --set seed=4", "unknown option 'seed'"),
        ("evaluate unscrabbled --policy greedy --set size", "OPTION=VALUE"),
        ("evaluate unscrabbled --policy greedy --set lexicon=.", "Cannot read the word list"),
        ("solve unscrabbled ABC/DEF", "4 to 8 rows"),
        ("solve unscrabbled missing.txt", "Cannot read the position missing.txt"),
        ("solve unscrabbled {", "not JSON"),
        ("solve lucky ABN frozn", "Did you mean 'frozen'"),
        ("solve one_percent #", "The position is empty"),
        ("solve unscrabbled g.dat", "Cannot read the position g.dat"),
        ("evaluate unscrabbled --policy ~nobody-here/x", "is not a name"),
        ("evaluate unscrabbled --policy greedy --set lexicon=~words.txt", "neither a file"),
        pytest.param("train " + "x" * 300, "neither a file", marks=needs_torch),
        pytest.param("train quickstat", "Did you mean 'quickstart'?", marks=needs_torch),
    ],
)
def test_errors_are_one_line(wordzoo, arguments, message):
    code, out, err = wordzoo(*arguments.split())
    assert (code, out) == (2, "") and message in err and len(err.splitlines()) == 1


def test_without_torch_trained_plays_and_train_says_how_to_install_it():
    result = run_python("""
import sys
from importlib.machinery import PathFinder
find_spec = PathFinder.find_spec
PathFinder.find_spec = lambda name, *rest: None if name == "torch" else find_spec(name, *rest)
from wordzoo.app.cli import main
for arguments in ("evaluate unscrabbled --policy trained --games 2", "train quickstart"):
    sys.argv[1:] = arguments.split()
    try:
        main()
    except SystemExit as stop:
        print("exit", stop.code)
""")
    assert "exit 0" in result.stdout and result.stdout.endswith("exit 2\n")
    assert 'pip install ".[train]"' in result.stderr
