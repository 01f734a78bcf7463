"""Classic games a second on one thread, with each policy in both seats.

Arguments, all optional: a word list, and then a command to time beside them that plays `GAMES` games, such as an
outside engine's. Its start-up is timed too, so give it enough games to drown that.
"""

import os
import resource
import statistics
import subprocess
import sys
import time
import warnings

import numpy as np

from wordzoo import policies
from wordzoo.envs import GameBatch
from wordzoo.envs.seats import play_policies

GAMES, BATCH, ROUNDS = 2000, 250, 5
POLICIES = ("greedy", "trained@effort=0.1", "trained")


def own_rate(name: str, lexicon: str, games: int) -> float:
    batch, policy = GameBatch("classic", BATCH, lexicon=lexicon), policies.load(name, "classic", lexicon=lexicon)
    start = time.process_time()
    for first in range(0, games, BATCH):
        batch.reset(range(first, first + BATCH))
        play_policies(batch, [policy], np.zeros((BATCH, batch.players), np.int64))
    return games / (time.process_time() - start)


def outside_rate(command: list[str]) -> float:
    """Only its time in user mode counts, which leaves out most of the loading of its files."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    subprocess.run(command, check=True, capture_output=True)
    return GAMES / (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before)


def main() -> None:
    os.environ["WORDZOO_THREADS"] = "1"
    warnings.filterwarnings("ignore", ".*trained with another lexicon")
    lexicon, *command = sys.argv[1:] or ["standard"]
    for name in POLICIES:
        own_rate(name, lexicon, BATCH)  # it loads the kernels
    rounds = [
        {name: own_rate(name, lexicon, GAMES) for name in POLICIES}
        | ({"outside": outside_rate(command)} if command else {})
        for _ in range(ROUNDS)
    ]
    yardstick = "outside" if command else "greedy"
    for name in rounds[0]:
        ratios = [rates[name] / rates[yardstick] for rates in rounds]
        rate, spread = statistics.median(rates[name] for rates in rounds), f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{name}: {rate:,.0f} games a second, {statistics.median(ratios):.2f} x {yardstick} ({spread})")


if __name__ == "__main__":
    main()
