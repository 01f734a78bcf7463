"""Unscrabbled: when play goes on without end, what the designer's tactics are worth, and what other rules do."""

import numpy as np
from matplotlib.axes import Axes

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.seats import play_policies
from wordzoo.envs.unscrabbled import positions
from wordzoo.evaluation.playing.series import Columns, Tracks
from wordzoo.evaluation.studies.base import Row, Study, draw_lines, estimate, named, sweep_cell
from wordzoo.evaluation.studies.unscrabbled_sweeps import sweeps
from wordzoo.evaluation.sweeping.figures import CellSeries
from wordzoo.evaluation.sweeping.grid import grid
from wordzoo.policies.policy import Policy
from wordzoo.policies.scripted import GreedyPolicy
from wordzoo.policies.unscrabbled.tactics import TACTICS, Digger, Tidy

_SKILLS = ("beginner", "casual", "greedy@10", "greedy", "tidy")
_BONUSES = ("one", "scaled")
_VOWEL_SHARES = (0.2, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6)


def _cases(quick: bool) -> list[Row]:
    shares, games, words = ((0.2, 0.4), 4, 40) if quick else (_VOWEL_SHARES, 32, 1000)
    lasting = grid(turn_bonus=_BONUSES, skill=_SKILLS, vowel_share=shares, word_limit=[words], games=[games])
    return lasting + grid(tactic=TACTICS, word_limit=[5 if quick else 50], games=[3 if quick else 100])


def _measure(seed: int, case: Row) -> Row:
    return _tactic(seed, case) if "tactic" in case else _lasting(seed, case)


class _WithTurnsLeft(CellSeries):
    def results(self, batch: GameBatch, numbers: Array, tracks: Tracks) -> Columns:
        left = positions(batch).turns_left[:, 0]
        return super().results(batch, numbers, tracks) | {"left": left, "won": left - dict(batch.options)["turns"]}


def _lasting(seed: int, case: Row) -> Row:
    rules = {"turn_bonus": case["turn_bonus"], "vowel_share": case["vowel_share"], "max_cycles": case["word_limit"]}
    policy = Tidy() if case["skill"] == "tidy" else case["skill"]
    row, games = sweep_cell("unscrabbled", policy, case["games"], seed, _WithTurnsLeft, max_words=None, **rules)
    return {
        **named("still_playing", row["truncated"], row["intervals"]["truncated"]),
        **estimate("median_words", games["turns"], np.median),
        "no_word_left": float(np.mean(~games["truncated"] & (games["left"] > 0))),
        "turns_a_word": float(games["won"].sum() / max(games["turns"].sum(), 1)),
    }


def _tactic(seed: int, case: Row) -> Row:
    """Scores have a heavy tail, so the gain is the geometric mean of the ratios on each deal."""
    player = Digger(case["tactic"])
    own, plain = (_scores(policy, seed, case) for policy in (player, GreedyPolicy()))
    gain = estimate("gain", np.log(own / plain), lambda logs: np.expm1(logs.mean()))
    return {**gain, "set_ups_a_game": player.set_ups / case["games"]}


def _scores(policy: Policy, seed: int, case: Row) -> Array:
    """This plays without the runner, whose warm-up would add to a tactic's count of set-ups."""
    batch = GameBatch("unscrabbled", case["games"], illegal="raise", max_words=case["word_limit"])
    batch.reset(seed + np.arange(len(batch)))
    play_policies(batch, [policy], np.zeros((len(batch), 1), np.int64))
    return batch.scores[:, 0]


def _draw(panels: list[Axes], rows: list[Row]) -> None:
    for axes, bonus in zip(panels, _BONUSES, strict=False):
        own = [row for row in rows if row.get("turn_bonus") == bonus]
        draw_lines(axes, own, "vowel_share", "median_words", lambda row: row["skill"])
        title = f"Words played, up to {own[0]['word_limit']:,}: turn_bonus={bonus}"
        axes.set(xlabel="vowel share", ylabel="median", yscale="log")
        axes.set_title(title, fontsize="medium")
        axes.yaxis.set_major_formatter("{x:,.0f}")
    panels[1].sharey(panels[0])
    panels[0].legend(frameon=False, fontsize="small", loc="upper right")
    tactics, axes = [row for row in rows if "tactic" in row], panels[-1]
    errors = np.abs([np.subtract(row["gain_interval"], row["gain"]) for row in tactics]).T
    axes.barh([row["tactic"] for row in tactics], [row["gain"] for row in tactics], xerr=errors)
    axes.set_title("Gain in score over greedy play", fontsize="medium")
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter("{x:.0%}")


_QUESTION = "When is play endless, what are the tactics worth, and what do score tables and special tiles do?"
STUDY = Study(_QUESTION, _cases, _measure, 3, _draw, sweeps)
