"""The `openai:` policy, against a mock server on loopback."""

import json
import os
import pickle
import signal
import socket
import threading
import time
import traceback
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from wordzoo import evaluation, policies
from wordzoo.envs import InputError
from wordzoo.policies.text import model

pytest.importorskip("openai")
pytestmark = pytest.mark.filterwarnings("ignore:Illegal action", "ignore:.* left a game unplayed")

KEY = "sk-test-0123456789abcdef"
GRID = {"grid": ["CATS", "XXXE", "XXXX", "XXXX"]}
THREE_MOVES = {"games": 1, "turns": 3, "max_cycles": 3}
USAGE = {"prompt_tokens": 100, "completion_tokens": 10}


class Handler(BaseHTTPRequestHandler):
    """It takes the next step of the server's script, or else plays the last move that the prompt lists."""

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append({**self.body, "path": self.path, "key": self.headers["Authorization"]})
        (self.server.script.pop(0) if self.server.script else completion())(self)

    def send(self, status, body, headers=(), missing=0):
        content = body.encode() if isinstance(body, str) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content) + missing, **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


def completion(content="MOVE: {}", reason="stop", usage=USAGE):
    def step(handler):
        listed = handler.body["messages"][0]["content"].partition("LEGAL MOVES")[2].partition("\n\n")[0]
        message = {"role": "assistant", "content": content and content.format(listed.rpartition("\n")[2])}
        handler.send(200, {"choices": [{"message": message, "finish_reason": reason}], "usage": usage})

    return step


def refusal(status, message="No", code=None, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return lambda handler: handler.send(status, {"error": {"message": message, "code": code}}, named)


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("OPENAI_") or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.requests, mock.script, mock.url = [], [], f"http://127.0.0.1:{mock.server_port}/v1"
        mock.name = f"openai:org/tiny:1b@url={mock.url}@list_moves=3"
        monkeypatch.setenv("OPENAI_BASE_URL", mock.url)  # No test may fall back on the library's own address.
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setattr("wordzoo.evaluation.playing.calls._FIRST_WAIT", 0)
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


def all_files():
    return b"".join(path.read_bytes() for path in Path().rglob("*") if path.is_file()).decode(errors="replace")


def test_the_name_gives_the_model_the_address_and_the_settings(server, monkeypatch):
    monkeypatch.setenv("OTHER_KEY", "other")
    name = f"openai:@cf/tiny:1b@2024@url={server.url}/x@temperature=0@max_tokens=50@list_moves@key_env=OTHER_KEY"
    assert policies.load(name, "unscrabbled").move(GRID)
    (request,) = server.requests
    assert request.pop("messages")[0]["content"].startswith("RULES")
    assert request == {
        **{"model": "@cf/tiny:1b@2024", "temperature": 0, "max_tokens": 50},
        **{"path": "/v1/x/chat/completions", "key": "Bearer other"},
    }


def test_a_local_server_needs_no_key(server, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    assert policies.load(server.name, "unscrabbled").move(GRID)
    monkeypatch.delenv("OPENAI_BASE_URL")
    with pytest.raises(InputError, match="Set OPENAI_API_KEY"):
        policies.load("openai:tiny", "unscrabbled")


def test_tokens_are_recorded_and_the_key_is_not(server, wordzoo):
    server.script += [refusal(500, f"Bad day for {KEY}")] * 4 + [completion(f"You sent {KEY}.\nMOVE: {{}}")]
    _, output, errors = wordzoo("evaluate", "unscrabbled", "--policy", server.name, "--games", 2, "--set=max_cycles=3")
    assert "Calls: 3. Tokens: 300 in and 30 out." in output and "Bad day for [key]" in errors
    record = next(evaluation.read_records("runs/evaluate-unscrabbled/games.jsonl"))
    assert [(each.input_tokens, each.output_tokens) for each in record.exchanges] == [(100, 10)] * 3
    assert record.format == 2
    assert server.requests[0]["key"] == f"Bearer {KEY}" and KEY not in all_files() + output + errors
    bot = policies.load(server.name, "unscrabbled")
    assert bot.move(GRID) == pickle.loads(pickled := pickle.dumps(bot)).move(GRID) and KEY.encode() not in pickled


def test_rate_limits_are_waited_out_off_the_clock_and_use_no_retry_or_budget(server, monkeypatch):
    waits = []
    monkeypatch.setattr(model.time, "sleep", waits.append)
    monkeypatch.setattr(model.time, "perf_counter", lambda: sum(waits))
    server.script += [refusal(429, retry_after=40), refusal(429), refusal(503, retry_after=1.5), refusal(429)]
    with pytest.warns(UserWarning, match="rate-limited"):
        summary, _ = evaluation.evaluate(
            "unscrabbled", server.name, retries=0, time_limit=30, call_budget=3, **THREE_MOVES
        )
    assert waits == [40, 0.2, 1.5, 0.8]
    assert [summary[key] for key in ("calls", "rate_limits", "late_moves", "unplayed")] == [3, 4, 0, 0]


def test_cut_off_replies_and_dropped_connections_are_counted(server):
    server.script += [
        lambda handler: handler.send(200, '{"choices": [', missing=500),
        lambda handler: None,
        completion("I could play {}, but", "length"),
        completion(None),
    ]
    summary, _ = evaluation.evaluate("unscrabbled", server.name, out="run", **THREE_MOVES)
    counts = {"calls": 5, "dropped_calls": 2, "cut_off_replies": 2, "illegal_unreadable": 2, "illegal_actions": 2}
    assert {key: summary[key] for key in counts} == counts and summary["output_tokens"] == 30
    exchanges = next(evaluation.read_records("run/games.jsonl")).exchanges
    assert [each.cut_off for each in exchanges] == [True, True, False]


def test_a_late_reply_forfeits_and_counts_as_a_call(server):
    over = threading.Event()
    server.script.append(lambda _: over.wait(60))
    summary, _ = evaluation.evaluate("unscrabbled", server.name, time_limit=1, **THREE_MOVES)
    over.set()
    assert [summary[key] for key in ("calls", "late_moves", "illegal_actions", "dropped_calls")] == [3, 1, 0, 0]


@pytest.mark.parametrize(
    ("step", "error"),
    [
        (refusal(401, f"Incorrect key: {KEY[:9]}***"), "Set OPENAI_API_KEY"),
        (refusal(404, "No such model"), "No such model. Check the model's name"),
        (refusal(400, "Unsupported parameter"), "(400): Unsupported parameter"),
        (refusal(429, "No credit", "insufficient_quota"), "No credit"),
        (refusal(429, retry_after=86400), "lasts for more than 600 s"),
        (lambda handler: handler.send(200, "<html>Welcome</html>"), "did not answer with a chat completion"),
    ],
)
def test_a_mistake_stops_the_run_at_its_first_call_and_frees_the_folder(server, wordzoo, step, error):
    server.script.append(step)
    command = "evaluate", "unscrabbled", "--policy", server.name, "--games", 2, "--set", "max_cycles=1", "--out", "run"
    code, _, errors = wordzoo(*command)
    assert (code, len(server.requests)) == (2, 1) and error in errors and KEY[:9] not in errors
    assert wordzoo(*command)[0] == 0


def test_a_wrong_address_fails_at_once_and_its_password_is_not_shown(server, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}/v1"
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://me:{KEY}@{place}")
        with pytest.raises(InputError, match=f"Cannot reach http://{place}") as raised:
            evaluation.evaluate("unscrabbled", "openai:tiny", workers=2)
    assert KEY not in "".join(traceback.format_exception(raised.value))


def test_a_key_that_stops_working_loses_no_reply(server):
    server.script += [completion(), refusal(401)]
    with pytest.raises(InputError, match="can be resumed"):
        evaluation.evaluate("unscrabbled", server.name, out="run", **THREE_MOVES)
    summary, _ = evaluation.evaluate("unscrabbled", server.name, out="run", resume=True, **THREE_MOVES)
    assert (summary["games"], summary["calls"], len(server.requests)) == (1, 3, 4)


def test_a_prompt_that_is_too_long_fails_only_its_game(server):
    server.script.append(refusal(400, "The request exceeds the context size"))
    summary, _ = evaluation.evaluate("unscrabbled", server.name, retries=0, games=2, max_cycles=1)
    assert (summary["games"], summary["unplayed"]) == (1, 1)


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ("@url=http://me:SECRET@{place}", "no user, password or query"),
        ("@url=http://{place}?key=SECRET", "no user, password or query"),
        ("@url=SECRET@{place}", "must be an address"),
        ("@http://me:SECRET@{place}", "Name the model first"),
        ("@api_key=SECRET", "cannot hold its key"),
        ("@key_env=SECRET", "must name an environment variable"),
        ("@temprature=0", "Did you mean 'temperature'"),
        ("@max_tokens=many", "max_tokens cannot be"),
        ("@second_try=2", "must be true or false"),
        ("@seed=1@seed=2", "given twice"),
    ],
)
def test_a_bad_name_is_refused_without_repeating_a_secret(server, wordzoo, settings, error):
    name = "openai:tiny" + settings.format(place=server.url.removeprefix("http://"))
    code, output, errors = wordzoo("benchmark", "--policy", name, "--out", "run")
    assert code == 2 and error in errors and "SECRET" not in output + errors + all_files() and not server.requests


@pytest.mark.parametrize("workers", [1, 4])
def test_a_token_budget_is_passed_by_at_most_one_reply_for_each_worker(server, workers):
    run = {"games": 6, "max_cycles": 3, "workers": workers, "out": "run"}
    summary, _ = evaluation.evaluate("unscrabbled", server.name, token_budget=500, **run)
    assert 5 <= summary["calls"] == len(server.requests) <= 4 + workers
    assert "token budget of 500" in summary["errors"][0]["error"]
    summary, _ = evaluation.evaluate("unscrabbled", server.name, token_budget=10**6, resume=True, **run)
    assert (summary["unplayed"], summary["input_tokens"], len(server.requests)) == (0, 1800, 18)


@pytest.mark.filterwarnings("ignore:Waiting for the calls")
@pytest.mark.parametrize("workers", [1, 3])
def test_ctrl_c_loses_no_paid_reply(server, workers):
    def interrupt(handler):
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep(0.2)
        completion()(handler)

    server.script += [*[completion()] * 4, interrupt]
    run = {"games": 12, "max_cycles": 3, "workers": workers, "out": "run"}
    with pytest.raises(KeyboardInterrupt):
        evaluation.evaluate("unscrabbled", server.name, **run)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    summary, _ = evaluation.evaluate("unscrabbled", server.name, resume=True, **run)
    assert summary["calls"] == len(server.requests) == 36


@pytest.mark.parametrize("setting", ["@second-try", "@list-moves=5", "@SecondTry"])
def test_a_misspelt_setting_is_not_taken_for_part_of_the_model(server, setting):
    with pytest.raises(InputError, match="unknown setting"):
        policies.load(f"openai:tiny{setting}@url={server.url}", "unscrabbled")


def test_a_reply_may_come_in_parts(server):
    parts = [{"type": "thinking", "thinking": "MOVE: CAT"}, {"type": "text", "text": "MOVE: CATS"}]
    server.script.append(lambda handler: handler.send(200, {"choices": [{"message": {"content": parts}}]}))
    assert policies.load(server.name, "unscrabbled").move(GRID).startswith("CATS ")


def test_a_token_budget_needs_a_server_that_counts_tokens(server):
    server.script.append(completion(usage=None))
    with pytest.raises(InputError, match="reports no tokens"):
        evaluation.evaluate("unscrabbled", server.name, token_budget=500)
    assert len(server.requests) == 1
