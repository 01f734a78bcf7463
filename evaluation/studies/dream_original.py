"""DreamOriginal: what avoiding the obvious words pays in a turn. Each figure is an exact expectation for its turn."""

import numpy as np
from matplotlib.axes import Axes

from wordzoo.envs import GameBatch
from wordzoo.evaluation.studies.base import Row, Study, as_percent, draw_lines, estimate
from wordzoo.evaluation.sweeping.grid import grid
from wordzoo.policies.crossword.equilibrium import best_response, equilibrium, expected_share
from wordzoo.policies.crossword.exploitability import sample_turn
from wordzoo.policies.crossword.mixtures import TurnStart

_LENGTHS = (1, 2, 5, 10, 20, 50)


def _cases(quick: bool) -> list[Row]:
    return grid(players=(2, 3, 4), words_per_turn=(1, 10) if quick else _LENGTHS, turns=[8 if quick else 320])


def _measure(seed: int, case: Row) -> Row:
    one = GameBatch("dream_original", players=1, words_per_turn=1)  # the top move makes the board, whoever plays
    turns = (sample_turn(one, seed + deal, deal) for deal in range(case["turns"]))
    points = np.array([turn_points(turn, case["players"], case["words_per_turn"]) for turn in turns])
    return {
        **dict(zip(("all_obvious", "one_avoids", "all_avoid"), points.mean(axis=0).tolist(), strict=True)),
        **estimate("lone_gain", points, lambda part: part[:, 1].sum() / part[:, 0].sum() - 1),
        **estimate("shared_gain", points, lambda part: part[:, 2].sum() / part[:, 0].sum() - 1),
    }


def turn_points(turn: TurnStart, players: int, length: int) -> tuple[float, float, float]:
    """Return a seat's expected points in three cases.

    In the first, all seats list the top words. In the second, this seat alone plays its best response to that. In the
    third, all play the equilibrium.
    """
    words, scores = turn.items["word"], turn.items["score"]
    obvious = np.zeros(len(words))
    obvious[best_response(words, scores, length)] = 1
    worths, mixture = scores * expected_share(obvious, players), equilibrium(words, scores, players, length)
    shared = mixture @ (scores * expected_share(mixture, players))
    return obvious @ worths, worths[best_response(words, worths, length)].sum(), shared


def _draw(panels: list[Axes], rows: list[Row]) -> None:
    titles = {"lone_gain": "One player avoids them", "shared_gain": "All do, at the equilibrium"}
    for axes, (measure, title) in zip(panels, titles.items(), strict=True):
        draw_lines(axes, rows, "words_per_turn", measure, lambda row: f"{row['players']} players")
        axes.set(title=title, xscale="log", xlabel="words on a list")
        axes.set_xticks(_LENGTHS, map(str, _LENGTHS))
        as_percent(axes)
    panels[1].sharey(panels[0])
    panels[0].set(ylabel="gain over all listing the top words", ylim=(0, None))
    panels[1].legend(frameon=False)


STUDY = Study("How much does avoiding the obvious word pay?", _cases, _measure, 2, _draw)
