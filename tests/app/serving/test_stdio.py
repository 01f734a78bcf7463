"""The server on the standard streams."""

import io
import json

from calling import BEST, GRID, started, usual

from wordzoo.app.serving.limits import MOST_REQUEST_BYTES
from wordzoo.app.serving.stdio import answer_lines

LINE = json.dumps(GRID).encode()
NOISY = """
import os, sys
print("imported")

def play(observation, mask):
    print("thinking", repr(sys.stdin.read()), sorted({"torch", "fastapi"} & sys.modules.keys()))
    os.write(1, b"from C\\n")
    return 0
"""


def answers_to(content):
    answers = io.BytesIO()
    answer_lines(usual().service, io.BytesIO(content), answers)
    return [json.loads(line) for line in answers.getvalue().splitlines()]


def test_each_line_but_an_empty_one_gets_one_answer_in_order():
    answers = answers_to(b"\xef\xbb\xbf" + LINE + b"\r\n\n \n\xff\n{\n" + LINE)
    assert [list(answer) for answer in answers] == [["move"], ["error"], ["error"], ["move"]]


def test_a_line_may_reach_the_limit_and_a_longer_one_is_one_error():
    too_long = {"error": "The request is over the limit of 65,536 bytes."}
    for ending in (b"\n", b"\r\n"):
        sizes = [MOST_REQUEST_BYTES + more for more in (0, 1, 2, 3, 10**6, -1)]
        answers = answers_to(b"".join(LINE.rjust(size) + ending for size in sizes))
        assert answers == [{"move": BEST}, *[too_long] * 4, {"move": BEST}]


def test_a_policy_cannot_reach_the_streams_and_a_closed_pipe_ends_the_command(tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY)
    request = json.dumps({"game": "unscrabbled", "view": GRID["view"], "id": "é"}, ensure_ascii=False).encode() + b"\n"
    with started("--stdio", "--policy", "noisy:play", cwd=tmp_path) as server:
        for _ in range(2):
            server.stdin.write(request)
            server.stdin.flush()
            assert json.loads(server.stdout.readline()) == {"id": "é", "move": BEST}
        server.stdout.close()
        server.stdin.write(request)
        server.stdin.flush()
        errors = server.stderr.read().decode()
        assert server.wait() == 0
    assert "imported\n" in errors and "thinking '' []\nfrom C\n" in errors and "Error" not in errors
