"""What the server keeps and tells in the crossword games: the word on the board, and the secrets of a private rack."""

import json

import pytest
from serving import stop_time

ONE_RACK = {"tiles": dict.fromkeys("BCDFGHJKLMOPQSUVWXYZ", 0) | dict.fromkeys("RETAIN?", 1)}


@pytest.mark.parametrize(
    ("game", "listed", "boards", "played"),
    [
        ("dream_original", [], ["TRAIN"], ["TRAIN"]),
        ("dream_original", [], ["TRAIN", "TRAINE"], ["TRAIN"]),
        ("dream_original", [], ["TRAIN", ""], []),
        ("dream_original", ["rANT"], ["RANT"], ["RANT"]),
        ("dream_original", ["RANT"], ["rANT"], ["RANT"]),
        ("dream_original", ["RANT", "RETAIN"], ["TRAIN"], ["RETAIN", "TRAIN"]),
        ("dream_original", ["RANT", "RETAIN"], ["RAIN"], ["RANT", "RETAIN"]),
        ("one_percent", ["TRAIN"], ["AT"], ["TRAIN"]),
        ("one_percent", ["AT"], ["TRAIN"], ["TRAIN"]),
    ],
)
def test_a_time_out_takes_the_word_on_the_board_unless_it_costs_points(
    serve, monkeypatch, game, listed, boards, played
):
    time, limit = stop_time(monkeypatch), {"words_per_turn": 2} if game == "dream_original" else {}
    sitting = serve(game, ONE_RACK | limit).start(game, [None])
    for word in listed:
        sitting.do("move", move=f"8H {word}")
    for word in boards:
        sitting.ask("preview", sketch={"tiles": dict(enumerate(word, 112))})
    time.now = 300
    assert [move["word"] for move in sitting.load().frames[1]["moves"] if "word" in move] == played


def test_submit_takes_only_the_list(serve):
    sitting = serve("dream_original", ONE_RACK).start("dream_original", [None])
    sitting.ask("preview", sketch={"tiles": dict(enumerate("TRAIN", 112))})
    sitting.do("submit")
    assert [move["move"] for move in sitting.frames[1]["moves"]] == ["pass"]


def test_an_opponents_rack_and_exchange_are_told_only_after_the_game(serve, monkeypatch, tmp_path):
    (tmp_path / "swapper.py").write_text("def play(prompt):\n    return 'exchange ' + prompt.split('Rack: ')[-1][:5]\n")
    monkeypatch.syspath_prepend(tmp_path)
    client = serve("classic", {"max_idle_turns": 2}, extra_policies=["text:swapper:play"])
    sitting = client.start("classic", ["text:swapper:play", None])
    sitting.do("advance")
    assert sitting.frames[1]["moves"] == [{"seat": 0, "move": "exchange 5", "points": 0, "exchanged": 5}]
    told = json.dumps([client.ask(sitting.path), sitting.ask("hint")])

    sitting.do("move", move="pass")
    dealt, exchanged, _ = client.ask(sitting.path)["frames"]
    given_up = dealt["racks"][0][:5]
    assert exchanged["moves"][0]["move"] == f"exchange {given_up}"
    assert [secret for secret in (given_up, exchanged["racks"][0], '"racks"') if secret in told] == []
