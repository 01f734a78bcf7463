import json

import numpy as np
import pytest
from PIL import Image
from support import GAMES, ROOT, seat

from wordzoo import evaluation
from wordzoo.envs import InputError, Lexicon
from wordzoo.envs.recorded.replay import positions

KEPT = ROOT / "tests" / "recorded" / "records-format-1.jsonl"
SHORT = {"max_cycles": 6}


def any_allowed(observation, mask):
    allowed = np.flatnonzero(mask)
    return allowed[int(observation["standing"][0] * 1e4 + mask.sum()) % len(allowed)]


@pytest.fixture
def duels(tmp_path):
    path = tmp_path / "duels.jsonl"
    evaluation.evaluate("unscrabbled_duel", "greedy", "random", games=3, records=path, max_words=3)
    return path


@pytest.mark.parametrize("mode", ["menu", "spell"])
@pytest.mark.parametrize("game", GAMES)
def test_a_trajectory_is_what_the_env_gave_the_seat(game, mode, tmp_path):
    path, options = tmp_path / "games.jsonl", {"actions": mode, "players": 2, "reward": "margin", **SHORT}
    rows = evaluation.evaluate(game, any_allowed, "random", 2, 5000, records=path, time_limit=60, **options).rows
    trajectories = list(evaluation.load_trajectories(path, mode, policy="any_allowed"))
    assert [(each.seed, each.seat) for each in trajectories] == [(row["seed"], row["seat"]) for row in rows]
    for trajectory, row in zip(trajectories, rows, strict=True):
        env = seat(game, opponents="random", seat=row["seat"], **options)
        observation, _ = env.reset(seed=row["seed"])
        for step, action in enumerate(trajectory.actions):
            assert all(np.array_equal(trajectory.observations[key][step], seen) for key, seen in observation.items())
            assert np.array_equal(trajectory.action_masks[step], env.action_masks())
            observation, reward, terminated, truncated, _ = env.step(action)
            assert reward == pytest.approx(trajectory.rewards[step])
        assert (terminated or truncated) and terminated == trajectory.terminated
        assert all(np.array_equal(trajectory.last_observation[key], seen) for key, seen in observation.items())
        assert trajectory.rewards.sum() == pytest.approx(row["margin"])


def test_forfeits_and_moves_off_the_menu_have_no_action(tmp_path):
    with pytest.warns(UserWarning, match="Illegal"):
        evaluation.evaluate(
            "unscrabbled_duel", lambda *_: -5, "random", 1, records=tmp_path / "r", menu_size=2, turns=2
        )
    forfeiting, wandering = evaluation.load_trajectories(tmp_path / "r", reward="win")
    assert forfeiting.actions.tolist() == [-1, -1] and forfeiting.rewards.tolist() == [0, -0.5]
    assert set(wandering.actions) == {-1} and wandering.rewards.sum() == 0.5
    with pytest.raises(InputError, match="Did you mean 'random'"):
        list(evaluation.load_trajectories(tmp_path / "r", policy="randum"))


def test_records_of_format_1_still_replay():
    records = list(evaluation.read_records(KEPT))
    assert [record.env for record in records] == [f"wordzoo/{game}-v0" for game in GAMES]
    for record in records:
        *_, end = positions(record)
        assert end.scores[0].tolist() == record.scores and any(record.scores)
    assert [each.env for each in evaluation.load_trajectories(KEPT, game="lucky")] == ["wordzoo/lucky-v0"] * 2


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"\n  {text}".replace("\n", " \n\n").rstrip().encode(),
        lambda text: text.encode() + bytes(5000),
    ],
)
def test_records_as_editors_save_them(duels, saved):
    clean = list(evaluation.read_records(duels))
    duels.write_bytes(saved(duels.read_text()))
    assert list(evaluation.read_records(duels)) == clean


def test_a_file_cut_anywhere_gives_its_whole_games(duels):
    whole, clean = duels.read_bytes(), list(evaluation.read_records(duels))
    for end in range(whole.rindex(b"\n", 0, -1) + 2, len(whole) - 1):
        duels.write_bytes(whole[:end])
        with pytest.warns(UserWarning, match="cut short in game 3"):
            assert list(evaluation.read_records(duels)) == clean[:2]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda game: game["moves"][2].__setitem__(1, "ZZZ a1 a2 a3"), "game 2, move 3 ('ZZZ a1 a2 a3' by player_0)"),
        (lambda game: game["moves"].pop(0), "game 2, move 1"),
        (lambda game: game["moves"][0].__setitem__(0, 7), "player_7 has no move"),
        (lambda game: game["moves"].pop(), "game 2 stops after move 5"),
        (lambda game: game["moves"].append([0, "forfeit"]), "move 7 ('forfeit' by player_0): The game is over"),
        (lambda game: game.update(scores=[1, 2]), "game 2 gives the scores [1.0, 2.0]"),
        (lambda game: game.update(format=3), "game 2 has format 3, which needs a newer"),
        (lambda game: game.pop("seed"), "game 2: the key 'seed' is missing"),
        (lambda game: game.update(env="wordzoo/chess-v0"), "game 2: Unknown game"),
        (lambda game: game.update(lexicon_digest="0"), "has other words"),
        (lambda game: game["options"].update(players=10**8), "100000000 seats, 2 players"),
        (lambda game: game["options"].update(lexicon="words.txt"), "lexicon cannot be among"),
    ],
)
def test_a_wrong_record_names_its_game_and_move(wordzoo, duels, change, message):
    games = [json.loads(line) for line in duels.read_text().splitlines()]
    change(games[1])
    duels.write_text("".join(json.dumps(game) + "\n" for game in games))
    code, out, err = wordzoo("replay", duels)
    assert (code, out) == (2, "") and message in err
    assert wordzoo("replay", duels, "--game", 3)[0] == (2 if "format" in message or "missing" in message else 0)


def test_damage_before_the_end_is_an_error(wordzoo, duels):
    first, *others = duels.read_text().splitlines()
    duels.write_text("\n".join([first[:40], *others]))
    assert "line 1 is not a game" in wordzoo("replay", duels)[2]


def test_a_users_lexicon_is_named_by_its_hash_and_never_opened_unasked(wordzoo, tmp_path):
    (tmp_path / "mine.txt").write_text("\n".join(list(Lexicon.load("everyday"))[::20]))
    options = {"lexicon": tmp_path / "mine.txt", "size": 6, "letter_values": {"E": 4}}
    evaluation.evaluate("unscrabbled", "greedy", games=1, records="r.jsonl", **options)
    assert str(tmp_path) not in (tmp_path / "r.jsonl").read_text()
    assert "Name that word list" in wordzoo("replay", "r.jsonl")[2]
    assert wordzoo("replay", "r.jsonl", "--lexicon", "mine.txt")[0] == 0


@pytest.mark.parametrize(("game", "frames"), [(2, 5), (4, 5), (5, None)])
def test_replay_shows_a_game_and_writes_a_gif(wordzoo, game, frames):
    record = list(evaluation.read_records(KEPT))[game - 1]
    code, out, _ = wordzoo("replay", KEPT, "--game", game, "--gif", "game.gif")
    assert code == 0 and all(move in out for _, move in record.moves)
    assert Image.open("game.gif").n_frames == (frames or len(record.moves) + 1)


def test_records_never_replace_a_file(duels):
    before = duels.read_bytes()
    with pytest.raises(InputError, match="already exists"):
        evaluation.evaluate("unscrabbled", "greedy", games=1, records=duels)
    assert duels.read_bytes() == before
