"""Running a sweep: every cell is checked, and then all their games are played as one run."""

import importlib.metadata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.options import for_each_seat
from wordzoo.envs.recorded.records import rule_options
from wordzoo.evaluation.formatting import as_csv
from wordzoo.evaluation.playing.entrants import Entrant, label_of
from wordzoo.evaluation.playing.log import CSV_FILE, PLOT_FILE
from wordzoo.evaluation.playing.outcome import Outcome, usage_summary
from wordzoo.evaluation.playing.run import playing
from wordzoo.evaluation.playing.settings import MOST_GAMES, Progress, RunSettings, checked_games, split_keywords
from wordzoo.evaluation.sweeping.figures import CellSeries, figures, meetings_alone, meetings_at_the_table
from wordzoo.evaluation.sweeping.grid import MOST_CELLS, Cell, as_json, blaming, checked_cells
from wordzoo.evaluation.sweeping.reports import flat_row
from wordzoo.evaluation.tournaments import named_policies

SWEEP_FORMAT = 1
MOST_PLAYERS = 1000
REFERENCE = "greedy@20"


def sweep(
    game: str,
    vary: Mapping[str, Sequence[Any] | Mapping[str, Any]],
    policies: Any = "greedy",
    games: int = 200,
    seed: int = 0,
    progress: Progress | None = None,
    *,
    opponents: Any = None,
    reference: Any = REFERENCE,
    **keywords: Any,
) -> dict[str, Any]:
    """Play the same deals under every combination of some options' values, and measure the game that each makes.

    Args:
        game: A game's name or its env id.
        vary: The values of each option that is to vary, as in `{"wilds": ["LUCKY", "JQXZ"]}`. In place of a list,
            a mapping gives each value a name for the reports.
        policies: A policy, a list of up to 32, or a mapping from their names. Each plays every cell of the grid.
        games: How many games a policy plays in a cell. It plays as many again against the reference.
        seed: The seed of the first deal.
        progress: A function that is called with the number of games done and the total.
        opponents: One policy for the other seats, or a list with one for each. By default the policy fills them.
        reference: The weaker policy that `skill` is measured against, or None to leave that out.
        keywords: The options that stay fixed and the run's settings, as for `evaluate`.

    Returns:
        A dict whose `rows` has a dict for each cell and policy, with the cell's `options`, the measures `mean`,
        `median`, `win_rate_by_seat`, `turns` and `skill`, and their 95% intervals. docs/sweeps.md lists every key.
    """
    settings, fixed = split_keywords(keywords)
    named, games, rows = named_policies(policies, fewest=1), checked_games(games), []
    cells = checked_cells(game, vary, fixed)
    if len(cells) * len(named) > MOST_CELLS:
        raise InputError(f"{len(cells)} cells and {len(named)} policies make over {MOST_CELLS} rows, the limit.")
    for cell in cells:
        with blaming(cell):
            rows += _rows_of(cell, GameBatch(game, **fixed | cell.options), named, opponents, reference, games, seed)
    facts = {
        "format": SWEEP_FORMAT,
        "env": rows[0].play.one.game.env_id,
        "varied": list(vary),
        "options": as_json(fixed),
        "opponents": None if opponents is None else [*map(label_of, for_each_seat(opponents))],
        "reference": None if reference is None else label_of(reference),
        "games": games,
        "seed": rows[0].play.seed,
        "time_limit": settings.time_limit,
        "wordzoo": importlib.metadata.version("wordzoo"),
    }
    return _play(rows, facts, settings, progress)


class _Row:
    """The games behind one row of the results."""

    def __init__(self, cell: Cell, play: CellSeries, for_skill: CellSeries | None) -> None:
        """`for_skill` has the policy against the reference, or in a game of one seat, the reference alone."""
        self.cell, self.play, self.for_skill = cell, play, for_skill
        self.series = [play] if for_skill is None else [play, for_skill]

    def results(self, outcomes: Mapping[CellSeries, Outcome]) -> dict[str, Any]:
        one, own, meetings = self.play.one, outcomes[self.play], None
        if self.for_skill and one.players == 1:
            meetings = meetings_alone(own, outcomes[self.for_skill])
        elif self.for_skill:
            meetings = meetings_at_the_table(self.for_skill, outcomes[self.for_skill])
        return {
            "options": as_json(self.cell.options),
            "labels": self.cell.labels,
            "policy": self.play.entrants[-1].name,
            **({"second_try": agent.second_try} if (agent := self.play.entrants[-1].text_agent) else {}),
            **figures(self.play, own, meetings),
            **own.move_statistics(-1),
            "unplayed": sum(int((~outcomes[series].played).sum()) for series in self.series),
            "rules": rule_options(one),
            "lexicon_digest": one.options.lexicon.digest,
        }


def _rows_of(
    cell: Cell, one: GameBatch, policies: dict[str, Any], opponents: Any, reference: Any, games: int, seed: int
) -> list[_Row]:
    if one.players > MOST_PLAYERS:
        raise InputError(f"A sweep's game has at most {MOST_PLAYERS:,} seats, not {one.players:,}.")
    alone, rows = None, []
    if reference is not None and one.players == 1:
        alone = CellSeries(one, Entrant(reference, one, timed=False), None, games, seed)
    for name, policy in policies.items():
        judged = Entrant(policy, one, name)
        for_skill = alone if alone or reference is None else CellSeries(one, judged, [reference], games, seed)
        rows.append(_Row(cell, CellSeries(one, judged, opponents, games, seed), for_skill))
    return rows


def _play(rows: list[_Row], facts: dict[str, Any], settings: RunSettings, progress: Progress | None) -> dict[str, Any]:
    all_series = list(dict.fromkeys(series for row in rows for series in row.series))
    if (total := sum(series.games for series in all_series)) > MOST_GAMES:
        raise InputError(f"The sweep would play {total:,} games, over the limit of {MOST_GAMES:,}.")
    with playing("sweep", all_series, settings, progress) as (outcomes, log):
        by_series = dict(zip(all_series, outcomes, strict=True))
        results = facts | {"rows": [row.results(by_series) for row in rows]} | _unplayed(outcomes)
        results |= usage_summary(outcomes)
        if settings.out:
            from wordzoo.evaluation.sweeping.plot import sweep_plot  # matplotlib is slow to import

            log.write_results(results)
            log.write(CSV_FILE, as_csv([flat_row(row) for row in results["rows"]]))
            log.write(PLOT_FILE, sweep_plot(results))
    return results


def _unplayed(outcomes: list[Outcome]) -> dict[str, Any]:
    summaries = [outcome.unplayed_summary() for outcome in outcomes]
    counts: Counter[tuple[str, str]] = Counter()
    for error in (error for summary in summaries for error in summary["errors"]):
        counts[error["policy"], error["error"]] += error["games"]
    errors = [{"policy": name, "error": text, "games": games} for (name, text), games in counts.most_common()]
    return {"unplayed": sum(summary["unplayed"] for summary in summaries), "errors": errors}
