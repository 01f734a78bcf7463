"""The chances of whole moves, for a policy that gives the chance of each `spell` step."""

from collections.abc import Callable, Sequence

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.seats import Seats
from wordzoo.policies.explaining import LOG_CHANCE, Candidate

_LEAST_WIDTH, _MOST_WIDTH = 16, 256


def likeliest_moves(
    leanings: Callable[[Seats], Array | None], seats: Seats, asked: Sequence[str], top: int
) -> list[Candidate]:
    """Follow the likeliest spellings side by side, with the favourite steps and the asked moves always among them.

    A move's chance is the sum over the ways of spelling it that were followed.
    """
    wanted = [tuple(seats.steps_of(0, move)) for move in asked if seats.is_legal(0, move)]
    width, found = min(max(2 * top, _LEAST_WIDTH), _MOST_WIDTH), dict[str, float]()
    window, paths, logs, favourite = seats, [tuple[int, ...]()], np.zeros(1), tuple[int, ...]()
    while paths:
        chances = np.where(window.observed.action_mask, np.asarray(leanings(window)), 0.0)
        with np.errstate(divide="ignore"):
            totals = logs[:, None] + np.log(chances)
        followed = (np.argsort(-totals, axis=None, kind="stable").argsort() < width).reshape(totals.shape)
        if favourite in paths:
            favourite = (*favourite, int(chances[paths.index(favourite)].argmax()))
        for path in [*wanted, favourite]:
            if len(path) > (depth := len(paths[0])) and path[:depth] in paths:
                followed[paths.index(path[:depth]), path[depth]] = True
        rows, steps = np.nonzero(followed & np.isfinite(totals))
        if not len(rows):
            break
        window, complete, moves = window.after_steps(rows, steps)
        for move, log in zip(moves, totals[rows, steps][complete], strict=True):
            text = seats.write_move(0, move)
            found[text] = np.logaddexp(found.get(text, -np.inf), log)
        logs = totals[rows, steps][~complete]
        paths = [(*paths[row], step) for row, step in zip(rows[~complete], steps[~complete].tolist(), strict=True)]
    return [{"move": move, "value": log, "unit": LOG_CHANCE, "chance": np.exp(log)} for move, log in found.items()]
