"""The peak memory of an evaluation and of a tournament, at 1,000 games and at 100,000, with their records written."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

COMMANDS = ("evaluate lucky --policy greedy", "tournament lucky --policies greedy,greedy@35")


def peak_megabytes(command: str, games: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        arguments = [*command.split(), "--games", str(games), "--out", folder]
        process = subprocess.Popen([Path(sys.executable).with_name("wordzoo"), *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed.")
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    for command in COMMANDS:
        peak_megabytes(command, 2)  # compiling takes more memory than playing
        few, many = (peak_megabytes(command, games) for games in (1000, 100_000))
        print(f"{command}: {few:.0f} MB at 1,000 games, {many:.0f} MB at 100,000 ({many / few:.2f} x)")


if __name__ == "__main__":
    main()
