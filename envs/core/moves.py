"""A list of moves, whose words are written out only when asked for."""

from collections.abc import Callable, Iterator

import numpy as np

from wordzoo.envs.arrays import Array, Record


class MoveList:
    """Moves in no particular order. Iterating gives their notation."""

    __slots__ = ("_write", "records")

    def __init__(self, records: Array, write: Callable[[Record], str]) -> None:
        self.records = records
        self._write = write

    @property
    def scores(self) -> Array:
        """Each move's points, as integers `(moves,)`."""
        return self.records["score"]

    def notation(self, index: int) -> str:
        """Return one move in notation."""
        return self._write(self.records[index])

    def best_first(self, most: int | None = None) -> "MoveList":
        """Return the moves from the most points down: all of them, or the first `most`."""
        return MoveList(self.records[np.argsort(-self.scores, kind="stable")[:most]], self._write)

    def __len__(self) -> int:
        return len(self.records)

    def __iter__(self) -> Iterator[str]:
        return map(self._write, self.records)

    def __repr__(self) -> str:
        return f"<MoveList of {len(self):,} moves>"
