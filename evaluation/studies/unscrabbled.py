"""Unscrabbled: when play goes on without end, and what the designer's tactics are worth."""

import numpy as np
from matplotlib.axes import Axes

from wordzoo.envs.unscrabbled import positions
from wordzoo.evaluation.intervals import win_rate_interval
from wordzoo.evaluation.studies.base import Row, Study, draw_lines, estimate, grid, self_play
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


def _lasting(seed: int, case: Row) -> Row:
    rules = {"turn_bonus": case["turn_bonus"], "vowel_share": case["vowel_share"], "max_cycles": case["word_limit"]}
    policy = Tidy() if case["skill"] == "tidy" else case["skill"]
    batch = self_play("unscrabbled", policy, case["games"], seed, max_words=None, **rules)
    alive, last = batch.truncated.astype(float), positions(batch)
    words, turns = last.words_played[:, 0], last.turns_left[:, 0]
    return {
        "still_playing": float(alive.mean()),
        "still_playing_interval": win_rate_interval(alive, np.arange(len(alive))),
        **estimate("median_words", words, np.median),
        "no_word_left": float(np.mean(batch.terminated & (turns > 0))),
        "turns_a_word": float((turns - dict(batch.options)["turns"]).sum() / max(words.sum(), 1)),
    }


def _tactic(seed: int, case: Row) -> Row:
    """Scores have a heavy tail, so the gain is the geometric mean of the ratios on each deal."""
    player = Digger(case["tactic"])
    own, plain = (
        self_play("unscrabbled", policy, case["games"], seed, max_words=case["word_limit"]).scores[:, 0]
        for policy in (player, "greedy")
    )
    gain = estimate("gain", np.log(own / plain), lambda logs: np.expm1(logs.mean()))
    return {**gain, "set_ups_a_game": player.set_ups / case["games"]}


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


_QUESTION = "When does play become endless, and what are digging for Q, X and Z, and dropping an ending, worth?"
STUDY = Study(_QUESTION, _cases, _measure, 3, _draw)
