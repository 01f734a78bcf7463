"""Run the quickstart away from the checkout, installed from a wheel and then from the last commit's git URL."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LEAST_SHARE_OF_GREEDY = 0.9


def check(folder: Path) -> None:
    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=folder, env=os.environ | {"WORDZOO_CACHE": str(folder / "cache")}, check=True)

    run(sys.executable, "-m", "build", "--quiet", "--outdir", folder, ROOT)
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    # Older pips refuse a requirement's URL that names no host.
    sources = {
        "wheel": next(folder.glob("*.whl")).as_uri(),
        "git": "git+" + ROOT.as_uri().replace("//", "//localhost", 1),
    }
    for name, source in sources.items():
        run(programs / "pip", "install", "--quiet", "-c", ROOT / "constraints.txt", f"wordzoo[train] @ {source}")
        run(programs / "wordzoo", "train", "quickstart", "--out", name)
        run(programs / "wordzoo", "evaluate", "unscrabbled", "--policy", name, "--games", "20")
        run(programs / "wordzoo", "evaluate", "unscrabbled", "--policy", "trained", "--games", "20")
        results = json.loads((folder / name / "card.json").read_text())["results"]
        if results["agent"]["median"] < LEAST_SHARE_OF_GREEDY * results["greedy"]["median"]:
            sys.exit(f"Installed from {name}, the agent's median is below {LEAST_SHARE_OF_GREEDY} of greedy's.")
        run(programs / "pip", "uninstall", "--quiet", "--yes", "wordzoo")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
