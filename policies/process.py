"""A child process that is sent one line at a time and answers with one, and that cannot block or flood its parent."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import threading
import time
import weakref
from pathlib import Path
from typing import IO

LONGEST_LINE = 2**20
MOST_SHOWN = 2**16
"""How many bytes of a process's standard error are passed on."""
_LAST_WORDS = 150
_SECONDS_TO_EXIT, _SECONDS_BETWEEN_LOOKS = 1.0, 0.25


class ProgramError(RuntimeError):
    """An outside program failed to answer with a move."""


class LineProcess:
    """One thread at a time may ask it. It ends with its children when it is closed or dropped, or when Python exits."""

    def __init__(self, words: list[str], folder: Path | None) -> None:
        pipe = subprocess.PIPE
        # In a session of its own, the process can be ended together with all that it has started.
        self._process = subprocess.Popen(
            words, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, start_new_session=True
        )
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._complaints = bytearray()
        self._listener = threading.Thread(target=_pass_on, args=(self._process.stderr, self._complaints), daemon=True)
        self._listener.start()
        threading.Thread(target=_write, args=(self._process.stdin, self._requests), daemon=True).start()
        threading.Thread(target=_read, args=(self._process.stdout, self._lines), daemon=True).start()
        self._parent = os.getpid()
        self.close = weakref.finalize(self, _end, self._process, self._requests, self._parent)

    def is_usable(self) -> bool:
        """Return whether it still runs, and belongs to this process and not to one from which this was forked."""
        return self._parent == os.getpid() and self._process.poll() is None

    def ask(self, line: bytes, seconds: float) -> bytes | None:
        """Send a line and return the answer, or None if none came in time. It must then be asked no more."""
        if not self._lines.empty():
            raise self._failure(self._lines.get())
        self._requests.put(line + b"\n")
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            has_ended = self._process.poll() is not None  # A child of its own may still hold the pipe open.
            try:
                answer = self._lines.get(timeout=min(left, _SECONDS_BETWEEN_LOOKS))
            except queue.Empty:
                if not has_ended:
                    continue
                answer = b""
            if not answer or len(answer) > LONGEST_LINE:
                raise self._failure(answer)
            return answer
        return None

    def kill(self) -> None:
        """End it at once, where `close` gives it a moment to end by itself."""
        if self.close.alive and self._parent == os.getpid():
            _kill(self._process)
        self.close()

    def _failure(self, line: bytes) -> ProgramError:
        if len(line) > LONGEST_LINE:
            return ProgramError(f"it wrote a line of over {LONGEST_LINE:,} bytes")
        if line:
            return ProgramError("it wrote a line that nothing asked for. Anything but answers must go to stderr")
        self.close()
        self._listener.join(_SECONDS_TO_EXIT)
        said = " ".join(self._complaints.decode(errors="replace").split())
        return ProgramError(
            f"it ended with exit code {self._process.returncode}" + f", after writing: {said}" * bool(said)
        )


def _write(pipe: IO[bytes], requests: queue.SimpleQueue[bytes]) -> None:
    with contextlib.suppress(OSError), pipe:  # If the process has ended, the reader reports that.
        while line := requests.get():
            pipe.write(line)
            pipe.flush()


def _read(pipe: IO[bytes], lines: queue.SimpleQueue[bytes]) -> None:
    """Queue each line, and then an empty one. Reading stops if lines pile up, since each request has only one."""
    with pipe:
        while lines.qsize() < 2 and (line := pipe.readline(LONGEST_LINE + 1)):
            lines.put(line)
    lines.put(b"")


def _pass_on(pipe: IO[bytes], last_words: bytearray) -> None:
    """Show the start of the standard error and keep its end. All of it is read, so that the process never blocks."""
    shown = 0
    with pipe:
        while chunk := os.read(pipe.fileno(), MOST_SHOWN):
            last_words[:] = (last_words + chunk)[-_LAST_WORDS:]
            with contextlib.suppress(OSError, ValueError):  # Our own standard error may be closed.
                sys.stderr.write(chunk[: max(MOST_SHOWN - shown, 0)].decode(errors="replace"))
            shown += len(chunk)


def _end(process: subprocess.Popen[bytes], requests: queue.SimpleQueue[bytes], parent: int) -> None:
    if os.getpid() != parent:
        return
    requests.put(b"")
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(_SECONDS_TO_EXIT)
    _kill(process)
    process.wait()


def _kill(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        process.kill()
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):  # macOS raises the second for an ended group.
            os.killpg(process.pid, signal.SIGKILL)
