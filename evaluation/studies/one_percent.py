"""1% Scrabble: how the points of one game are spread over a large field."""

import numpy as np
from matplotlib.axes import Axes

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon.tiers import COMMONEST_TIER, RAREST_TIER
from wordzoo.evaluation.studies.base import Row, Study, as_percent, draw_lines, estimate

_GAMES = {100: 60, 1000: 60, 10_000: 40, 100_000: 12, 1_000_000: 6}
_QUICK_GAMES = {100: 2, 1000: 2}
_FIELDS = (("bell", 1.0), ("bell", 0.2), ("even", 1.0), ("even", 0.2))
"""How the vocabularies are spread, and a player's chance of seeing each word that they know."""
_MEAN_TIER, _TIER_SPREAD = 45, 12
_ROOM_AT_THE_TOP = 5
"""An even field extends this far past the rarest tier, so that one player in fifteen knows every word."""


def _cases(quick: bool) -> list[Row]:
    sizes = (_QUICK_GAMES if quick else _GAMES).items()
    return [
        {"vocabularies": spread, "words_seen": seen, "players": players, "games": games}
        for spread, seen in _FIELDS
        for players, games in sizes
    ]


def _measure(seed: int, case: Row) -> Row:
    shares = np.array([_play(seed + game, case) for game in range(case["games"])])
    names = "top_scorers_share", "best_read_share", "share_who_score"
    return {
        key: value
        for name, column in zip(names, shares.T, strict=True)
        for key, value in estimate(name, column).items()
    }


def _play(seed: int, case: Row) -> tuple[float, float, float]:
    players, rng = int(case["players"]), np.random.default_rng(seed)
    if case["vocabularies"] == "bell":
        learning = rng.normal(_MEAN_TIER, _TIER_SPREAD, players)
    else:
        learning = rng.uniform(COMMONEST_TIER, RAREST_TIER + _ROOM_AT_THE_TOP, players)
    tiers = learning.clip(COMMONEST_TIER, RAREST_TIER).astype(np.int8)
    batch = GameBatch("one_percent", players=players, illegal="raise")
    batch.reset([seed])
    while not batch.terminated[0]:
        batch.step(
            *batch.to_act(), choose_moves(batch, tiers, rng.geometric(case["words_seen"], players) - 1), "record"
        )
    scores, top = batch.scores[0], players // 100
    best_read = scores[np.argpartition(learning, -top)[-top:]]
    return np.partition(scores, -top)[-top:].sum() / scores.sum(), best_read.sum() / scores.sum(), (scores > 0).mean()


def choose_moves(batch: GameBatch, tiers: Array, overlooked: Array) -> Array:
    """Choose each seat's move: it misses the `overlooked` best words that it knows, and plays the next best."""
    moves, lexicon = batch.legal_moves(0, 0).best_first(), batch.options.lexicon
    placements: dict[str, int] = {}
    for place, move in enumerate(moves):
        placements.setdefault(move.split()[-1].upper() if " " in move else "", place)
    passing = placements.pop("")
    words = moves.records[[*placements.values(), passing]]
    needed = lexicon.min_vocabulary[[lexicon.playable_id(word, RAREST_TIER) for word in placements]]
    ranked = np.full((RAREST_TIER + 1, len(words)), len(needed))
    for tier in range(COMMONEST_TIER, RAREST_TIER + 1):
        known = np.flatnonzero(needed <= tier)
        ranked[tier, : len(known)] = known
    chosen: Array = words.take(ranked[tiers, overlooked.clip(max=len(needed))])
    return chosen


def _draw(panels: list[Axes], rows: list[Row]) -> None:
    titles = {"top_scorers_share": "The 1% who score most", "best_read_share": "The 1% who know most words"}
    for axes, (measure, title) in zip(panels, titles.items(), strict=True):
        draw_lines(axes, rows, "players", measure, lambda row: f"{row['vocabularies']}, sees {row['words_seen']:.0%}")
        axes.axhline(0.8, color="black", linestyle=":", linewidth=1)
        axes.set(title=title, xscale="log", xlabel="players", ylim=(0, 1.02))
        as_percent(axes)
    panels[0].set_ylabel("their share of all points")
    panels[1].legend(title="field", loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


STUDY = Study("In a field of varied vocabulary, does the top 1% take 80% of the points?", _cases, _measure, 2, _draw)
