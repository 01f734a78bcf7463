"""Agent steps a second under random legal actions, as a ratio to OpenSpiel's chess in the same run."""

import time
from collections.abc import Iterator

import gymnasium
import numpy as np
import pettingzoo
import pyspiel

from wordzoo.envs.arrays import Array
from wordzoo.envs.registry import GAMES

VECTOR_GAMES = 256
ROUNDS = 5

rng = np.random.default_rng(0)


def any_legal(mask: Array) -> int:
    allowed = mask.nonzero()[0]
    return int(allowed[rng.integers(len(allowed))])


def chess() -> Iterator[int]:
    """With an observation and a mask at each step, as an env gives them."""
    from open_spiel.python.observation import make_observation

    rules = pyspiel.load_game("chess")
    observer, board = make_observation(rules), rules.new_initial_state()
    while True:
        board = rules.new_initial_state() if board.is_terminal() else board
        observer.set_from(board, board.current_player())
        _, mask = observer.tensor.copy(), np.zeros(rules.num_distinct_actions(), np.int8)
        mask[board.legal_actions()] = 1
        board.apply_action(any_legal(mask))
        yield 1


def single(game: str) -> Iterator[int]:
    env = pettingzoo.make("aec", f"wordzoo/{game}-v0")
    env.reset(seed=0)
    while True:
        seen, _, terminated, _, _ = env.last()
        if terminated:
            env.reset()
        else:
            env.step(any_legal(seen["action_mask"]))
            yield 1


def batched(game: str) -> Iterator[int]:
    env = gymnasium.make_vec(f"wordzoo/{game}-v0", VECTOR_GAMES)
    env.reset(seed=0)
    while True:
        masks = env.action_masks()  # type: ignore[attr-defined]
        env.step(np.argmax(masks + rng.random(masks.shape, np.float32), axis=1))
        yield VECTOR_GAMES


def per_second(steps: Iterator[int]) -> float:
    total, deadline = 0, time.perf_counter() + 1
    while (now := time.perf_counter()) < deadline:
        total += next(steps)
    return total / (now - deadline + 1)


def main() -> None:
    for game in GAMES:
        runs = chess(), single(game), batched(game)
        rates = [[per_second(run) for run in runs] for _ in range(1 + ROUNDS)]
        peer, one, many = np.median(rates[1:], axis=0)  # the first round loads the kernels
        print(f"{game}: AEC {one:,.0f}/s, {one / peer:.2f} x chess; vector {many:,.0f}/s, {many / peer:.2f} x chess")


if __name__ == "__main__":
    main()
