"""`exec:COMMAND`: any program that answers a line of JSON with a move, as a policy."""

import contextlib
import itertools
import json
import shlex
import shutil
import sys
import threading
import time
import warnings
import weakref
from pathlib import Path
from typing import Any, NamedTuple

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.positions import read_view
from wordzoo.envs.errors import quoted
from wordzoo.envs.lexicon.alphabet import ENGLISH
from wordzoo.envs.lexicon.lexicon import SHIPPED
from wordzoo.envs.recorded.records import NOT_RULES
from wordzoo.envs.registry import find_game
from wordzoo.envs.seats import Seats
from wordzoo.policies.function import FunctionPolicy, Timed, UnusablePolicyError
from wordzoo.policies.process import LineProcess, ProgramError

PROGRAM_PREFIX = "exec:"
PATIENCE = 60.0
"""The seconds that a program has to start, and to answer where no time limit applies."""
_SEEDS = 2**31
_NOT_SENT = NOT_RULES | {"menu_size", "vocabulary"}  # The view has the seat's own vocabulary.

Request = dict[str, Any]


class Clock(NamedTuple):
    """A move's time limit."""

    seconds_left: float
    practice: Request
    """A request about some other game, which a new process answers before the clock starts."""


def command_words(command: str) -> list[str]:
    """Split a command as a shell would, and expand nothing. An open quote raises `ValueError`."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.escape = "" if sys.platform == "win32" else "\\"
    return list(lexer)


class Program:
    """A command's processes. It starts one when all are busy, and keeps it for later moves. A copy starts its own."""

    def __init__(self, command: str, folder: Path) -> None:
        self.__name__, self._command, self._folder = PROGRAM_PREFIX + command, command, folder
        self._idle: list[LineProcess] = []
        self._started: weakref.WeakSet[LineProcess] = weakref.WeakSet()
        self._lock, self._ids = threading.Lock(), itertools.count(1)
        self._hangs_at_start = False

    def __reduce__(self) -> tuple[Any, ...]:
        return Program, (self._command, self._folder)

    def __call__(self, request: Request) -> str:
        move: str = self.ask(request).value
        return move

    def ask(self, request: Request, clock: Clock | None = None, patience: float = 0.0) -> Timed:
        """Return the move, or a late answer. With no clock, raise after `patience` or `PATIENCE`, if that is longer."""
        process, is_new, patience = self._idle_process(), False, max(patience, PATIENCE)
        if process is None and clock:
            process = self._warmed_up(clock.practice, max(patience, clock.seconds_left))
        elif process is None:
            process, is_new = self._start(), True
        start = time.perf_counter()
        answer = self._exchange(process, request, clock.seconds_left if clock else patience)
        seconds = 0.0 if is_new else time.perf_counter() - start  # Its first answer waited for it to start.
        if answer is None and not clock:
            self._warn_of_silence(patience)
            raise ProgramError(f"it gave no answer in {patience:g} s")
        if answer is None:
            return Timed(None, seconds, late=True)
        self._hangs_at_start = False
        self._idle.append(process)
        if not isinstance(answer.get("move"), str):
            raise ProgramError(f"it answered with the error: {answer['error']}")
        return Timed(answer["move"], seconds)

    def close(self) -> None:
        """End every process. A later move starts a new one."""
        with self._lock:
            started, self._idle = list(self._started), []
        for process in started:
            process.close()

    def _idle_process(self) -> LineProcess | None:
        with self._lock:
            while self._idle:
                if (process := self._idle.pop()).is_usable():
                    return process
                process.close()
        return None

    def _start(self) -> LineProcess:
        try:
            # Another machine of a cluster may lack the folder.
            process = LineProcess(command_words(self._command), self._folder if self._folder.is_dir() else None)
        except OSError as error:
            raise UnusablePolicyError(f"Cannot start {self.__name__}: {error.strerror}.") from None
        with self._lock:
            self._started.add(process)
        return process

    def _warmed_up(self, practice: Request, patience: float) -> LineProcess:
        """Start a process and have it answer off the clock. A program that never does is not waited for again."""
        process = self._start()
        if self._hangs_at_start:
            return process
        if self._exchange(process, practice, patience) is not None:
            return process
        self._hangs_at_start = True
        self._warn_of_silence(patience)
        return self._start()

    def _exchange(self, process: LineProcess, request: Request, seconds: float) -> dict[str, Any] | None:
        """A process that gives no proper answer is killed, so that no line of it can pass for a later answer."""
        number, answer = next(self._ids), None
        try:
            if (line := process.ask(json.dumps(request | {"id": number}).encode(), seconds)) is not None:
                answer = _read_answer(line, number)
        finally:
            if answer is None:
                process.kill()
        return answer

    def _warn_of_silence(self, seconds: float) -> None:
        warnings.warn(
            f"{self.__name__} gave no answer in {seconds:g} s, and was ended. A program must flush its output after "
            "each line. One that thinks for longer needs a --time-limit that allows it.",
            stacklevel=1,
        )


def _read_answer(line: bytes, number: int) -> dict[str, Any]:
    answer = None
    with contextlib.suppress(ValueError, RecursionError):
        answer = json.loads(line)
    if not isinstance(answer, dict) or not (isinstance(answer.get("move"), str) or "error" in answer):
        written = quoted(line.decode(errors="replace").strip())
        raise ProgramError(f'it wrote {written}, and not {{"move": "..."}}. Anything but answers must go to stderr')
    if answer.get("id", number) != number and (answer["id"] is not None or "error" not in answer):
        raise ProgramError("its answer has the id of another request")
    return answer


class ProgramPolicy(FunctionPolicy):
    """The program is sent the seat's view and the rules in force, and nothing else of the game."""

    def __init__(self, command: str) -> None:
        try:
            words = command_words(command)
        except ValueError as error:
            raise InputError(f"Cannot read the command {quoted(command)}: {str(error).lower()}.") from None
        if not words or "\0" in command:
            raise InputError(f'{PROGRAM_PREFIX} must be followed by a command, as in "{PROGRAM_PREFIX}node engine.js".')
        if shutil.which(words[0]) is None:
            raise InputError(
                f"Cannot run {quoted(words[0])}: it is neither an executable file nor a command on PATH. "
                f'Name a script with its interpreter, as in "{PROGRAM_PREFIX}node engine.js".'
            )
        self.program = Program(command, Path.cwd())
        super().__init__(self.program, "text")

    def arguments(self, seats: Seats, row: int) -> tuple[Request]:
        view = seats.view(row)
        request = {"game": view["game"], "view": view, "seed": int(seats.uniform()[row] * _SEEDS)}
        return (request | ({"options": options} if (options := _options(seats, view)) else {}),)

    def check(self, batch: GameBatch) -> None:
        """Only the program can tell which games it plays."""


def _options(seats: Seats, view: dict[str, Any]) -> dict[str, Any]:
    """Return the rules that are not the defaults and that the view does not imply. A user's word list is left out."""
    lexicon = seats.options.lexicon
    options = seats.options.model_dump(mode="json", exclude_defaults=True, exclude=_NOT_SENT)
    if options:
        implied = read_view(find_game(view["game"]), lexicon.alphabet, view).implied_options()
        options = {name: value for name, value in options.items() if name not in implied}
    usual = type(seats.options).model_fields["lexicon"].get_default(call_default_factory=True)
    if lexicon.name in SHIPPED and lexicon != usual and lexicon.alphabet == ENGLISH:
        options["lexicon"] = lexicon.name
    return options
