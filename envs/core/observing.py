"""The helpers that every family's menu kernel is made of, and the `standing` that every seat observes."""

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import clear
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.core.features import STANDING
from wordzoo.envs.core.records import Menu

FEW_SEATS = 64
"""Up to this many seats, a row's standing is found by looking at them all. With more, the scores are sorted once."""

_write_standing = STANDING.writer()


@helper
def open_menu(menu: Menu, row: int, players: Array, seat: int, score_scale: float) -> bool:
    """Start a row as that of an idle seat, whose one action is `wait`, and return whether the seat is to act."""
    clear(menu.features[row])
    clear(menu.mask[row])
    menu.mask[row, 0], menu.totals[row], menu.lengths[row] = 1, 0, 0
    if len(players) <= FEW_SEATS:
        _find_standing(players, seat, score_scale, menu.standing[row])
    return players[seat].to_act  # type: ignore[no-any-return]


@helper
def close_menu(menu: Menu, row: int, players: Array, game: int, seat: int, length: int, total: int) -> None:
    """Allow the first `length` slots of a row, and keep the offer for the step that answers it."""
    for slot in range(length):
        menu.mask[row, slot] = 1
    menu.totals[row], menu.lengths[row] = total, length
    menu.offers[game, seat].decisions, menu.offers[game, seat].length = players[seat].decisions, length


@helper
def _find_standing(players: Array, seat: int, score_scale: float, standing: Array) -> None:
    own, best_other, ahead = players[seat].score, -np.inf if len(players) > 1 else 0.0, 0
    for other in range(len(players)):
        if other != seat and players[other].score > best_other:
            best_other = players[other].score
        ahead += players[other].score > own
    _write_standing(standing, "score", own / score_scale)
    _write_standing(standing, "best_other_score", best_other / score_scale)
    _write_standing(standing, "rank", ahead / (len(players) - 1) if ahead else 0.0)


@kernel
def _find_standings(players: Array, games: Array, seats: Array, score_scale: float, standing: Array) -> None:
    for row in range(len(games)):
        _find_standing(players[games[row]], seats[row], score_scale, standing[row])


def standings(players: Array, games: Array, seats: Array, score_scale: float) -> Array:
    """Return the `STANDING` of each row, as float32 `(rows, 3)`."""
    standing = np.empty((len(games), len(STANDING)), np.float32)
    if players.shape[1] <= FEW_SEATS:
        _find_standings(players, games, seats, score_scale, standing)
        return standing
    columns, others, order = STANDING.read(standing), players.shape[1] - 1, np.argsort(games, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(games[order])) + 1) if len(games) else []:
        scores = players["score"][games[rows[0]]]
        own, ordered = scores[seats[rows]], np.sort(scores)
        columns["score"][rows] = own / score_scale
        columns["best_other_score"][rows] = np.where(own == ordered[-1], ordered[-2], ordered[-1]) / score_scale
        columns["rank"][rows] = (len(ordered) - ordered.searchsorted(own, side="right")) / others
    return standing


@kernel
def frame_menus(menu: Menu, players: Array, games: Array, seats: Array, score_scale: float, lengths: Array) -> None:
    """For an observer that is written in Python: open and close each row, which leaves it the features and totals."""
    for row in range(len(games)):
        if open_menu(menu, row, players[games[row]], seats[row], score_scale):
            close_menu(menu, row, players[games[row]], games[row], seats[row], lengths[row], lengths[row])


def stack_seats(observation: dict[str, Array], players: Array, score_scale: float) -> Array:
    """Return one float32 vector of what all of a game's seats observe, with each one's score and whether it acts."""
    seen = [rows.reshape(len(players), -1) for rows in observation.values()]
    return np.column_stack([*seen, players["score"] / score_scale, players["to_act"]]).astype(np.float32).reshape(-1)
