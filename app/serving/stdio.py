"""The calls on the standard streams: a JSON object a line, and each answer before the next line is read."""

import contextlib
import os
import sys
import warnings
from collections.abc import Callable
from typing import BinaryIO

from wordzoo.app.serving.limits import MOST_REQUEST_BYTES
from wordzoo.app.serving.service import Service

_LONGEST_LINE = MOST_REQUEST_BYTES + len(b"\r\n")


def serve(start: Callable[[], Service]) -> None:
    """`start` is called once the streams are safe, since a policy's module may print as it is imported."""
    with (
        contextlib.suppress(BrokenPipeError, KeyboardInterrupt),
        _taken(0, "rb") as requests,
        _taken(1, "wb") as answers,
    ):
        # Whatever a policy or its child process prints goes to the errors, and it finds nothing to read.
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        with open(os.devnull, "rb") as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), 0)
        service = start()
        warnings.simplefilter("ignore", UserWarning)  # Python would remember each wording that a request brings about
        answer_lines(service, requests, answers)


def answer_lines(service: Service, requests: BinaryIO, answers: BinaryIO) -> None:
    while line := requests.readline(_LONGEST_LINE):
        content = line.removesuffix(b"\n").removesuffix(b"\r")
        while line and not line.endswith(b"\n"):  # the rest of a line that is too long is never held
            line = requests.readline(_LONGEST_LINE)
        if content.strip() or len(content) > MOST_REQUEST_BYTES:
            answers.write(service.reply(content).body + b"\n")
            answers.flush()


def _taken(descriptor: int, mode: str) -> BinaryIO:
    return os.fdopen(os.dup(descriptor), mode)  # type: ignore[return-value]
