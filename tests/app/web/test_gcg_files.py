"""Opening and saving GCG on the page's server, and records in other languages."""

import pytest
from gcg_games import CLUB_GAME, careless_record
from serving import FEW_TILES, Sitting

from wordzoo import evaluation

GERMAN = ">anna: BÄR 8G BÄR +20 20\n>ben: EN 8G ...EN +12 12\n"


@pytest.fixture
def in_german(serve, tmp_path):
    words = ["bär", "bären", "öl", "er", "es", "in", "an", "da", "du", "ein", "nie", "sie", "den", "die", "der", "und"]
    (tmp_path / "de.txt").write_text("\n".join(words), "utf-8")
    with pytest.warns(UserWarning, match="no counts"):
        return serve(None, {"language": "de"}, str(tmp_path / "de.txt"))


def opened(client, text, encoding="utf-8"):
    return Sitting(client, client.ask("records?name=game.gcg", text.encode(encoding))["id"])


def moves_of(sitting):
    return [move for frame in sitting.frames for move in frame["moves"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_club_game_is_shown_with_its_partial_racks_challenges_and_totals(serve, encoding):
    sitting = opened(serve(), CLUB_GAME, encoding)
    state, frames, moves = sitting.state, sitting.frames, moves_of(sitting)
    assert (state["names"], state["notice"], state["saves_as"]) == (["Café Régulier", "The Bot"], None, [])
    totals = [[0, 0], [71, 0], [71, 0], [77, 0], [77, 0], [86, 0], [86, 0], [86, 0], [86, -4], [65, -16]]
    assert [frame["view"]["scores"] for frame in frames] == totals
    notes = ["+5 for the challenge.", "Withdrawn.", "\N{MINUS SIGN}10 for going over time."]
    assert [move["note"] for move in moves if move["note"]] == notes
    assert (moves[1]["withdrawn"], len(moves[1]["tiles"])) == (True, 3)
    assert frames[2]["view"]["board"] == frames[1]["view"]["board"]
    assert [move.get("exchanged") for move in moves[3:7]] == [3, None, 2, None]
    assert (frames[1]["racks"], frames[-1]["gains"]) == (["ACEHLOT", "OOZ"], [-21, -12])
    assert [frame["view"]["over"] for frame in frames[-2:]] == [False, True]
    assert sitting.client.ask(f"{sitting.path}?seat=1")["frames"][1]["view"]["rack"] == "OOZ"
    assert "from a GCG file" in sitting.client.refusal(f"{sitting.path}/record")
    assert Sitting(serve(), sitting.key).frames == frames


def test_the_files_score_is_shown_and_the_rules_score_is_noted(serve):
    sitting = opened(
        serve(), ">north: AEINRST 8D RETAINS +1066 1066\n>south: OOZ E7 Z.OO +28 28\n>south: OOZ -- -28 0\n"
    )
    assert [move["note"] for move in moves_of(sitting)] == ["The rules give 66.", "Withdrawn. The rules give 13."]
    assert (sitting.view["scores"], sitting.view["over"]) == ([1066, 0], False)
    assert "cut short" in sitting.state["notice"] and "for 2 moves" in sitting.state["notice"]


def test_a_finished_game_is_saved_as_gcg_that_opens_again(serve, tmp_path):
    client, record = serve(), careless_record(3, players=3, **FEW_TILES)
    sitting = Sitting(client, client.ask("records", record.line().encode())["id"])
    status, saved = client.send(f"/api/{sitting.path}/gcg")
    evaluation.write_gcg(record, tmp_path / "game.gcg")
    assert (status, saved, sitting.state["saves_as"]) == (200, (tmp_path / "game.gcg").read_bytes(), ["record", "gcg"])
    again = opened(client, saved.decode())
    assert (again.view["scores"], again.view["board"]) == (record.scores, sitting.view["board"])
    assert [move.get("tiles") for move in moves_of(again)] == [move.get("tiles") for move in moves_of(sitting)]
    assert "once it is over" in client.refusal(f"{client.start('classic', [None, 'greedy']).path}/gcg")
    assert "cannot hold" in client.refusal(f"{client.start('lucky', [None, 'greedy']).path}/gcg")


def test_a_bad_file_is_explained(serve):
    client = serve()
    for text, reason in [
        ("", "holds no GCG game"),
        (CLUB_GAME.replace("11A DOG.", "11Z DOG."), "line 18"),
        (CLUB_GAME + CLUB_GAME.replace("bo", "al"), "holds one game"),
        (GERMAN, "a first line such as '#tile-distribution german'"),
        ("#tile-distribution spanish\n>a: AB 8G AB +8 8\n>b: - +0 0\n", "Start wordzoo play with its --set language"),
        (">a: - +0 0\n" * 10_001, "10,001 lines"),
    ]:
        assert reason in client.refusal("records?name=Game.GCG", text.encode())


def test_a_file_is_read_in_the_language_that_it_names_or_that_fits_it(serve, in_german):
    named = opened(serve(), "#tile-distribution german\n" + GERMAN)
    unnamed = opened(in_german, GERMAN)
    assert unnamed.frames == named.frames
    assert [move["note"] for move in moves_of(named)] == [None, None]
    assert named.state["rules"]["letter_values"]["Ä"] == 6
    assert opened(in_german, CLUB_GAME).frames == opened(serve(), CLUB_GAME).frames
    assert "line 2" in in_german.refusal("records", b"#tile-distribution polish\n>a: AB 8Z AB +8 8\n>b: - +0 0\n")


def test_a_record_in_another_language_opens_where_the_server_has_its_words(serve, in_german):
    watched = in_german.start("unscrabbled", ["greedy"]).finish()
    again = Sitting(in_german, in_german.ask("records", watched.record())["id"])
    assert (again.view, again.state["rules"]["letters"][-3:]) == (watched.view, "ÄÖÜ")
    assert "--lexicon, and with --set language='de'" in serve().refusal("records", watched.record())
