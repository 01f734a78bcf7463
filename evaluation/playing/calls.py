"""Calls a policy within a time limit, and tries again after an error."""

import asyncio
import ctypes
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from wordzoo.evaluation.playing.budget import HaltedError
from wordzoo.evaluation.playing.entrants import Entrant
from wordzoo.policies.function import Timed, UnusablePolicyError
from wordzoo.policies.process import ProgramError
from wordzoo.policies.text.model import ModelError

POLICY_ERRORS = (Exception, SystemExit, asyncio.CancelledError)
_FIRST_WAIT, _LONGEST_WAIT = 0.5, 60.0
_BUGS = (ArithmeticError, AssertionError, AttributeError, ImportError, LookupError, NameError, TypeError)
"""Errors that waiting will not mend, so the next try follows at once."""
_OUTAGE = 3
"""Once this many calls in a row have failed on every try, later calls are retried without waiting."""
_LONGEST_MESSAGE = 300


class Answer(NamedTuple):
    value: Any = None
    seconds: float = 0.0
    late: bool = False
    error: str | None = None
    halts: bool = False
    """Whether the error is one that stops the whole run."""


def call(entrant: Entrant, attempt: Callable[[], Timed], retries: int) -> Answer:
    """Call `attempt`, with up to `retries` more tries after an error. A failed try uses none of the move's time."""
    for tried in range(retries + 1):
        try:
            answer = attempt()
        except (HaltedError, UnusablePolicyError) as error:
            return Answer(error=str(error), halts=isinstance(error, UnusablePolicyError))
        except POLICY_ERRORS as error:
            message = _describe(error)
            if tried < retries and not isinstance(error, _BUGS) and entrant.failures_in_a_row < _OUTAGE:
                time.sleep(min(_FIRST_WAIT * 2**tried, _LONGEST_WAIT))
            continue
        entrant.failures_in_a_row = 0
        return Answer(*answer)
    entrant.failures_in_a_row += 1
    return Answer(error=message)


def timed(entrant: Entrant, attempt: Callable[[], Any], seconds_left: float | None) -> Timed:
    """Call a policy's Python code, and abandon it when its time is up."""
    start = time.perf_counter()
    values = [attempt()] if seconds_left is None else _within(seconds_left, attempt, entrant.is_users_code)
    seconds = time.perf_counter() - start
    late = seconds_left is not None and (not values or seconds > seconds_left)
    return Timed(None if late else values[0], seconds, late)


def _within(seconds: float, attempt: Callable[[], Any], interrupt: bool) -> list[Any]:
    """Return the attempt's value in a list, or an empty list if the time ran out."""
    values: list[Any] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            values.append(attempt())
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run, daemon=True, name="wordzoo-move")
    thread.start()
    thread.join(max(seconds, 0))
    if thread.is_alive():
        if interrupt and thread.ident:  # an endless loop left running would slow every later move
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit))
        return []
    if errors:
        raise errors[0]
    return values


def _describe(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    text = " ".join(str(error).split())[:_LONGEST_MESSAGE]
    if isinstance(error, ProgramError | ModelError):  # The line that raised it is ours, and would not help.
        return text
    return f"{type(error).__name__}: {text} ({Path(place.filename).name}, line {place.lineno})"
