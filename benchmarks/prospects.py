"""What a step of Unscrabbled costs with prospects: on one thread, over a basic step, and on all cores."""

import os
import time
from statistics import median

from wordzoo import policies
from wordzoo.envs import GameBatch
from wordzoo.envs.compiled.threads import thread_count
from wordzoo.envs.seats import Seats

GAMES, TURNS, ROUNDS = 16, 40, 5
SIGHTS = {"prospects=16": {"prospects": 16}, "prospects=12, menu_size=32": {"prospects": 12, "menu_size": 32}}


def positions() -> list[GameBatch]:
    """Return positions of `builder`'s games, since a grid that is being shaped has other prospects than a fresh one."""
    batch, builder, kept = GameBatch("unscrabbled", GAMES), policies.load("builder", "unscrabbled"), []
    batch.reset(range(GAMES))
    for _ in range(TURNS):
        kept.append(batch.clone())
        window = Seats(batch, *batch.to_act(), builder)
        batch.step(*batch.to_act(), builder.act(window), window.mode, window.sight)
    return kept


def milliseconds(batches: list[GameBatch], threads: int, counts: dict[str, int]) -> float:
    os.environ["WORDZOO_THREADS"] = str(threads)
    return median(one_round(batches, counts) for _ in range(ROUNDS))


def one_round(batches: list[GameBatch], counts: dict[str, int]) -> float:
    sight, start = batches[0].options.sight._replace(**counts), time.perf_counter()  # type: ignore[arg-type]
    rows = sum(len(batch.observe(*batch.to_act(), "menu", sight).action_mask) for batch in batches)
    return 1000 * (time.perf_counter() - start) / rows


def main() -> None:
    batches, cores = positions(), thread_count()
    basic = milliseconds(batches, 1, {})
    for name, counts in SIGHTS.items():
        one, every = (milliseconds(batches, threads, counts) for threads in (1, cores))
        print(f"{name}: {one:.1f} ms, {one / basic:.0f} x basic; {one / every:.2f} x as fast on {cores} threads")


if __name__ == "__main__":
    main()
