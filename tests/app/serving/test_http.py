"""The server over HTTP: its statuses, its guards, its description, and the command as a user starts it."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from calling import BEST, GRID, Asker, Caller, listening, started, usual
from support import GAMES, ROOT

from wordzoo.app.serving import limits

TOKEN = "a-token-for-these-tests"
SITE = "http://localhost:5173"


@pytest.fixture(scope="module")
def caller():
    with listening() as running:
        yield running


def test_the_path_names_the_call(caller):
    assert caller.send("/v1/move", GRID | {"id": 1})[:2] == (200, {"id": 1, "move": BEST})
    assert caller.send("/v1/legal", GRID)[1] == usual().ask(GRID, call="legal")
    assert caller.send("/v1/games")[1] == usual().ask({"call": "games"})
    assert caller.send("/v1/health")[1] == {"status": "preparing"}
    status, answer, _ = caller.send("/v1/move", GRID | {"call": "legal"})
    assert status == 400 and "its path is that of move" in answer["error"]


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/v1/move", b"\xff", 400, "not JSON"),
        ("/v1/move", None, 405, "does not take GET"),
        ("/v2/move", b"{}", 404, "no such path"),
        ("/v1/move/", b"{}", 404, "no such path"),
    ],
)
def test_every_refusal_has_one_form(caller, path, body, status, cause):
    answered, answer, _ = caller.send(path, body)
    assert answered == status and list(answer) == ["error"] and cause in answer["error"]


@pytest.mark.parametrize("in_chunks", [False, True])
def test_a_body_may_reach_the_limit_and_no_further(caller, in_chunks):
    for size, status in ((limits.MOST_REQUEST_BYTES, 200), (limits.MOST_REQUEST_BYTES + 1, 413), (2**22, 413)):
        body = json.dumps(GRID).encode().ljust(size)
        answered, answer, _ = caller.send("/v1/move", iter([body[:100], body[100:]]) if in_chunks else body)
        assert answered == status and (status == 200 or "limit of 65,536 bytes" in answer["error"])


def begin_request(connection):
    connection.putrequest("POST", "/v1/move")
    connection.putheader("Content-Length", "100")
    connection.endheaders(b"{")


def test_a_body_that_stalls_or_breaks_off_is_given_up(caller, monkeypatch, caplog):
    monkeypatch.setattr(limits, "SECONDS_FOR_BODY", 0.1)
    with caller.connect() as broken:
        begin_request(broken)
    with caller.connect() as stalled:
        begin_request(stalled)
        assert stalled.getresponse().status == 408
    assert caplog.text == ""


def test_too_many_waiting_requests_are_turned_away_until_there_is_room(monkeypatch):
    monkeypatch.setattr(limits, "MOST_WAITING", 1)
    service, entered, released = Asker(["unscrabbled"]).service, threading.Event(), threading.Event()
    reply = service.reply
    monkeypatch.setattr(service, "reply", lambda *asked: (entered.set(), released.wait(), reply(*asked))[-1])
    with listening(service) as caller, ThreadPoolExecutor() as pool:
        first = pool.submit(caller.send, "/v1/move", GRID)
        entered.wait()
        statuses = [caller.send("/v1/move", GRID)[0], caller.send("/v1/health")[0]]
        released.set()
        assert [*statuses, first.result()[0], caller.send("/v1/move", GRID)[0]] == [429, 200, 200, 200]


def test_many_clients_get_the_answers_that_each_would_alone(caller):
    requests = [GRID | {"policy": policy, "seed": seed} for seed in range(16) for policy in ("random", "trained")]
    with ThreadPoolExecutor(16) as clients:
        answers = list(clients.map(lambda request: caller.send("/v1/move", request)[1], requests))
    assert answers == list(map(usual().ask, requests))


def test_without_a_token_it_answers_only_to_its_own_names_and_pages(caller):
    for headers, status in [
        ({"Host": "localhost:9000"}, 200),
        ({"Origin": caller.address}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "127.0.0.1.rebound.example", "Origin": "http://127.0.0.1.rebound.example"}, 403),
        ({"Origin": SITE}, 403),
        ({"Origin": "null"}, 403),
    ]:
        assert caller.send("/v1/move", GRID, **headers)[0] == status, headers


def test_a_token_is_needed_under_any_name_and_an_allowed_site_can_send_it():
    with listening(Asker(["unscrabbled"]).service, token=TOKEN, origins=[SITE]) as caller:
        for wrong in ("", TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN}x", "Bearer \xe9"):
            status, answer, headers = caller.send("/v1/move", GRID, Authorization=wrong, Origin=SITE)
            assert (status, headers["Access-Control-Allow-Origin"]) == (401, SITE) and TOKEN not in answer["error"]
        assert caller.send("/v1/games")[0] == 401
        right = {"Authorization": f"Bearer {TOKEN}", "Host": "games.example"}
        assert caller.send("/v1/move", GRID, Origin=SITE, **right)[1] == {"move": BEST}
        assert caller.send("/v1/move", GRID, Origin="http://other.example", **right)[0] == 403
        leave = {"Access_Control_Request_Method": "POST", "Access_Control_Request_Headers": "authorization"}
        assert caller.send("/v1/move", method="OPTIONS", Origin=SITE, **leave)[0] == 200
        assert caller.send("/v1/move", method="OPTIONS", Origin="http://other.example", **leave)[0] == 400
        assert caller.send("/openapi.json")[1]["security"] == [{"token": []}]


def test_the_examples_of_the_openapi_page_work(caller):
    assert b"openapi.json" in caller.send("/docs")[1]
    paths = caller.send("/openapi.json")[1]["paths"]
    assert set(paths) == {f"/v1/{name}" for name in ("move", "explain", "legal", "check", "games", "health")}
    for name in ("move", "explain", "legal", "check"):
        operation = paths[f"/v1/{name}"]["post"]
        examples = operation["requestBody"]["content"]["application/json"]["examples"]
        answers = [usual().ask(examples[game]["value"], call=name) for game in GAMES]
        assert answers[0] == operation["responses"]["200"]["content"]["application/json"]["example"]
        assert all(answer.get("legal", True) for answer in answers)


@pytest.mark.parametrize(
    ("arguments", "token", "cause"),
    [
        (["--host", "127.0.0.2"], "", "needs a token in the environment variable WORDZOO_TOKEN"),
        ([], "too-brief", "at least 16"),
        (["--allow-origin", "localhost:5173"], "", "takes a site such as"),
        (["--stdio", "--port", "0"], "", "opens no port"),
        (["--port", "0", "--set", "rounds"], "", "OPTION=VALUE"),
    ],
)
def test_a_bad_command_line_is_refused(wordzoo, monkeypatch, arguments, token, cause):
    monkeypatch.setenv("WORDZOO_TOKEN", token)
    code, _, errors = wordzoo("serve", *arguments)
    assert code == 2 and cause in errors and "too-brief" not in errors


def test_a_port_in_use_is_refused(wordzoo, caller):
    code, _, errors = wordzoo("serve", "--port", caller.port)
    assert code == 2 and f"Port {caller.port} is in use" in errors


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_command_answers_the_javascript_example_and_stops_at_ctrl_c():
    environment = os.environ | {"WORDZOO_TOKEN": TOKEN}
    with started("unscrabbled", "--port", "0", env=environment, text=True) as server:
        address = server.stdout.readline().split()[-1]
        caller = Caller(int(address.removeprefix("http://127.0.0.1:")))
        command = ["node", ROOT / "examples" / "ask_server.mjs", address]
        printed = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout
        while caller.send("/v1/health", Authorization=f"Bearer {TOKEN}")[1] != {"status": "ready"}:
            time.sleep(0.1)
        server.send_signal(signal.SIGINT)
        output, errors = server.stdout.read(), server.stderr.read()
        assert server.wait() == 0 and output.endswith("Ready.\n")
        assert TOKEN not in output + errors and "Traceback" not in errors
    lines = printed.splitlines()
    assert lines[0].startswith("RAIN b1 c1 c2 d2 scores ") and " is illegal: " in lines[1]
    assert lines[2] == f"Of 158 legal moves, {BEST} scores the most."
    assert lines[3] == f"The bot plays {usual().ask(GRID, policy='casual', seed=7)['move']}." and len(lines) == 7


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_spec(caller, tmp_path):
    """For a longer run, set FUZZ_EXAMPLES."""
    pytest.importorskip("schemathesis")
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    examples = os.environ.get("FUZZ_EXAMPLES")
    flags = ["--max-examples", examples] if examples else ["--max-examples", "15", "--phases", "examples,fuzzing"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{caller.address}/openapi.json", "--checks", checks]
    environment = os.environ | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
    run = subprocess.run(
        [*command, *flags, "--seed", "0"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    print(run.stdout)
    assert run.returncode == 0 and "Tested: 6" in run.stdout, run.stdout + run.stderr
