"""The lines that the planner has tried, and what one of them is after."""

from typing import Any, NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.seats import Seats
from wordzoo.envs.unscrabbled import Goals, boards_after
from wordzoo.policies.aims import LEAST_GAIN, PROSPECT_ROWS
from wordzoo.policies.unscrabbled.retuning import Judge


class Plan(NamedTuple):
    goals: Goals
    starts: Array
    """An empty line for each prospect."""
    usual: Array | None
    """By position, the mean after a first move of the columns that are held still beyond it."""
    lines: list[Array]
    """Those of one move, those of two, and so on."""
    values: list[Array]
    """For each line, the log of the final score that it promises."""

    def describe(self, line: Record, judge: Judge, seats: Seats) -> dict[str, Any]:
        """Return a line's moves, and its prospect if that is played later in it or adds to its value."""
        if not line["move"]["length"]:  # it is a move from the menu, and no line was tried for it
            return {"line": [seats.write_move(0, line["first"])]}
        steps, lexicon = self._steps_to(line), seats.options.lexicon
        described: dict[str, Any] = {"line": [self.goals.write_last_move(lexicon, step) for step in steps]}
        words, later = self.goals.prospects["word"][0, self.starts["prospect"]], steps["move"][1:]
        played = later[np.isin(later["word"], words)]
        if self._gain(steps[-1:], judge) >= LEAST_GAIN:
            start = self.starts[self.starts["prospect"] == line["prospect"]][0]
        elif len(played):
            start = self.starts[words == played["word"][played["score"].argmax()]][0]
        else:
            return described
        return {"prospect": self.goals.describe(lexicon, start, line["first"]), **described}

    def _gain(self, lines: Array, judge: Judge) -> float:
        """Return what the prospect adds to the judge's value of the last move of one line."""
        seen = self.goals.observe(lines.repeat(2))
        seen[PROSPECT_ROWS][1] = 0
        values = judge(seen)
        return float(values[0, 0] - values[1, 0])

    def _steps_to(self, line: Record) -> Array:
        """Return the line as it was after each of its moves. Parents are searched for, since no link is kept."""
        depth = next(depth for depth, lines in enumerate(self.lines) if (lines == line).any())
        steps = [line]
        for lines in reversed(self.lines[:depth]):
            kin = lines[(lines["first"] == line["first"]) & (lines["prospect"] == line["prospect"])]
            steps.insert(0, next(parent for parent in kin if self._leads_to(parent, steps[0])))
        return np.array(steps, line.dtype)

    def _leads_to(self, parent: Record, line: Record) -> bool:
        if parent["seat"]["score"] + parent["move"]["score"] != line["seat"]["score"]:
            return False
        tiles = np.array([parent["move"]["tiles"]])
        (after,) = boards_after(self.goals.known.setup, parent["grid"].copy(), parent["marks"].copy(), tiles)
        return bool((after["grid"] == line["grid"]).all() and (after["marks"] == line["marks"]).all())
