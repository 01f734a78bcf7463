"""The server of `wordzoo play`. The page itself is tested in ../browser/."""

import datetime
import io
import json
import shutil
import threading
import urllib.request

import pytest
from serving import SHORT, Sitting, different_words, shortest_word, stop_time
from support import ROOT

from wordzoo import evaluation, policies
from wordzoo.app.web import server, store
from wordzoo.app.web.guard import MOST_UPLOAD_BYTES
from wordzoo.envs import GameBatch, crossword, unscrabbled
from wordzoo.envs.recorded import replay
from wordzoo.envs.recorded.records import parse_records

DAY = datetime.date(2031, 3, 14)


@pytest.fixture
def serve(serve, monkeypatch):
    monkeypatch.setattr("wordzoo.app.web.daily.today", lambda: DAY)
    monkeypatch.setattr("wordzoo.app.web.routes.today", lambda: DAY)
    return serve


def record_in(line):
    return next(parse_records(io.BytesIO(line), "The record"))


@pytest.mark.parametrize("game", SHORT)
def test_a_game_is_played_to_the_end_saved_and_opened_again(serve, game):
    client = serve(game, SHORT[game])
    sitting = client.start(game, ["greedy", None], name=" Invité ")
    assert "once it is over" in client.refusal(f"{sitting.path}/record")
    assert "after the game" in client.refusal(f"{sitting.path}/review")
    assert "cannot see" in client.refusal(f"{sitting.path}?seat=0")
    sitting.finish(policies.load("greedy", game, **SHORT[game]).move)

    record = record_in(sitting.record())
    assert record.players == ["greedy", "Invité"]
    assert record.scores == sitting.view["scores"]
    assert "forfeit" not in [move for _, move in record.moves]
    true_views = [batch.view(0, 1) for batch in replay.positions(record)]
    for frame in sitting.frames[:-1]:
        assert frame["view"] in true_views
        assert frame.keys() == {"view", "moves", "gains"}
        assert game != "unscrabbled" or {move["seat"] for move in frame["moves"]} <= {1}
    assert str(record.seed) not in json.dumps([sitting.state, sitting.frames])

    opened = client.ask("records", sitting.record())
    frames = client.ask(f"matches/{opened['id']}?seat=1")["frames"]
    assert [frame["view"] for frame in frames] == [frame["view"] for frame in sitting.frames]
    assert [(move["seat"], move["move"]) for frame in frames for move in frame["moves"]] == record.moves
    assert ("racks" in frames[0]) == (game == "classic")
    assert ("hands" in frames[0]) == game.startswith("lucky")


@pytest.mark.parametrize("game", ["dream_original", "one_percent"])
def test_a_reveal_adds_up_to_what_the_rules_paid(serve, game):
    frames = serve(game, SHORT[game]).start(game, ["greedy", "greedy", "search", "random"]).finish().frames
    for frame in frames[1:]:
        words = [move for move in frame["moves"] if "word" in move]
        paid = [sum(move["paid"] for move in words if move["seat"] == seat) for seat in range(4)]
        assert paid == pytest.approx(frame["gains"])
        placed = {(move["move"], move["points"]) for move in words if move["placed"]}
        assert [points for _, points in placed] == sorted(move["points"] for move in words)[-1:]
    ways = {move["ways"] for frame in frames for move in frame["moves"] if "word" in move}
    assert max(ways) > 1
    assert (0 in ways) == (game == "one_percent")


def test_a_stale_repeated_or_illegal_move_changes_nothing(serve):
    client = serve()
    sitting = client.start("unscrabbled", [None])
    move = shortest_word(sitting.view)
    sitting.do("move", move=move)
    before = client.ask(sitting.path)
    assert "moved on" in sitting.refusal("move", 409, move=move, revision=0)
    assert "moved on" in sitting.refusal("move", 409, move=shortest_word(sitting.view), revision=2)
    assert "moved on" in sitting.refusal("advance", 409)
    assert "is not a word and then its tiles" in sitting.refusal("move", move="forfeit")
    assert "no list" in sitting.refusal("submit")
    assert client.ask(sitting.path) == before


def test_a_move_sent_twice_at_once_is_played_once(serve):
    client = serve("lucky", {"hand_size": 20})
    sitting, statuses = client.start("lucky", [None, "random"]), []
    body = {"revision": 0, "move": "draw"}
    threads = [
        threading.Thread(target=lambda: statuses.append(client.send(f"/api/{sitting.path}/move", body)[0]))
        for _ in range(4)
    ]
    for action in (threading.Thread.start, threading.Thread.join):
        list(map(action, threads))
    assert sorted(statuses) == [200, 409, 409, 409]
    assert len(sitting.load().view["hand"]) == 21


def test_only_tiles_that_go_on_to_a_word_are_offered(serve):
    sitting = serve("unscrabbled", {"size": 5}).start("unscrabbled", [None])
    moves = unscrabbled.legal_moves(sitting.view["grid"]).best_first()
    word, *names = moves.notation(0).split()
    path = [(int(name[1]) - 1) * 5 + "abcde".index(name[0]) for name in names]
    for length, tile in enumerate(path):
        assert tile in sitting.ask("preview", sketch={"path": path[:length]})["next"]
    assert sitting.ask("preview", sketch={"path": path})["move"]["points"] == moves.scores[0]
    assert path in sitting.ask("preview", sketch={"letters": word})["paths"]

    letters = "".join(sitting.view["grid"])
    seconds = {letters[tile] for tile in sitting.ask("preview", sketch={"path": path[:1]})["next"]}
    assert word[1] in seconds <= {move[1] for move in moves if move[0] == word[0]}
    assert sitting.ask("preview", sketch={"letters": "QQ"}) == {"paths": []}
    for wrong in ([path[0], path[0]], [*path, 25], [26], [10**30]):
        assert sitting.ask("preview", sketch={"path": wrong})["refusal"] == "No word goes that way."


def test_tiles_on_squares_are_judged_as_a_move(serve):
    sitting = serve().start("one_percent", [None])
    for _ in range(3):
        board, moves = (
            "".join(sitting.view["board"]),
            crossword.legal_moves(sitting.view["board"], sitting.view["rack"]),
        )
        hint = sitting.ask("hint")
        assert hint["points"] == moves.scores.max()
        del hint["why"], hint["reason"]
        assert sitting.ask("preview", sketch={"tiles": hint["tiles"]}) == {"move": hint}
        sitting.do("move", move=hint["move"])
        sitting.do("submit")
        sitting.do("advance")
        after = enumerate("".join(sitting.view["board"]))
        assert {str(square): letter for square, letter in after if letter != board[square]} == hint["tiles"]
    for squares, reason in [
        ((0, 16), "one row or one column"),
        ((0, 2), "gap on B1"),
        ((112,), "empty"),
        ((225,), "empty"),
    ]:
        assert reason in sitting.ask("preview", sketch={"tiles": dict.fromkeys(squares, "A")})["refusal"]


def test_a_list_is_edited_until_it_is_submitted(serve):
    sitting = serve("dream_original", {"words_per_turn": 2}).start("dream_original", [None])
    first, second, third = different_words(sitting.view, 3)
    sitting.do("move", move=first)
    assert "already on the list" in sitting.refusal("move", move=first)
    assert sitting.ask("hint")["word"].upper() != first.split()[1].upper()
    sitting.do("move", move=second)
    assert "full" in sitting.refusal("move", move=third)
    assert "not on your list" in sitting.refusal("withdraw", move=third)
    sitting.do("withdraw", move=first)
    sitting.do("move", move=third)
    assert len(sitting.frames) == 1
    sitting.do("submit")
    assert [move["move"] for move in sitting.frames[-1]["moves"]] == [second, third]
    assert sitting.state["status"] == "reveal"
    sitting.refusal("submit", 409)


def test_the_clock_submits_the_list_and_waits_during_the_reveal(serve, monkeypatch):
    time = stop_time(monkeypatch)
    sitting = serve().start("one_percent", [None, "greedy"])
    first, second, late = different_words(sitting.view, 3)
    sitting.do("move", move=first)
    time.now = 299
    sitting.do("move", move=second)
    assert (sitting.state["seconds_left"], len(sitting.state["listed"])) == (1, 1)
    time.now = 300
    sitting.refusal("move", 409, move=late)
    time.now = 10_000
    assert (sitting.load().state["timed_out"], len(sitting.frames)) == (True, 2)
    assert sitting.frames[1]["moves"][0]["move"] == second
    sitting.do("advance")
    assert (sitting.state["seconds_left"], sitting.state["timed_out"]) == (300, False)


def test_the_review_has_the_searchs_move_in_each_of_the_persons_positions(serve):
    client = serve()
    sitting = client.start("one_percent", [None, "greedy"]).finish(policies.load("random", "one_percent").move)
    rows = []
    while len(rows) < (page := client.ask(f"{sitting.path}/review?start={len(rows)}"))["total"]:
        rows += page["rows"]
    assert [row["step"] for row in rows] == list(range(1, len(sitting.frames)))
    for row, before, after in zip(rows, sitting.frames, sitting.frames[1:], strict=False):
        best = crossword.best_moves(before["view"]["board"], before["view"]["rack"])
        assert [move["points"] for move in row["advised"]] == best.scores[:1].tolist()
        assert [move["move"] for move in row["yours"]] in ([after["moves"][0]["move"]], [])
    assert any(row["yours"][0]["move"] != row["advised"][0]["move"] for row in rows if row["yours"])


def test_a_request_cannot_name_a_file_or_a_module(serve, tmp_path, monkeypatch):
    (tmp_path / "unoffered.py").write_text("open('imported', 'w').close()\nplay = print\n")
    (tmp_path / "words.txt").write_text("cat\ndog\n")
    monkeypatch.chdir(tmp_path)
    client, checkpoint = serve("unscrabbled", {"max_words": 1}), str(ROOT / "checkpoints" / "lucky")
    for name in ("unoffered:play", checkpoint, f"search@guide={checkpoint}", "search@against=unoffered:play"):
        assert "not on offer" in client.refusal("matches", {"game": "lucky", "players": [None, name]})
    assert "lexicon" in client.refusal("matches", {"game": "lucky", "players": [None, "club"], "lexicon": "words.txt"})
    record = json.loads(client.start("unscrabbled", ["greedy"]).finish().record())
    theirs = {"lexicon": "words.txt", "lexicon_digest": GameBatch("lucky", lexicon="words.txt").options.lexicon.digest}
    assert "does not have" in client.refusal("records", record | theirs)
    assert "cannot be among" in client.refusal("records", record | {"options": {"lexicon": "words.txt"}})
    assert not (tmp_path / "imported").exists()
    assert client.send("/../routes.py")[0] == 404


def test_what_the_command_line_names_is_offered(serve, tmp_path, monkeypatch, caplog):
    (tmp_path / "my_bots.py").write_text("def first(observation, mask): return 0\ndef broken(*_): return 1 / 0\n")
    (tmp_path / "words.txt").write_text("\n".join(first + second for first in "aeiot" for second in "nrste"))
    monkeypatch.chdir(tmp_path)
    bots = ["my_bots:first", "my_bots:broken"]
    client = serve("unscrabbled", {"turns": 2, "players": 2}, "words.txt", bots)
    games = client.ask("offer")["games"]
    assert (games["unscrabbled"]["seat_counts"], games["lucky"]["seat_counts"]) == ([2], [2, 3, 4])
    games = serve(extra_policies=["patient@20"]).ask("offer")["games"]
    assert ["patient@20" in games[game]["opponents"] for game in ("unscrabbled", "lucky")] == [False, True]
    assert "for 2 players, not 1" in client.refusal("matches", {"game": "unscrabbled", "players": [None]})

    line = client.start("unscrabbled", bots).finish().record()
    moves = [(seat, len(move.split()[0]) if seat == 0 else move) for seat, move in record_in(line).moves]
    assert moves == [(0, 2), (1, "forfeit")] * 2
    assert "ZeroDivisionError" in caplog.text
    assert client.ask("records", line)["games"] == 1
    assert "--lexicon" in serve().refusal("records", line)


def test_a_checkpoints_folder_plays_the_game_that_it_was_trained_on(serve, tmp_path):
    folder = str(shutil.copytree(ROOT / "checkpoints" / "lucky", tmp_path / "run"))
    client = serve(extra_policies=[folder])
    assert [game for game, entry in client.ask("offer")["games"].items() if folder in entry["opponents"]] == ["lucky"]
    record = record_in(client.start("lucky", [folder, None]).finish(policies.load("random", "lucky").move).record())
    trained, turns = policies.load("trained", "lucky"), zip(replay.positions(record), record.moves, strict=False)
    moves = [(move, trained.move(batch.view(0, 0))) for batch, (seat, move) in turns if seat == 0]
    assert record.players == [folder, "You"]
    assert {played == expected for played, expected in moves} == {True}


def test_the_adviser_is_the_search_whether_or_not_its_network_fits(serve):
    for client in (serve(), serve("lucky_long", {"wilds": "JQXZ"})):
        assert client.start("lucky_long", [None, "greedy"]).state["adviser"] == "search"


def test_each_seat_keeps_to_its_own_vocabulary(serve):
    client = serve("unscrabbled_duel", {"vocabulary": [10, 20], "max_words": 3})
    sitting = client.start("unscrabbled_duel", [None, "trained"])
    sitting.finish(lambda _: sitting.ask("hint")["move"])
    assert (sitting.view["words"], len(record_in(sitting.record()).moves)) == ([3, 3], 6)


def test_trained_is_offered_in_every_game(serve):
    """One leg of CI runs this without torch."""
    assert [game for game, entry in serve().ask("offer")["games"].items() if "trained" in entry["opponents"]] == list(
        SHORT
    )


def test_other_sites_and_hosts_are_refused(serve):
    client = serve()
    own = f"localhost:{client.port}"
    assert client.send("/api/daily/matches", {}, Host=own, Origin=f"http://{own}")[0] == 200
    assert client.send("/", **{"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})[0] == 200
    for headers in (
        {"Host": f"other.example:{client.port}"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert client.send("/api/daily/matches", {}, **headers)[0] == client.send("/", **headers)[0] == 403


def test_uploads_are_limited_and_bad_ones_are_explained(serve):
    client = serve("unscrabbled", {"max_words": 2})
    assert client.send("/api/records", b"", **{"Content-Length": MOST_UPLOAD_BYTES + 1}) == (
        413,
        b'{"error":"That is over the limit of 4 MB."}',
    )
    assert client.send("/api/records", b"", **{"Transfer-Encoding": "chunked"})[0] == 411
    lines = [client.start("unscrabbled", ["random"]).finish().record() for _ in range(2)]
    record = json.loads(lines[0])
    for content, reason in [
        (b"", "no games"),
        (bytes(range(256)), "binary"),
        (lines[0][:90], "cut short"),
        (record | {"scores": [1]}, "its moves make"),
        (record | {"moves": record["moves"][:1]}, "before the game is over"),
        (record | {"moves": [[0, "\ud800"]]}, "move 1"),
        (record | {"players": ["a"] * 101}, "takes 100"),
    ]:
        assert reason in client.refusal("records", content)
    assert "no game 3" in client.refusal("records?number=2", b"".join(lines))

    opened = client.ask("records?number=1", (b"".join(lines) + lines[0][:90]).decode().encode("utf-16"))
    sitting = Sitting(client, opened["id"])
    assert (opened["games"], sitting.record()) == (2, lines[1])
    assert "cut short in game 3" in sitting.state["notice"]
    assert "no seat" in sitting.refusal("hint")
    assert Sitting(client, client.ask("records", record | {"players": ["\ud800"]})["id"]).state["names"] == ["?"]


@pytest.mark.parametrize(
    ("wanted", "reason"),
    [
        ({"game": "luckyy"}, "Did you mean 'lucky'"),
        ({"players": [None, None]}, "one person"),
        ({"players": []}, "not 0"),
        ({"name": "x" * 41}, "name"),
        ({"name": "\ud800"}, "name"),
        ({"clock": 0}, "clock"),
        ({"choices": {"rounds": 2}}, "not offered with 2 as 'rounds'"),
        ({"choices": {"special_tiles": {}}}, "not offered"),
        ({"choices": {"lexicon": "words.txt"}}, "not offered"),
    ],
)
def test_a_bad_new_game_is_explained(serve, wanted, reason):
    assert reason in serve().refusal("matches", {"game": "lucky", "players": [None, "club"], **wanted})


def test_an_option_that_the_command_line_set_cannot_be_chosen(serve):
    client, wanted = serve("lucky", {"rounds": 2}), {"players": [None, "greedy"], "choices": {"rounds": 3}}
    assert [client.ask("offer")["games"][game]["choices"] for game in ("lucky", "lucky_long")] == [
        {},
        {"rounds": [1, 3]},
    ]
    assert "not offered" in client.refusal("matches", {"game": "lucky", **wanted})
    assert client.start("lucky_long", **wanted).state["rules"]["rounds"] == 3


def test_a_full_server_forgets_watched_games_before_a_persons(serve, monkeypatch):
    monkeypatch.setattr(store, "MOST_MATCHES", 3)
    client = serve()
    own, *watched = (client.start("unscrabbled", [player]) for player in (None, "random", "random", "random"))
    assert "no longer here" in client.refusal(watched[0].path, status=404)
    assert [sitting.load().state["status"] for sitting in (own, *watched[1:])] == ["yours", "bots", "bots"]


def standings(client):
    return [(row["name"], row["hints"], row["tries"]) for row in client.ask("daily")["rows"]]


def test_the_daily_board_is_the_dates_and_marks_hints_and_second_tries(serve):
    one, other = serve("unscrabbled", {"size": 4}), serve()
    board = GameBatch("unscrabbled")
    board.reset([20310314])
    first = one.start_daily()
    assert first.view == board.view(0, 0)
    first.finish(shortest_word)

    given_up = other.start_daily("you")
    given_up.do("move", move=shortest_word(given_up.view))
    third, guest = one.start_daily(), other.start_daily("Guest")
    assert guest.ask("hint") == guest.ask("hint")
    for sitting in (third, guest):
        sitting.finish(shortest_word)
    assert standings(serve()) == [("You", 0, 1), ("You", 0, 3), ("Guest", 1, 1)]
    assert {row["score"] for row in one.ask("daily")["rows"]} == {first.view["scores"][0]}
    assert standings(serve(lexicon="standard")) == one.ask("daily?day=2031-03-13")["rows"] == []


def test_the_bots_daily_results_are_real_and_kept(serve, monkeypatch):
    monkeypatch.setattr("wordzoo.app.web.catalogue.BUILT_IN", ("greedy", "search"))
    client = serve(extra_policies=["greedy@10"])
    assert client.ask("daily")["bots_to_play"] == ["greedy", "greedy@10"]
    for _ in range(3):
        rows = client.ask(f"daily/bots?day={DAY}", {})["rows"]
    assert [row["name"] for row in rows] == ["greedy", "greedy@10"]
    assert rows[0]["score"] == evaluation.evaluate("unscrabbled", "greedy", games=1, seed=20310314).summary["mean"]
    assert "longest_word" not in rows[0]
    later = serve()
    later.start_daily().finish(shortest_word)
    kept = later.ask("daily")
    assert ([row["name"] for row in kept["rows"]], kept["bots_to_play"]) == (["greedy", "You"], [])
    assert len(kept["rows"][0]["longest_word"]) > 6
    assert "Nobody played" in client.refusal("daily/bots?day=2031-03-15", {})


def test_stored_results_open_and_damaged_ones_are_reported_and_left(serve, tmp_path):
    folder = tmp_path / "data" / "daily" / DAY.isoformat()
    folder.mkdir(parents=True)
    text = (ROOT / "tests" / "recorded" / "daily-result-format-1.json").read_text()
    (folder / "stored.json").write_text(text)
    damaged = {"cut": text[:50], "newer": text.replace('"format": 1', '"format": 2'), "wrong": "[]", "zeros": "\0" * 9}
    for name, content in damaged.items():
        (folder / f"{name}.json").write_text(content)
    client = serve()
    client.start_daily().finish(shortest_word)
    assert standings(client) == [("You", 2, 1), ("You", 0, 2)]
    problems = client.ask("daily")["problems"]
    assert [f"{name}.json" in problem for name, problem in zip(damaged, problems, strict=True)] == [True] * 4
    assert "newer WordZoo" in problems[1]
    assert {name: (folder / f"{name}.json").read_text() for name in damaged} == damaged


def test_a_result_that_cannot_be_saved_is_said_so_and_saved_once_it_can(serve, tmp_path):
    (tmp_path / "data").write_text("in the way")
    client = serve()
    sitting = client.start_daily().finish(shortest_word)
    assert "could not be saved" in sitting.state["notice"]
    (tmp_path / "data").unlink()
    assert sitting.load().state["notice"] is None
    assert standings(client) == [("You", 0, 1)]


def test_the_command_serves_the_page_and_opens_it(wordzoo, monkeypatch, tmp_path):
    monkeypatch.setenv("WORDZOO_DATA", str(tmp_path))
    built, seen, build = [], [], server.build_server
    monkeypatch.setattr(server, "build_server", lambda *given: built.append(build(*given)) or built[0])

    def browse(address):
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as page:
                seen.extend([address, page.read()])
        finally:
            built[0].should_exit = True

    monkeypatch.setattr("webbrowser.open", browse)
    code, output, _ = wordzoo("play", "lucky", "--port", 0)
    assert (code, seen[0].endswith("/#/new/lucky"), seen[0] in output) == (0, True, True)
    assert seen[0].startswith("http://127.0.0.1:")
    assert b"<title>WordZoo</title>" in seen[1]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([], "is in use"),
        (["luck"], "Did you mean 'lucky'"),
        (["--set", "players=3"], "needs the game"),
        (["one_percent", "--set", "players=9"], "at most 8"),
        (["--lexicon", "missing.txt"], "missing.txt"),
        (["--policy", "no_such_module:play"], "Cannot import"),
        (["unscrabbled", "--policy", "patient"], "patient"),
    ],
)
def test_the_command_explains_what_is_wrong(wordzoo, arguments, reason):
    with server.listen(0) as taken:
        code, _, errors = wordzoo("play", *arguments, "--no-browser", "--port", taken.getsockname()[1])
    assert code == 2
    assert reason in errors
