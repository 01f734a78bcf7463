"""A person's games outlast the server of `wordzoo play`."""

import datetime
import json
import os
import re
import shutil
import subprocess
import sys
import time

import pytest
from serving import SHORT, Client, Sitting, different_words, shortest_word, stop_time
from support import ROOT

from wordzoo import policies
from wordzoo.app.web import routes, saved_games, store

FORMAT_1 = ROOT / "tests" / "recorded" / "saved-game-format-1.json"
KEY = "0123456789abcdef"


@pytest.fixture
def games(tmp_path):
    return tmp_path / "data" / "games"


def listed(client, most=10):
    return client.ask(f"unfinished?most={most}")["games"]


def begun(client, players=(None,), **more):
    sitting = client.start("unscrabbled", list(players), **more)
    sitting.play(shortest_word)
    return sitting


def put(games, content, key=KEY):
    games.mkdir(parents=True, exist_ok=True)
    (path := games / f"{key}.json").write_text(content if isinstance(content, str) else json.dumps(content))
    return path


@pytest.mark.parametrize("game", SHORT)
def test_a_game_goes_on_under_its_own_rules_as_if_the_server_had_never_stopped(serve, monkeypatch, tmp_path, game):
    client = serve(game, SHORT[game])
    sitting, choose = (
        client.start(game, ["random", None], clock=None),
        policies.load("greedy", game, **SHORT[game]).move,
    )
    while not any(move["seat"] == 1 for frame in sitting.frames for move in frame["moves"]):
        sitting.play(choose)
    monkeypatch.setenv("WORDZOO_DATA", str(shutil.copytree(tmp_path / "data", tmp_path / "copy")))
    later = serve()
    assert later.ask(sitting.path) == client.ask(sitting.path)
    (entry,) = listed(later)
    assert (entry["id"], entry["game"], entry["scores"]) == (sitting.key, game, sitting.view["scores"])
    assert "seed" not in json.dumps(entry)

    assert Sitting(later, sitting.key).finish(choose).record() == sitting.finish(choose).record()
    last = serve()
    assert (last.ask(f"{sitting.path}?seat=0"), listed(last)) == (client.ask(f"{sitting.path}?seat=0"), [])


def test_a_killed_server_loses_nothing(serve):
    command = [sys.executable, "-c", "from wordzoo.app.cli import main; main()", "play", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            sitting = begun(Client(int(re.search(r":(\d+)/", process.stdout.readline())[1])), [None, "greedy"])
        finally:
            process.kill()
    sitting.client = serve()
    sitting.play(shortest_word)
    assert (sitting.view["words"][0], len(sitting.frames)) == (2, 3)


def test_the_list_the_hints_and_the_reveal_are_kept_and_the_clock_waits(serve, monkeypatch):
    clock, client = stop_time(monkeypatch), serve()
    sitting = client.start("dream_original", [None, "greedy"], clock=60)
    for move in (words := different_words(sitting.view, 2)):
        sitting.do("move", move=move)
    sitting.ask("hint")
    clock.now = 25
    client.stop()
    clock.now, sitting.client = 9000, serve()
    sitting.ask("hint")  # the same position, so no second hint
    state = sitting.load().state
    assert ([move["move"] for move in state["listed"]], state["hints"], state["seconds_left"]) == (words, 1, 35)
    clock.now += 35
    assert sitting.load().state["status"] == "reveal"
    sitting.client = serve()
    assert [sitting.load().state[key] for key in ("status", "timed_out", "listed")] == ["reveal", True, []]
    sitting.do("advance")
    assert sitting.state["seconds_left"] == 60


def test_a_running_clock_is_saved_with_no_request_and_disturbs_no_other_server(serve, monkeypatch, games):
    monkeypatch.setattr(routes, "SECONDS_BETWEEN_CLOCK_SAVES", 0.01)
    clock, one, other = stop_time(monkeypatch), serve(), serve()
    sitting = Sitting(other, one.start("one_percent", [None], clock=60).key)
    clock.now, deadline = 20, time.monotonic() + 60
    while json.loads((games / f"{sitting.key}.json").read_text())["sitting"]["seconds_left"] != 40:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    sitting.do("move", move=different_words(sitting.view, 1)[0])
    clock.now = 30
    one.stop()
    assert len(serve().ask(sitting.path)["listed"]) == 1


def test_a_daily_game_is_continued_as_the_same_try_on_its_own_day(serve, monkeypatch):
    sitting = serve().start_daily("Ada")
    sitting.ask("hint")
    sitting.play(shortest_word)
    day = sitting.state["daily"]["day"]
    assert [entry["id"] for entry in serve().ask("daily/unfinished")["games"]] == [sitting.key]
    sitting.client = serve(lexicon="standard")
    assert sitting.client.ask("daily/unfinished")["games"] == []
    monkeypatch.setattr(routes, "today", lambda: datetime.date.fromisoformat(day) + datetime.timedelta(1))
    assert serve().ask("daily/unfinished")["games"] == []
    sitting.finish(shortest_word)
    rows = serve().ask(f"daily?day={day}")["rows"]
    assert [(row["name"], row["hints"], row["tries"]) for row in rows] == [("Ada", 1, 1)]


def test_a_request_that_is_sent_again_is_done_once_even_after_a_restart(serve):
    client, wanted = serve(), {"game": "unscrabbled", "players": [None]}
    key = client.ask("matches", wanted, **{"Idempotency-Key": "new"})["id"]
    sitting = Sitting(client, key)
    body = {"revision": 0, "move": shortest_word(sitting.view)}
    answer = client.ask(f"{sitting.path}/move", body, **{"Idempotency-Key": "first"})
    for server in (client, serve()):
        assert server.ask(f"{sitting.path}/move", body, **{"Idempotency-Key": "first"}) == answer
        assert server.send(f"/api/{sitting.path}/move", body, **{"Idempotency-Key": "second"})[0] == 409
        assert server.ask("matches", wanted, **{"Idempotency-Key": "new"})["id"] == key
        assert len(listed(server)) == 1


def test_two_servers_share_one_game(serve):
    one, other = serve(), serve()
    here = begun(one)
    there = Sitting(other, here.key)
    there.play(shortest_word)
    assert "moved on" in here.refusal("move", 409, move=shortest_word(here.view))
    here.load().play(shortest_word)
    assert there.load().view["words"] == [3]
    for _ in range(2):
        other.ask(f"{there.path}/discard", {})
    assert "no longer here" in here.refusal("move", 404, move=shortest_word(here.view))
    assert listed(one) == []


def test_a_server_does_not_write_over_a_move_that_another_made_while_it_thought(serve, monkeypatch):
    one, other = serve(), serve()
    here = begun(one)
    there, saved_form = Sitting(other, here.key), store.saved_form

    def overtaken(match):
        monkeypatch.setattr(store, "saved_form", saved_form)
        there.play(policies.load("greedy", "unscrabbled").move)
        return saved_form(match)

    monkeypatch.setattr(store, "saved_form", overtaken)
    assert "another window" in here.refusal("move", 409, move=shortest_word(here.view))
    assert here.load().frames == there.frames


def test_a_game_says_what_it_needs_and_its_file_names_no_module_or_path(serve, tmp_path, monkeypatch, games):
    (tmp_path / "saved_bot.py").write_text("open('imported', 'w').close()\ndef play(observation, mask): return 0\n")
    (tmp_path / "words.txt").write_text("\n".join(first + second for first in "aeiotä" for second in "nrste"), "utf-8")
    monkeypatch.chdir(tmp_path)
    language = "unscrabbled", {"language": "de", "turns": 2}
    whole = serve(*language, "words.txt", ["saved_bot:play"])
    sitting = whole.start("unscrabbled", [None, "saved_bot:play"])
    (tmp_path / "imported").unlink()
    monkeypatch.delitem(sys.modules, "saved_bot")
    content, wordless, botless = (games / f"{sitting.key}.json").read_bytes(), serve(), serve(*language, "words.txt")
    for client, need in ((wordless, r"'words.txt'.*--lexicon.*language='de'"), (botless, "'saved_bot:play'.*--policy")):
        assert re.search(need, client.refusal(sitting.path))
        assert listed(client)[0]["problem"] == client.refusal(sitting.path)
    assert ((games / f"{sitting.key}.json").read_bytes(), (tmp_path / "imported").exists()) == (content, False)

    sitting.finish(lambda _: sitting.ask("hint")["move"])
    assert botless.ask(sitting.path) == whole.ask(sitting.path)  # a finished game needs no opponent


def test_a_file_of_format_1_opens_and_is_played_to_its_end(serve, games):
    put(games, FORMAT_1.read_text())
    sitting = Sitting(serve(), KEY)
    state = sitting.state
    assert (state["names"], state["hints"], state["revision"]) == (["Zoë", "greedy"], 1, 4)
    assert (sitting.view["scores"], [move["move"] for move in state["listed"]]) == ([64.0, 204.0], ["11G SLUGGARD"])
    assert 0 < state["seconds_left"] <= 140 < state["clock"]
    sitting.do("submit")
    assert sitting.frames[-1]["moves"][0]["move"] == "11G SLUGGARD"
    assert sitting.finish(lambda _: "pass").state["ended"]


def test_damaged_and_newer_files_are_explained_and_left(serve, games):
    client, good = serve(), json.loads(FORMAT_1.read_text())

    def with_record(**changes):
        return good | {"record": good["record"] | changes}

    for content, reason in [
        (FORMAT_1.read_text()[:200], "is not JSON"),
        ("\0" * 99, "binary"),
        (good | {"format": 2, "more": 1}, "newer WordZoo"),
        (good | {"person": 1}, "do not fit"),
        (good | {"finished": True}, "do not lead to"),
        (good | {"daily": {"day": "2031-03-14", "key": "../../elsewhere"}}, "daily.key"),
        (good | {"daily": {"day": "2031-03-14", "key": "0" * 32}}, "not a daily board"),
        (good | {"sitting": good["sitting"] | {"listed": ["8H ZZZ"]}}, "damaged in its list"),
        (with_record(players=["\ud800", "greedy"]), "is not JSON"),
        (with_record(env="wordzoo/chess-v0"), "chess"),
        (with_record(scores=[1, 2]), "do not lead to"),
        (with_record(moves=[[0, "8H ZZZ"]]), "damaged at move 1"),
        (with_record(options={"lexicon": "words.txt"}), "cannot be among"),
    ]:
        before = (path := put(games, content)).read_bytes()
        assert reason in client.refusal(f"matches/{KEY}")
        assert ([entry["id"] for entry in listed(client)], path.read_bytes()) == ([KEY], before)

    sitting = begun(client)
    path = put(games, {"format": 2}, sitting.key)
    sitting.play(shortest_word)
    assert ("newer WordZoo" in sitting.state["notice"], path.read_text()) == (True, '{"format": 2}')


def test_a_game_that_cannot_be_saved_says_so_goes_on_and_is_saved_once_it_can(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MOST_MATCHES", 2)
    client = serve()
    stored = begun(client)
    (tmp_path / "data").rename(tmp_path / "away")
    (tmp_path / "data").write_text("in the way")
    sitting = begun(client)
    assert "could not be saved" in sitting.state["notice"]
    stored.load()
    client.start("unscrabbled", ["random"])
    assert [entry["id"] for entry in listed(client)] == [sitting.key]
    (tmp_path / "data").unlink()
    (tmp_path / "away").rename(tmp_path / "data")
    assert sitting.load().state["notice"] is None
    assert Sitting(serve(), sitting.key).frames == sitting.frames


def test_a_page_that_is_ahead_of_the_saved_game_is_sent_all_of_it(serve, games):
    sitting = begun(serve())
    older = (games / f"{sitting.key}.json").read_text()
    sitting.play(shortest_word)
    put(games, older, sitting.key)
    sitting.client = serve()
    sitting.refusal("move", 409, move=shortest_word(sitting.view))
    assert (sitting.load().view["words"], sitting.state["since"]) == ([1], 0)


def test_a_game_that_memory_has_dropped_is_read_again(serve, monkeypatch):
    monkeypatch.setattr(store, "MOST_MATCHES", 1)
    client = serve()
    first, second = begun(client), begun(client)
    for sitting in (first, second, first):
        sitting.play(shortest_word)
    assert (first.view["words"], second.view["words"]) == ([3], [2])


def test_only_the_oldest_finished_games_are_pruned(serve, monkeypatch, games):
    monkeypatch.setattr(saved_games, "MOST_FINISHED", 2)
    client = serve("unscrabbled", {"max_words": 2})
    unfinished, newer = begun(client), put(games / "finished", {"format": 2})
    for path in (games / f"{unfinished.key}.json", newer):
        os.utime(path, (0, 0))
    keys = []
    for age in range(1, 4):
        keys.append(begun(client).finish(shortest_word).key)
        os.utime(games / "finished" / f"{keys[-1]}.json", (age, age))
    client.ask(f"matches/{keys[-1]}/discard", {})
    assert {path.stem for path in games.rglob("*.json")} == {unfinished.key, KEY, *keys[1:]}


def test_the_lobby_reads_only_the_games_that_it_shows(serve, monkeypatch, games):
    for number in range(300):
        os.utime(put(games, FORMAT_1.read_text(), f"{number:016x}"), (time.time() + number,) * 2)
    client, opened, read = serve(), [], saved_games.read_model
    monkeypatch.setattr(saved_games, "read_model", lambda *given: opened.append(given[1].stem) or read(*given))
    answer = client.ask("unfinished?most=2")
    assert (client.ask("daily/unfinished"), answer["total"]) == ({"games": []}, 300)
    assert [entry["id"] for entry in answer["games"]] == opened == [f"{299:016x}", f"{298:016x}"]
