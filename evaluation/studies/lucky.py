"""LUCKY: the first seat's edge and the length of a round, with `patient` in both seats."""

import numpy as np
from matplotlib.axes import Axes

from wordzoo.evaluation.studies.base import Row, Study, as_percent, draw_lines, named, sweep_cell
from wordzoo.evaluation.sweeping.grid import grid

_FREEZES = ("until_taken", "top_card")
_GAMES = {None: 2000, 75: 2000, 60: 1000, 30: 500, 0: 500}
"""The number of games for each `out_stock`. Long rounds cost far more, so fewer are played."""


def _cases(quick: bool) -> list[Row]:
    if quick:
        return grid(vocabulary=(20, 80), freeze=_FREEZES, out_stock=(None, 60), games=[16])
    cases = grid(vocabulary=(10, 20, 35, 80), freeze=_FREEZES, out_stock=list(_GAMES))
    return [case | {"games": _GAMES[case["out_stock"]]} for case in cases]


def _measure(seed: int, case: Row) -> Row:
    row, games = sweep_cell("lucky", "patient", seed=seed, **case)
    return {
        **named("first_seat_wins", row["win_rate_by_seat"][0], row["intervals_by_seat"]["win_rate"][0]),
        **named("turns", row["turns"], row["intervals"]["turns"]),
        "ends_on_first_turn": float(np.mean(games["turns"] == 1)),
    }


def _draw(panels: list[Axes], rows: list[Row]) -> None:
    labelled = [{**row, "out_stock": str(row["out_stock"])} for row in rows]
    titles = {"first_seat_wins": "The first seat's share of wins", "turns": "Turns in a round"}
    for axes, (measure, title) in zip(panels, titles.items(), strict=True):
        for freeze, style in zip(_FREEZES, ({}, {"linestyle": "--", "label": None}), strict=True):
            own = [row for row in labelled if row["freeze"] == freeze]
            draw_lines(axes, own, "out_stock", measure, lambda row: f"vocabulary {row['vocabulary']}", **style)
        axes.set(title=title, xlabel="out_stock")
    panels[0].axhline(0.5, color="black", linestyle=":", linewidth=1)
    as_percent(panels[0])
    panels[1].legend(title="dashed: freeze=top_card", frameon=False)


_QUESTION = "How do vocabulary, the freeze rule and out_stock change the first seat's edge and a round's length?"
STUDY = Study(_QUESTION, _cases, _measure, 2, _draw)
