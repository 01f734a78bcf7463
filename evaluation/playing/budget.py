"""What a run may spend on text agents, and the signal that stops its calls."""

import contextlib
import threading
import warnings
from collections.abc import Iterator, Sequence
from signal import SIGINT, default_int_handler, getsignal, signal

from wordzoo.envs import InputError
from wordzoo.evaluation.playing.series import Series
from wordzoo.evaluation.playing.settings import RunSettings
from wordzoo.policies.text.model import ChatModel
from wordzoo.policies.text.usage import Usage

_INTERRUPTED = "The run was interrupted."
_LOCK = threading.Lock()  # It lies outside the class, so that a budget can be sent to Ray.


class HaltedError(Exception):
    """The run makes no more calls."""


class Budget:
    """All the threads of a run share one. `spent` is what the run has used before it was resumed."""

    def __init__(self, settings: RunSettings, spent: Usage) -> None:
        self._most_calls, self._most_tokens, self._spent = settings.call_budget, settings.token_budget, spent
        self.halt: str | None = None
        """Why no text agent or program is asked any more, whatever is left to spend."""

    def raise_if_halted(self) -> None:
        if self.halt:
            raise HaltedError(self.halt)

    def refusal(self) -> str | None:
        """Return why no text agent may be called now, or None if one may."""
        if self.halt:
            return self.halt
        tokens = self._spent["input_tokens"] + self._spent["output_tokens"]
        for kind, most, spent in (
            ("call", self._most_calls, self._spent["calls"]),
            ("token", self._most_tokens, tokens),
        ):
            if most is not None and spent >= most:
                return f"The {kind} budget of {most:,} is spent. Resume with a larger one."
        return None

    @contextlib.contextmanager
    def one_call(self, total: Usage) -> Iterator[Usage]:
        """Set one call aside, and yield where to count what it really uses. That is then added to `total` too."""
        with _LOCK:
            if refusal := self.refusal():
                raise HaltedError(refusal)
            self._spent["calls"] += 1
        used = Usage()
        try:
            yield used
        finally:
            with _LOCK:
                self._spent.update(used)
                self._spent["calls"] -= 1
            total.update(used)

    def require_tokens(self, name: str, output_tokens: int | None) -> None:
        """Halt if a reply came without its count of tokens, since a token budget would then never be reached."""
        if self._most_tokens is not None and output_tokens is None:
            self.halt = f"{name} reports no tokens, so a token budget cannot be kept. Give a call budget instead."


@contextlib.contextmanager
def halting_on_interrupt(budget: Budget) -> Iterator[None]:
    """Let a first Ctrl-C only halt the calls, so that the games in progress are saved. Raise it once they are."""
    if threading.current_thread() is not threading.main_thread() or getsignal(SIGINT) is not default_int_handler:
        yield
        return

    def halt(*_: object) -> None:
        signal(SIGINT, default_int_handler)
        budget.halt = _INTERRUPTED
        warnings.warn("Waiting for the calls in progress, to save them. Ctrl-C again stops at once.", stacklevel=1)

    signal(SIGINT, halt)
    try:
        yield
    finally:
        was_interrupted = signal(SIGINT, default_int_handler) is not halt
    if was_interrupted:
        raise KeyboardInterrupt


def check_budget(settings: RunSettings, all_series: Sequence[Series]) -> None:
    """Refuse a budget that could not be kept."""
    if settings.call_budget is None and settings.token_budget is None:
        return
    agents = [entrant for series in all_series for entrant in series.entrants if entrant.text_agent]
    if not agents:
        raise InputError("A budget limits the calls to text agents and language models, and this run has none.")
    if settings.ray is not None:
        raise InputError("Ray's processes cannot share a budget. To make many calls at once, give --workers.")
    for entrant in agents:
        if settings.token_budget and not isinstance(getattr(entrant.text_agent, "function", None), ChatModel):
            raise InputError(f"{entrant.name} is a function, whose tokens are not known. Give a call budget instead.")
