"""What we write as GCG reads back as the same game, and gives the same trajectories."""

import numpy as np
import pytest
from gcg_games import CLUB_GAME, careless_record
from support import same

from wordzoo import evaluation, policies
from wordzoo.envs import InputError
from wordzoo.envs.crossword.board.options import PREMIUMS
from wordzoo.envs.recorded.replay import positions
from wordzoo.policies.loading import is_records_file

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

OTHER_RULES = {
    "bonus": 35,
    "letter_values": {"E": 7},
    "tiles": {"Z": 5, "A": 1},
    "premiums": [row.replace("d", "T") for row in PREMIUMS],
}


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ({}, ["going out"]),
        ({"players": 4}, ["going out"]),
        ({"players": 3, "going_out": "transfer"}, ["going out", "tiles left", "tiles left"]),
        ({"words": 3}, ["tiles left"] * 2),
        ({"words": 3, "players": 4, "max_idle_turns": 20}, ["tiles left"] * 4),
        (OTHER_RULES, ["going out"]),
        ({"max_cycles": 9}, []),
    ],
)
def test_our_games_read_back_position_for_position(tmp_path, options, ending):
    record = careless_record(1, **options)
    evaluation.write_gcg(record, tmp_path / "ours.gcg")
    game = evaluation.read_gcg(tmp_path / "ours.gcg")
    assert (game.scores, game.disagreements, game.finished) == (record.scores, [], bool(ending))
    assert (game.players, game.options) == (record.players, record.options)
    assert [remark.split(" for ")[1] for remark in game.turns[-1].remarks] == ending
    assert [turn.move for turn in game.turns] == [move.replace("forfeit", "pass") for _, move in record.moves]
    replayed = positions(record)
    for turn, batch in zip(game.turns, replayed, strict=False):
        assert turn.rack_known and turn.view == batch.view(0, turn.seat)
    seat = game.turns[-1].seat if ending else game.last_views[0]["mover"]
    assert game.last_views[seat] == next(replayed).view(0, seat)


def test_the_text_is_as_other_programs_expect(tmp_path):
    record = careless_record(3, words=2, names=["one\nbot"] * 2, max_cycles=5)
    evaluation.write_gcg(record, tmp_path / "ours.gcg")
    assert (tmp_path / "ours.gcg").read_text().splitlines() == [
        "#character-encoding UTF-8",
        "#player1 player_0 one bot (player_0)",
        "#player2 player_1 one bot (player_1)",
        '#description WordZoo rules: {"max_cycles": 5}',
        ">player_0: AEOORST 8C TOROSE +14 14",
        ">player_1: ABIKMTT D3 AKIMB. +28 28",
        ">player_0: AEFINOY - +0 14",
        "#note The move was illegal or late, and counts as a pass.",
        ">player_1: ABEMOTT - +0 28",
        ">player_0: AEFINOY -EO +0 14",
        "#rack2 ABEMOTT",
    ]
    assert evaluation.read_gcg(tmp_path / "ours.gcg").players == ["one bot"] * 2


def test_replay_writes_the_chosen_game_and_refuses_other_games(wordzoo, tmp_path):
    records = [careless_record(seed, words=2) for seed in (0, 1)]
    (tmp_path / "games.jsonl").write_text("".join(record.line() for record in records))
    assert wordzoo("replay", "games.jsonl", "--game", 2, "--gcg", "out.gcg")[0] == 0
    assert evaluation.read_gcg("out.gcg").scores == records[1].scores != records[0].scores
    assert "ends in .gcg" in wordzoo("replay", "games.jsonl", "--gcg", "games.jsonl")[2]
    evaluation.evaluate("unscrabbled", "greedy", games=1, max_words=1, records="other.jsonl")
    code, _, errors = wordzoo("replay", "other.jsonl", "--gcg", "other.gcg")
    assert code == 2 and "only games of classic, and this is a game of unscrabbled" in errors
    assert not (tmp_path / "other.gcg").exists()


@pytest.mark.parametrize(("mode", "reward"), [("menu", "margin"), ("menu", "win"), ("spell", "points")])
def test_a_game_gives_the_trajectories_of_its_record(tmp_path, mode, reward):
    record = careless_record(2, words=5)
    passing = [(seat, move.replace("forfeit", "pass")) for seat, move in record.moves]
    (tmp_path / "games.jsonl").write_text(record.model_copy(update={"moves": passing}).line())
    evaluation.write_gcg(record, tmp_path / "ours.gcg")
    ours, read = (
        [run._replace(seed=None)._asdict() for run in evaluation.load_trajectories(path, mode, reward=reward)]
        for path in (tmp_path / "games.jsonl", tmp_path / "ours.gcg")
    )
    assert len(read) == 2 and all(map(same, ours, read))


def test_unknown_racks_are_skipped_and_a_phony_has_no_action(tmp_path):
    (tmp_path / "._a.gcg").write_bytes(bytes(8))
    with pytest.raises(InputError, match=r"holds no \.gcg files"):
        evaluation.load_trajectories(tmp_path)
    (tmp_path / "a.gcg").write_bytes(CLUB_GAME.encode())
    zoe, bo = evaluation.load_trajectories(tmp_path, menu_size=4000)
    assert (zoe.actions < 0).tolist() == [False, False, True, False] and zoe.rewards.tolist() == [71, 6, 9, -21]
    assert (len(bo.actions), bo.rewards.tolist(), bo.policy, bo.terminated) == (1, [-16], "The Bot", True)
    with pytest.raises(InputError, match="The Bot"):
        list(evaluation.load_trajectories(tmp_path, policy="bo"))
    assert list(evaluation.load_trajectories(tmp_path, game="lucky")) == []


def test_a_withdrawn_word_is_not_taught_and_a_cut_game_is_truncated(tmp_path):
    (tmp_path / "a.gcg").write_text(">a: AEINRST 8D RETAINS +66 66\n>a: -- -66 0\n>b: ABCDEFG 8G CAB +14 14\n")
    with pytest.warns(UserWarning, match="cut short"):
        first, second = evaluation.load_trajectories(tmp_path / "a.gcg", "spell")
    assert first.actions.tolist() == [-1] and (second.actions >= 0).all() and not second.terminated
    assert np.isclose(second.last_observation["rack"].sum(), second.observations["rack"][0].sum())


def test_a_folder_of_games_is_a_policy_unless_it_is_a_checkpoint(tmp_path):
    evaluation.write_gcg(careless_record(0, words=8), tmp_path / "a.gcg")
    move = policies.load(tmp_path, "classic").move({"board": ["." * 15] * 15, "rack": "AEINRST"})
    assert sorted(move.split()[-1]) == list("AEINRST")
    (tmp_path / "card.json").write_text("{}")
    assert not is_records_file(tmp_path)
