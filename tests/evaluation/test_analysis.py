"""Marking the moves of a game that lose most."""

import json

import pytest
from explaining import played
from gcg_games import CLUB_GAME

from wordzoo import evaluation
from wordzoo.envs import InputError
from wordzoo.evaluation.analysis import analyse
from wordzoo.policies import Policy, TextAgent

SHORT = {"max_cycles": 4}
GRID = ["AYIQSTRO", "OGHNMRII", "IRRGYTPI", "ASBQIIID", "ITNTCNOR", "ZOCZRETF", "CVNNOISA", "UREPOSDT"]


def lowest(moves):
    return moves.notation(int((moves.scores > 0).sum()) - 1)


def forfeit(moves):
    return "forfeit"


@pytest.mark.parametrize(
    ("game", "name", "options"),
    [
        ("unscrabbled", "trained", SHORT | {"players": 2}),
        ("unscrabbled", "search@effort=0.05", SHORT),
        ("unscrabbled_duel", "trained", SHORT),
        ("classic", "trained", SHORT),
        ("classic", "search@effort=0.05", SHORT),
        ("one_percent", "greedy", SHORT),
        ("dream_original", "search", {"max_cycles": 2, "players": 2}),
        ("dream_original", "greedy", {"max_cycles": 2, "players": 2}),
        ("lucky_long", "patient", SHORT),
        ("lucky_long", "trained", SHORT),
    ],
)
def test_a_planted_blunder_is_marked_first_and_the_policys_own_moves_lose_little(game, name, options):
    number = 1 if game == "lucky_long" else 3
    report = analyse(played(game, name, {number: lowest}, **options), name)
    losses = {row["number"]: row["loss"] for row in report["moves"]}
    assert report["worst"][0] == number and json.loads(json.dumps(report, allow_nan=False)) == report
    assert sum(seat["loss"] for seat in report["seats"]) == pytest.approx(sum(losses.values()))
    blunder = losses.pop(number)
    assert sum(losses.values()) <= (0.2 * blunder if game == "classic" and "search" in name else 0)


def test_the_order_of_a_list_costs_nothing_and_each_missed_word_counts_once():
    options = {"max_cycles": 1, "players": 1, "words_per_turn": 4}
    best = played("dream_original", "greedy", **options)
    backwards = best.model_copy(update={"moves": best.moves[::-1]})
    assert analyse(backwards, "greedy")["worst"] == []
    poor = played("dream_original", "greedy", {1: lowest, 3: lowest}, **options)
    for name in ("greedy", "search"):
        assert analyse(poor, name)["seats"][0]["loss"] == pytest.approx(best.scores[0] - poor.scores[0])
    short = played("dream_original", "greedy", {2: lambda _: "pass"}, **options)
    assert analyse(short, "search")["moves"][1]["loss"] == pytest.approx(best.scores[0] - short.scores[0])


@pytest.mark.parametrize(
    ("game", "name", "stand_in"),
    [
        ("classic", "trained", "pass"),
        ("dream_original", "search", "pass"),
        ("unscrabbled", "greedy", "forfeit"),
        ("unscrabbled", "trained", "forfeit"),
    ],
)
def test_a_forfeit_is_valued(game, name, stand_in):
    report = analyse(played(game, name, {2: forfeit}, max_cycles=3 if game != "dream_original" else 1), name)
    row = report["moves"][1]
    assert report["worst"] == [2] and (row["move"], row["played"]["move"]) == ("forfeit", stand_in)


def test_a_forfeit_that_has_no_value_is_noted():
    row = analyse(played("lucky_long", "patient", {1: forfeit}, **SHORT), "patient")["moves"][0]
    assert (row["loss"], row["note"]) == (None, "a forfeit") and row["best"]["value"] is not None


def test_a_level_judges_in_one_unit_and_overlooks_nothing():
    record = played("unscrabbled", "greedy@10", **SHORT)
    assert analyse(record, "level@strength=0.45")["unit"] == "final_score"
    assert analyse(played("unscrabbled", "greedy@10", {2: lowest}, **SHORT), "beginner@10")["worst"] == [2]


def test_the_policy_is_shown_only_the_movers_view_under_the_records_rules():
    seen = []

    class Watching(Policy):
        def act(self, seats):
            seen.append((seats.view(0), seats.options.bonus, seats.worlds().view(0, 0)["rack"]))
            return [0]

    report = analyse(played("classic", "greedy", bonus=35, **SHORT), Watching, seat=1)
    first_rack = analyse(played("classic", "greedy", bonus=35, **SHORT), "greedy")["moves"][2]["view"]["rack"]
    assert [(view, bonus) for view, bonus, _ in seen] == [(row["view"], 35) for row in report["moves"]]
    assert [row["number"] for row in report["moves"]] == [2, 4] and seen[0][2] != first_rack


@pytest.mark.parametrize("name", ["greedy", "trained", "search@effort=0.05", "tree@effort=0.03"])
def test_a_gcg_file_with_unknown_racks_and_phonies(tmp_path, name):
    (tmp_path / "club.gcg").write_text(CLUB_GAME.replace("bo: OOZ E7", "bo: DGIOOQZ E7"), "utf-8")
    rows = analyse(evaluation.read_gcg(tmp_path / "club.gcg"), name)["moves"]
    withdrawn, unknown, phony = rows[1], rows[3], rows[4]
    assert withdrawn["played"]["move"] == "pass" and withdrawn["loss"] > 0
    assert (unknown["loss"], unknown["note"]) == (None, "the rack is not known")
    assert phony["played"]["phony"] and phony["played"]["points"] == 9
    assert phony["loss"] is None if "tree" in name else phony["loss"] > 0


def test_a_policy_that_fails_on_one_move_judges_the_rest_and_one_that_always_fails_is_refused():
    record, replies = played("classic", "greedy", **SHORT), iter(["pass", "8H QQQ", "pass", "pass"])
    assert [row["loss"] for row in analyse(record, TextAgent(lambda _: next(replies)))["moves"]] == [1, None, 1, 1]
    with pytest.raises(InputError, match="illegal"):
        analyse(record, TextAgent(lambda _: "8H QQQ"))


def test_bad_input_is_refused():
    record = played("classic", "greedy", **SHORT)
    with pytest.raises(InputError, match="seat must be from 0 to 1"):
        analyse(record, seat=2)
    with pytest.raises(InputError, match="GameRecord or a Transcript"):
        analyse("game.gcg")
    with pytest.raises(InputError, match="move 1"):
        analyse(record.model_copy(update={"moves": [(0, "8H QQQ")]}))


def test_replay_marks_and_draws(wordzoo, tmp_path):
    (tmp_path / "games.jsonl").write_text(played("unscrabbled", "trained", {2: lowest}, seed=2, **SHORT).line())
    code, out, _ = wordzoo("replay", "games.jsonl", "--analyse", "trained")
    assert code == 0 and "?1  Move 2, by player_0" in out and "?2" not in out and "[X] is kept" in out
    report = json.loads(wordzoo("replay", "games.jsonl", "--analyse", "trained", "--json")[1])
    assert (report["format"], report["unit"], report["worst"]) == (1, "final_score", [2])
    assert wordzoo("replay", "games.jsonl", "--json")[0] == wordzoo("replay", "games.jsonl", "--analyse", "no")[0] == 2
    assert "needs --analyse" in wordzoo("replay", "games.jsonl", "--marks", 2)[2]


def test_solve_explains_and_draws(wordzoo):
    code, out, _ = wordzoo("solve", "unscrabbled", *GRID, "--policy", "trained")
    assert code == 0 and "final score" in out and "[X] is kept" in out
    flags = "--policy", "greedy", "--top", 2, "--also", "go b2 a2", "--set", "vocabulary=20", "--json"
    moves = json.loads(wordzoo("solve", "unscrabbled", *GRID, *flags)[1])["moves"]
    assert len(moves) == 3 and moves[2]["move"] == "GO b2 a2"
    assert wordzoo("solve", "unscrabbled", *GRID, "--also", "GO b2 a2")[0] == 2
