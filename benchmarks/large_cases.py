"""The largest cases: fields of 1% Scrabble, and a LUCKY hand that spells nearly the whole lexicon."""

import random
import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np
import pettingzoo

from wordzoo.envs import GameBatch
from wordzoo.envs.letters import TILE_COUNTS

HAND_SIZE, HANDS, MOVES_A_HAND = 70, 20, 10


def seconds(action: Callable[..., Any], *arguments: Any) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def parallel_field(seats: int) -> tuple[float, float]:
    """The median seconds of a step, and the megabytes that the env and one step take."""
    tracemalloc.start()
    env = pettingzoo.make("parallel", "wordzoo/one_percent-v0", players=seats)
    env.reset(seed=0)
    actions = dict.fromkeys(env.agents, 0)
    env.step(actions)
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return float(np.median([seconds(env.step, actions) for _ in range(9)])), megabytes


def settle_field(seats: int) -> float:
    """The slowest of some turns, with every seat's move checked."""
    batch, rng, times = GameBatch("one_percent", players=seats), np.random.default_rng(0), []
    batch.reset([0])
    for _ in range(6):
        moves = rng.choice(batch.legal_moves(0, 0).records, seats)
        times.append(seconds(batch.step, *batch.to_act(), moves, "record"))
    return max(times[1:])


def large_hand_steps(mode: str) -> list[float]:
    """Each step from a 70-card hand, the observation after it included. Common short words are laid, to be extended."""
    env, rng, times = pettingzoo.make("aec", "wordzoo/lucky_long-v0", actions=mode), random.Random(0), []
    deck = list("".join(card * count for card, count in TILE_COUNTS.items()))
    for card in "ATE" + "ION" + "TIN" + "Z":
        deck.remove(card)
    for hand in range(HANDS):
        cards = "".join(rng.sample(deck, HAND_SIZE))
        view = {"hand": cards, "pile": "Z", "drawn": hand % 2 == 0, "words": [["ATE", "ION", "TIN"], []]}
        for _ in range(MOVES_A_HAND):
            env.reset(seed=0, options={"view": view})
            while True:
                allowed = np.flatnonzero(env.last()[0]["action_mask"])
                times.append(seconds(env.step, rng.choice(allowed.tolist())))
                if not env.view("player_0")["spelled"]:
                    break
    return times[20:]  # the first load the kernels


def main() -> None:
    parallel_field(10)
    (small_time, small_memory), (large_time, large_memory) = parallel_field(1000), parallel_field(10_000)
    print(f"Parallel env, 10,000 seats: {large_time * 1000:.0f} ms a step and {large_memory:.0f} MB, ", end="")
    print(f"{large_time / small_time:.1f} and {large_memory / small_memory:.1f} x those of 1,000 seats")
    print(f"one turn for 1,000,000 seats: {settle_field(1_000_000):.2f} s")
    for mode in ("menu", "spell"):
        times = np.array(large_hand_steps(mode)) * 1000
        print(f"70 cards, {mode}: median {np.median(times):.2f} ms, slowest {times.max():.2f} ms of {len(times)} steps")


if __name__ == "__main__":
    main()
