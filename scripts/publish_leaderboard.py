"""Run the shipped policies on the newest benchmark suite, and put their results in the package and the docs.

If the script is stopped, run it again to resume.
"""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from wordzoo.envs import InputError
from wordzoo.evaluation.benchmarking.gaps import PER_GAME_FORMAT, gaps
from wordzoo.evaluation.benchmarking.report import leaderboard
from wordzoo.evaluation.benchmarking.running import BENCHMARK_FORMAT
from wordzoo.evaluation.benchmarking.suite import NEWEST_SUITE, Suite, Task, load_suite, read_rows, rows_as_json
from wordzoo.evaluation.playing.log import LOG_FILE, PER_GAME_FILE, RESULTS_FILE

ROOT = Path(__file__).parents[1]
POLICIES = ("random", "greedy", "patient", "beginner", "casual", "club", "trained", "search")
ONLY_IN = {"patient": ("lucky", "lucky_long")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--game", action="append", default=[], help="Publish this game's rows, and keep the others.")
    parser.add_argument("--ray", metavar="local|ADDRESS", help="Spread the games over Ray.")
    parser.add_argument("--workers", metavar="N", help="How many threads or processes play.")
    arguments, suite = parser.parse_args(), load_suite(NEWEST_SUITE)
    flags = [f"--{name}={value}" for name in ("ray", "workers") if (value := getattr(arguments, name))]
    try:
        tasks = suite.select(arguments.game)
    except InputError as error:
        parser.error(str(error))
    folders = []
    for task in tasks:
        quick, full = play(suite, task, True, flags), play(suite, task, False, flags)
        publish(suite, task.game, quick, full, ROOT)
        folders += [quick, full]
    for folder in folders:  # If they stayed, the next call would resume them and miss a change to a policy's code.
        shutil.rmtree(folder)


def play(suite: Suite, task: Task, quick: bool, flags: list[str]) -> Path:
    """Play one game's rows, or what is left of them, and return the run's folder."""
    out = Path("runs") / f"leaderboard-{suite.version}" / f"{task.game}{'-quick' * quick}"
    names = [name for name in POLICIES if name not in ONLY_IN or task.game in ONLY_IN[name]]
    command = [str(Path(sys.executable).with_name("wordzoo")), "benchmark", f"--suite={suite.version}", f"--out={out}"]
    command += [f"--game={task.game}", *(f"--policy={name}" for name in names), *flags]
    if code := subprocess.call([*command, *["--quick"] * quick, *["--resume"] * (out / LOG_FILE).exists()]):
        sys.exit(code)
    return out


def publish(suite: Suite, game: str, quick: Path, full: Path, root: Path) -> None:
    """Replace one game's rows under `root` with those of the runs in the folders `quick` and `full`."""
    quick_rows, full_rows = (_finished_rows(folder) for folder in (quick, full))
    folder, single_games = root / "configs" / "benchmark", read_rows(full / PER_GAME_FILE)
    _replace(folder / suite.results_file(quick=True), BENCHMARK_FORMAT, suite, game, quick_rows)
    rows = _replace(folder / suite.results_file(quick=False), BENCHMARK_FORMAT, suite, game, full_rows)
    single_games = _replace(folder / suite.per_game_file(), PER_GAME_FORMAT, suite, game, single_games)
    results = {"suite": suite.version, "quick": False, "results": rows, "shipped": []}
    text = leaderboard(results | {"gaps": gaps(results, single_games)})
    (root / "docs" / "leaderboard.md").write_text(text, encoding="utf-8")


def _finished_rows(folder: Path) -> list[dict[str, Any]]:
    rows = read_rows(folder / RESULTS_FILE)
    if not rows or any(row["unplayed"] for row in rows):
        sys.exit(f"The run in {folder} has unplayed games, so it is not published. Run this again to play them.")
    # Times say more about the machine than about the policy.
    return [row | {"seconds_per_move": None} for row in rows]


def _replace(path: Path, version: int, suite: Suite, game: str, new: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Put one game's new rows into a file, in the suite's order of games, and return all the file's rows."""
    rows = [row for row in read_rows(path) if row["game"] != game] + new
    rows = [row for task in suite.tasks for row in rows if row["game"] == task.game]
    path.write_text(rows_as_json(version, rows), encoding="utf-8")
    return rows


if __name__ == "__main__":
    main()
