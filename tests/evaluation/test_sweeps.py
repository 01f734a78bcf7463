import csv
import json

import numpy as np
import pytest
from PIL import Image
from support import GAMES, aec

from wordzoo import evaluation, policies
from wordzoo.envs import InputError, Lexicon

SHORT = {"max_words": 3, "seed": 5000}


def figures(results):
    return [{**row, "seconds_per_move": None} for row in results["rows"]]


def replayed(record):
    """Return each seat's score after every move of a recorded game, as `(moves + 1, seats)`."""
    env = aec(record.env.removeprefix("wordzoo/").removesuffix("-v0"), actions="text", **record.options)
    env.reset(seed=record.seed)
    scores = [env.view("player_0")["scores"]]
    for _, move in record.moves:
        env.step(move)
        scores.append(env.view("player_0")["scores"])
    return np.array(scores)


def test_a_rows_figures_are_those_of_its_games(tmp_path):
    vary = {"size": [5, 6], "players": [2, 3]}
    results = evaluation.sweep("unscrabbled_duel", vary, games=5, reference=None, records=tmp_path / "games", **SHORT)
    assert [tuple(row["options"].values()) for row in results["rows"]] == [(5, 2), (5, 3), (6, 2), (6, 3)]
    records = list(evaluation.read_records(tmp_path / "games"))
    for place, row in enumerate(results["rows"]):
        games = records[5 * place : 5 * place + 5]
        assert [(game.seed, game.options) for game in games] == [(5000 + deal, row["rules"]) for deal in range(5)]
        assert row["rules"] == {**row["options"], "max_words": 3}
        scores = np.array([game.scores for game in games])
        winners = scores == scores.max(axis=1, keepdims=True)
        assert (row["mean"], row["median"]) == pytest.approx((scores.mean(), np.median(scores)))
        assert row["mean_by_seat"] == pytest.approx(scores.mean(axis=0))
        assert row["win_rate_by_seat"] == pytest.approx((winners / winners.sum(axis=1, keepdims=True)).mean(axis=0))
        assert row["turns"] == np.mean([len(game.moves) for game in games])
        best_words = np.array([np.diff(replayed(game), axis=0).max(axis=0) for game in games])
        assert row["best_turn_share"] == pytest.approx((best_words / scores).mean())
        assert row["skill"] is row["intervals"]["skill"] is None
        assert row["intervals"]["mean"][0] < row["mean"] < row["intervals"]["mean"][1]


def test_against_opponents_a_row_is_an_evaluation_on_whole_deals():
    (row,) = evaluation.sweep("lucky", {"players": [3]}, "patient", 29, 5000, opponents=["random", "greedy"])["rows"]
    summary, _ = evaluation.evaluate("lucky", "patient", ["random", "greedy"], 30, 5000, players=3)
    for key in ("games", "mean", "median", "win_rate_by_seat", "mean_by_seat", "intervals_by_seat"):
        assert row[key] == summary[key]
    assert all(row["intervals"][key] == pytest.approx(summary["intervals"][key]) for key in ("mean", "median"))


@pytest.mark.parametrize(("game", "players"), [("unscrabbled", 1), ("unscrabbled", 2), ("unscrabbled_duel", 3)])
def test_skill_is_the_share_of_meetings_won_against_the_reference(game, players, tmp_path):
    pair, path = ["greedy@35", "greedy@20"], tmp_path / "games"
    better, same = evaluation.sweep(game, {}, pair, 12, players=players, records=path, **SHORT)["rows"]
    games = list(evaluation.read_records(path))
    own, against = games[:12], games[12:24]
    if players == 1:
        meetings = [(first.scores[0], second.scores[0]) for first, second in zip(own, against, strict=True)]
    else:
        seats = [each.players.index(pair[0]) for each in against]
        assert np.bincount(seats).tolist() == [12 // players] * players
        meetings = [
            (each.scores[seat], other)
            for each, seat in zip(against, seats, strict=True)
            for other in np.delete(each.scores, seat)
        ]
    assert 0.5 < better["skill"] == pytest.approx(np.mean([(a > b) + (a == b) / 2 for a, b in meetings]))
    assert same["skill"] == pytest.approx(0.5)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_swept_and_cut_short(game):
    (row,) = evaluation.sweep(game, {"max_cycles": [2]}, "random", 2, 5000)["rows"]
    assert (row["turns"], row["truncated"], sum(row["win_rate_by_seat"])) == pytest.approx((2, 1, 1))


def test_the_command_writes_its_reports_and_resumes(wordzoo, tmp_path):
    tables = 'letter_values=[{}, {"E": 9}]'
    flags = "sweep", "unscrabbled_duel", "--vary", tables, "--vary", "max_words=2, none", "--games", 2
    flags += "--policy", "greedy", "--policy", "random", "--set", "max_cycles=6", "--lexicon", "everyday"
    results = json.loads(wordzoo(*flags, "--json")[1], parse_constant=pytest.fail)
    assert (results["format"], results["options"]) == (1, {"max_cycles": 6, "lexicon": "everyday"})
    last, folder = results["rows"][-1], tmp_path / "runs" / "sweep-unscrabbled_duel"
    assert (last["options"], last["policy"]) == ({"letter_values": {"E": 9}, "max_words": None}, "random")
    assert [row["truncated"] for row in results["rows"]] == [0, 0, 1, 1] * 2
    *_, line = csv.DictReader((folder / "results.csv").read_text("utf-8-sig").splitlines())
    assert (line["option_letter_values"], float(line["mean"])) == ('{"E":9}', last["mean"])
    assert float(line["seat_1_win_rate_high"]) == last["intervals_by_seat"]["win_rate"][1][1]
    assert len(Image.open(folder / "plot.png").getcolors(2**16)) > 100
    log, records = folder / "progress.jsonl", (folder / "games.jsonl").read_bytes()
    log.write_bytes(b"".join(log.read_bytes().splitlines(keepends=True)[:20]))
    code, out, _ = wordzoo(*flags, "--resume", "--workers", 2)
    assert code == 0 and f"{last['best_turn_share']:.1%}" in out and "seat 1" in out
    assert figures(json.loads((folder / "results.json").read_text())) == figures(results)
    assert (folder / "games.jsonl").read_bytes() == records
    assert "Resume it as it was started" in wordzoo(*flags, "--resume", "--reference", "random")[2]


def test_a_cell_in_which_nobody_scores_is_reported(wordzoo, tmp_path):
    flags = "--set", "size=4", "--vary", "min_letters=2,16", "--games", 2, "--out", "run"
    assert wordzoo("sweep", "unscrabbled", *flags)[0] == 0 and (tmp_path / "run" / "plot.png").exists()
    rows = json.loads((tmp_path / "run" / "results.json").read_text())["rows"]
    assert rows[0]["best_turn_share"] > 0 and (rows[1]["best_turn_share"], rows[1]["mean"]) == (None, 0)


def test_python_values_are_reported_as_json_and_may_have_names():
    lexicon = Lexicon.load("everyday")
    vary = {"size": np.array([5]), "lexicon": [lexicon], "letter_values": {"dear Q": {"Q": np.int64(20)}}}
    (row,) = json.loads(json.dumps(evaluation.sweep("unscrabbled", vary, games=1, **SHORT)))["rows"]
    assert row["options"] == {"size": 5, "lexicon": "everyday", "letter_values": {"Q": 20}}
    assert row["labels"] == {"size": "5", "lexicon": "everyday", "letter_values": "dear Q"}


@pytest.mark.filterwarnings("ignore:.* left a game unplayed")
@pytest.mark.parametrize("game", ["unscrabbled", "unscrabbled_duel"])
def test_unplayed_games_are_counted_and_go_on_from_where_they_stopped(game, tmp_path):
    class Fragile(policies.Policy):
        actions, broken = "record", True

        def act(self, seats):
            if self.broken and seats.options.size == 6 and max(seats.view(0)["words"]) == 2:
                raise TypeError("broken")
            return seats.best_moves()

    run = {"game": game, "vary": {"size": [5, 6]}, "policies": Fragile(), "games": 2, "retries": 0, **SHORT}
    stopped = evaluation.sweep(**run, out=tmp_path)
    whole, empty = stopped["rows"]
    assert (whole["unplayed"], empty["games"], empty["mean"], empty["skill"]) == (0, 0, None, None)
    assert stopped["unplayed"] == empty["unplayed"] == stopped["errors"][0]["games"] >= 2
    Fragile.broken = False
    assert figures(evaluation.sweep(**run, out=tmp_path, resume=True)) == figures(evaluation.sweep(**run))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--vary players=2,9", "With players=9: "),
        ("--vary players=3,2 --opponents random,greedy", "With players=2: opponents lists 2"),
        ("--vary wild=Q", "Did you mean 'wilds'?"),
        ("--vary players", "OPTION=VALUES"),
        ("--vary players=[]", "one or more values"),
        ("--vary out_stock=[None,60]", "not JSON"),
        ("--vary players=2 --vary players=3", "twice"),
        ("--vary lexicon=standard --lexicon everyday", "both varied and fixed"),
        ("--vary lexicon=standard,missing.txt", "neither a file"),
        ("--set seed=3", "Unknown option 'seed'"),
        ("--reference gredy", "Did you mean 'greedy'?"),
        ("--policy builder", "plays only unscrabbled"),
        ("--games 0", "games must be"),
        ("--games 9000000", "18,000,000 games"),
        (f"--vary rounds={[*range(1, 258)]}".replace(", ", ","), "257 cells"),
    ],
)
def test_a_bad_sweep_is_refused_before_anything_is_played(wordzoo, tmp_path, flags, message):
    code, out, err = wordzoo("sweep", "lucky", *flags.split())
    assert (code, out) == (2, "") and message in err and len(err.splitlines()) == 1
    assert not (tmp_path / "runs").exists()


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ({"size": "56"}, "give a list"),
        ({"size": 5}, "give a list"),
        (["size"], "must map options"),
        ({"letter_values": [{(1, 2): 3}]}, "is not one of"),
        ({"players": [1001]}, "at most 1,000 seats"),
    ],
)
def test_a_bad_grid_is_refused(vary, message):
    with pytest.raises(InputError, match=message):
        evaluation.sweep("unscrabbled", vary)
