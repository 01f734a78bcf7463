"""What a move of `search` costs on one core, unbatched, and as a ratio to one of `greedy` in the same run."""

import os

from wordzoo.envs.registry import game_labels
from wordzoo.evaluation import evaluate

SHORT_GAMES = {"lucky": 40}


def seconds_per_move(game: str, policy: str) -> float:
    opponents = "patient" if game == "lucky_long" else "greedy"
    evaluate(game, policy, opponents, games=1, max_cycles=1)  # it loads the kernels
    runs = [evaluate(game, policy, opponents, games=1, seed=seed) for seed in range(SHORT_GAMES.get(game, 2))]
    moves = [run.rows[0]["moves"] for run in runs]
    return float(
        sum(run.summary["seconds_per_move"] * count for run, count in zip(runs, moves, strict=True)) / sum(moves)
    )


def main() -> None:
    os.environ["WORDZOO_THREADS"] = "1"
    for game in game_labels():
        search, greedy = seconds_per_move(game, "search"), seconds_per_move(game, "greedy")
        print(f"{game}: {search * 1000:.2f} ms a move, {search / greedy:,.0f} x greedy")


if __name__ == "__main__":
    main()
