"""Run the shipped policies on the benchmark, and put their results in the package and the docs."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from wordzoo.evaluation.benchmarking.suite import DEFAULT_SUITE

ROOT = Path(__file__).parents[1]
POLICIES = ("random", "greedy", "patient", "beginner", "casual", "club", "trained", "search")


def main() -> None:
    """Any arguments, such as `--ray local`, go to `wordzoo benchmark`. A stopped run is resumed."""
    for size in ("quick-", ""):
        out = Path("runs") / f"{size}leaderboard"
        flags = [*["--quick"] * bool(size), *["--resume"] * out.exists(), *(f"--policy={name}" for name in POLICIES)]
        subprocess.run(
            [Path(sys.executable).with_name("wordzoo"), "benchmark", "--out", out, *flags, *sys.argv[1:]], check=True
        )
        # Times say more about the machine than about the policy.
        rows = [row | {"seconds_per_move": None} for row in json.loads((out / "results.json").read_text())["results"]]
        text = '{"format": 1, "results": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]}\n"
        (ROOT / "configs" / "benchmark" / f"suite-{DEFAULT_SUITE}-{size}results.json").write_text(text)
    shutil.copyfile(out / "leaderboard.md", ROOT / "docs" / "leaderboard.md")


if __name__ == "__main__":
    main()
