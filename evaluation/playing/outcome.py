"""The results of a series that stay in memory: a few numbers for each game, and each policy's totals."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from wordzoo.evaluation.playing.parts import Part, Stopped, Totals
from wordzoo.evaluation.playing.series import Columns, Series
from wordzoo.policies.text.usage import COUNTS, Usage

_MOST_ERRORS = 20


class Outcome:
    def __init__(self, series: Series) -> None:
        self.series = series
        self.played = np.zeros(series.games, bool)
        self.totals = [Totals() for _ in series.entrants]
        self._columns: Columns = {}
        self._errors: Counter[tuple[str, str]] = Counter()

    def add(self, part: Part) -> None:
        if part.numbers:
            self.played[part.numbers] = True
            for name, listed in part.columns.items():
                values = np.array(listed)
                if name not in self._columns:
                    self._columns[name] = np.zeros((self.series.games, *values.shape[1:]), values.dtype)
                self._columns[name][part.numbers] = values
        if part.totals:
            self.totals = [before + more for before, more in zip(self.totals, part.totals, strict=True)]

    def count_error(self, stopped: Stopped) -> None:
        known = (stopped.policy, stopped.error) in self._errors or len(self._errors) < _MOST_ERRORS
        self._errors[stopped.policy, stopped.error if known else "other errors"] += 1

    def has_failed(self, policy: str) -> bool:
        """Return whether an error of this policy left a game unplayed."""
        return any(name == policy for name, _ in self._errors)

    def columns(self) -> Columns:
        """Return each column, with a row for each game that was played."""
        return self._columns if self.played.all() else {name: of[self.played] for name, of in self._columns.items()}

    def move_statistics(self, entrant: int) -> dict[str, Any]:
        totals = self.totals[entrant]
        seconds = totals.seconds / max(totals.moves, 1)
        counts = _reported(totals.usage) if self.series.entrants[entrant].text_agent else {}
        return {"illegal_actions": totals.illegal, "late_moves": totals.late, "seconds_per_move": seconds, **counts}

    def unplayed_summary(self) -> dict[str, Any]:
        errors = [{"policy": name, "error": text, "games": games} for (name, text), games in self._errors.most_common()]
        return {"unplayed": int((~self.played).sum()), "errors": errors}


def usage_summary(outcomes: Iterable[Outcome]) -> dict[str, Any]:
    """Return the key `usage`, with each text agent's counts over a whole run, or nothing if the run has no agent."""
    totals: dict[str, Usage] = {}
    for outcome in outcomes:
        for entrant, own in zip(outcome.series.entrants, outcome.totals, strict=True):
            if entrant.text_agent:
                totals.setdefault(entrant.name, Usage()).update(own.usage)
    return {"usage": {name: _reported(usage) for name, usage in totals.items()}} if totals else {}


def _reported(usage: Usage) -> dict[str, int | None]:
    """Tokens are None if no reply came with a count of them."""
    has_tokens = usage["input_tokens"] or usage["output_tokens"]
    return {name: usage[name] if has_tokens or not name.endswith("_tokens") else None for name in COUNTS}
