"""Start-up time and memory, each measured in a new process, with a cache that starts empty."""

import os
import subprocess
import sys
import tempfile
import time

from wordzoo.envs.registry import game_labels

FIRST_STEP = """
import pettingzoo, wordzoo.envs
env = pettingzoo.make("aec", "wordzoo/{game}-v0")
env.reset(seed=0)
env.step(0)
"""
WRITE_LIST = """
from wordzoo.envs import Lexicon
open("words.txt", "w").write("\\n".join(list(Lexicon.load("standard"))[-250_000:]))
"""
INDEX = """
from wordzoo.envs import Lexicon
lexicon = Lexicon.load("words.txt")
lexicon.graph, lexicon.gaddag, lexicon.letter_counts
"""
VECTOR = """
import gymnasium
env = gymnasium.make_vec("wordzoo.envs:wordzoo/{game}-v0", num_envs=4096)
observations = env.reset(seed=0)
for _ in range(60):
    observations = env.step(env.action_masks().argmax(axis=1))
"""


def measure(code: str, folder: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of a Python process."""
    start = time.perf_counter()
    environment = os.environ | {"WORDZOO_CACHE": folder}
    process = subprocess.Popen([sys.executable, "-c", code], cwd=folder, env=environment, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed:\n{code}")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main() -> None:
    for game in game_labels():
        with tempfile.TemporaryDirectory() as folder:
            cold, warm = (measure(FIRST_STEP.format(game=game), folder)[0] for _ in range(2))
            # The first run compiles more kernels, and LLVM's memory would hide the games' own.
            _, memory = (measure(VECTOR.format(game=game), folder)[1] for _ in range(2))
        print(f"{game}: first step {cold:.1f} s, then {warm:.1f} s; 4,096 games {memory:.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        measure(WRITE_LIST, folder)
        print("indexing 250,000 words, compiling included: {:.1f} s, {:.0f} MB".format(*measure(INDEX, folder)))


if __name__ == "__main__":
    main()
