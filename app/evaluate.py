"""`wordzoo evaluate`."""

import json
from typing import Annotated

import typer

from wordzoo.app.arguments import AsJson, GameName, Settings, game_options
from wordzoo.app.display import print_results, progress_bar


def evaluate(
    game: GameName,
    policy: Annotated[str, typer.Option(help="A name such as greedy, a checkpoint's folder, or module:callable.")],
    opponents: Annotated[str, typer.Option(help="One policy, or one for each other seat with commas.")] = "greedy",
    games: Annotated[int, typer.Option(help="How many games to play.")] = 500,
    seed: Annotated[int, typer.Option(help="The first deal's seed.")] = 0,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Measure a policy on paired seeds with seats rotated."""
    from wordzoo import evaluation  # SciPy is slow to import, and the other commands can do without it

    options, others = game_options(game, settings), [name.strip() for name in opponents.split(",")]
    with progress_bar(transient=True) as bar:
        task = bar.add_task("Playing", total=games)
        summary, _ = evaluation.evaluate(
            game, policy, others, games, seed, lambda done: bar.update(task, completed=done), **options
        )
    if as_json:
        print(json.dumps({"policy": policy, "opponents": opponents, **summary}, indent=2))
    else:
        print_results({policy: summary})
