"""Run the commands away from the checkout, from a wheel, and the quickstart from the last commit's git URL too."""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LEAST_SHARE_OF_GREEDY = 0.9
LAYERS = ("app", "checkpoints", "configs", "envs", "evaluation", "policies", "training")
COMMANDS = (
    "benchmark --policy mine:play --game unscrabbled --quick --out report",
    "tournament unscrabbled --policies mine:play,random --games 4",
    "replay report --game 1 --gif first.gif",
    "study unscrabbled --quick",
)
MOVE_REQUEST = {"game": "unscrabbled", "policy": "trained", "view": {"grid": ["TRAE", "OEIN", "DUES", "KLMO"]}}


def check_contents(wheel: Path) -> None:
    tracked = subprocess.check_output(["git", "ls-files", *LAYERS], cwd=ROOT, text=True).splitlines()
    with zipfile.ZipFile(wheel) as archive:
        if missing := {f"wordzoo/{name}" for name in tracked} - set(archive.namelist()):
            sys.exit(f"The wheel lacks {sorted(missing)}.")


def fetch(wordzoo: Path, environment: dict[str, str], command: str, path: str = "", body: bytes | None = None) -> bytes:
    """Start a command that prints its address, and return its answer to one request."""
    words = [str(wordzoo), *command.split(), "--port", "0"]
    with subprocess.Popen(words, cwd=wordzoo.parent, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = next(iter(server.stdout or [])).split()[-1] + path
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, body, timeout=60) as answer:
                return bytes(answer.read())
        finally:
            server.terminate()


def check_servers(wordzoo: Path, environment: dict[str, str]) -> None:
    if b"<script" not in fetch(wordzoo, environment, "play --no-browser"):
        sys.exit("wordzoo play does not give the page.")
    request = json.dumps(MOVE_REQUEST).encode()
    over_http = fetch(wordzoo, environment, "serve unscrabbled", "/v1/move", request)
    on_stdio = subprocess.check_output(
        [wordzoo, "serve", "--stdio"], input=request, cwd=wordzoo.parent, env=environment
    )
    if "move" not in json.loads(over_http) or json.loads(on_stdio) != json.loads(over_http):
        sys.exit(f"wordzoo serve answers {over_http!r} over HTTP, and {on_stdio!r} with --stdio.")


def installed_files(venv_folder: Path) -> dict[Path, bytes]:
    """The package and what pip knows of it, without the files that say where it came from."""
    (site,) = venv_folder.glob("lib/python*/site-packages")
    paths = [*site.glob("wordzoo/**/*"), *site.glob("wordzoo-*/METADATA"), *site.glob("wordzoo-*/entry_points.txt")]
    return {path: path.read_bytes() for path in paths if path.is_file() and path.suffix != ".pyc"}


def check(folder: Path) -> None:
    environment = os.environ | {"WORDZOO_CACHE": str(folder / "cache"), "WORDZOO_DATA": str(folder / "data")}
    programs = folder / "venv" / "bin"

    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=folder, env=environment, check=True)

    def install(source: str) -> dict[Path, bytes]:
        run(programs / "pip", "install", "--quiet", "-c", ROOT / "constraints.txt", f"wordzoo[train] @ {source}")
        return installed_files(folder / "venv")

    def check_quickstart(name: str) -> None:
        run(programs / "wordzoo", "train", "quickstart", "--out", name)
        run(programs / "wordzoo", "evaluate", "unscrabbled", "--policy", name, "--games", "20")
        run(programs / "wordzoo", "evaluate", "unscrabbled", "--policy", "trained", "--games", "20")
        results = json.loads((folder / name / "card.json").read_text())["results"]
        if results["agent"]["median"] < LEAST_SHARE_OF_GREEDY * results["greedy"]["median"]:
            sys.exit(f"Installed from {name}, the agent's median is below {LEAST_SHARE_OF_GREEDY} of greedy's.")

    run(sys.executable, "-m", "build", "--quiet", "--outdir", folder, ROOT)
    wheel = next(folder.glob("*.whl"))
    check_contents(wheel)
    (folder / "mine.py").write_text("def play(observation, action_mask):\n    return action_mask.argmax()\n")
    venv.create(folder / "venv", with_pip=True)

    from_wheel = install(wheel.as_uri())
    check_quickstart("wheel")
    for command in COMMANDS:
        run(programs / "wordzoo", *command.split())
    check_servers(programs / "wordzoo", environment)
    run(programs / "pip", "uninstall", "--quiet", "--yes", "wordzoo")

    # Older pips refuse a requirement's URL that names no host.
    from_git = install("git+" + ROOT.as_uri().replace("//", "//localhost", 1))
    if from_git and from_git == from_wheel:
        print("The git URL installs the same bytes as the wheel, so its quickstart is not trained again.")
        run(programs / "wordzoo", "evaluate", "unscrabbled", "--policy", "trained", "--games", "20")
    else:
        check_quickstart("git")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch))
