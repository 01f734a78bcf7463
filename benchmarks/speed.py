"""The speed of the solvers and the envs, beside OpenSpiel's and PettingZoo's games, and how it scales.

python benchmarks/speed.py [solvers] [steps] [full] [threads] [batches] [lexicons]
"""

import os
import random
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from unittest import mock

import gymnasium
import numpy as np
import pettingzoo
import pyspiel
from open_spiel.python.observation import make_observation

from wordzoo.envs import GameBatch, Lexicon, crossword, unscrabbled
from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.registry import game_labels

OPEN_SPIEL = ("chess", "go", "connect_four")
CLASSIC = ("chess-v6", "go-v6", "connect_four-v3", "texas_holdem-v4")
SMALL, MIDDLE, LARGE = 256, 4096, 16_384
ROUNDS, ROUND_SECONDS = 5, 0.5
STEPS = 12

rng = np.random.default_rng(0)


def any_legal(mask: Array) -> int:
    allowed = mask.nonzero()[0]
    return int(allowed[rng.integers(len(allowed))])


def open_spiel_steps(name: str) -> Iterator[int]:
    """With an observation and a mask at each step, as an env gives them."""
    rules = pyspiel.load_game(name)
    observer, board, actions = make_observation(rules), rules.new_initial_state(), rules.num_distinct_actions()
    while True:
        board = rules.new_initial_state() if board.is_terminal() else board
        observer.set_from(board, board.current_player())
        _, mask = observer.tensor.copy(), np.zeros(actions, np.int8)
        mask[board.legal_actions()] = 1
        board.apply_action(any_legal(mask))
        yield 1


def aec_steps(env_id: str) -> Iterator[int]:
    env = pettingzoo.make("aec", env_id)
    env.reset(seed=0)
    while True:
        seen, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
        else:
            env.step(any_legal(seen["action_mask"]))
            yield 1


def random_actions(env: Any, draws: np.random.Generator) -> Array:
    masks = env.action_masks()
    actions: Array = np.argmax(masks + draws.random(masks.shape, np.float32), axis=1)
    return actions


def vector_steps(game: str) -> Iterator[int]:
    env = gymnasium.make_vec(f"wordzoo/{game}-v0", SMALL)
    env.reset(seed=0)
    while True:
        env.step(random_actions(env, rng))
        yield SMALL


def per_second(run: Iterator[int]) -> float:
    total, start = 0, time.perf_counter()
    while (seconds := time.perf_counter() - start) < ROUND_SECONDS:
        total += next(run)
    return total / seconds


class Cost(NamedTuple):
    microseconds: float
    legal_moves: float


def step_cost(game: str, size: int, seed: int = 0, **options: Any) -> Cost:
    """The means for one game's step, over the first steps of a new vector env. Choosing the actions is not timed."""
    env, draws = gymnasium.make_vec(f"wordzoo/{game}-v0", size, **options), np.random.default_rng(seed)
    env.reset(seed=seed)
    seconds = moves = 0.0
    for _ in range(STEPS):
        actions, start = random_actions(env, draws), time.perf_counter()
        info = env.step(actions)[-1]
        seconds, moves = seconds + time.perf_counter() - start, moves + np.mean(info.get("legal_moves", 0))
    return Cost(seconds / STEPS / size * 1e6, moves / STEPS)


def mean_cost(game: str, size: int, games: int, **options: Any) -> Cost:
    """Over this many games, in batches of a size."""
    return Cost(*np.mean([step_cost(game, size, seed, **options) for seed in range(0, games, size)], axis=0))


def kilobytes(game: str, size: int, **options: Any) -> float:
    """The peak for each game, with the observations. The lexicon's index is shared, and is not counted."""
    tracemalloc.start()
    step_cost(game, size, **options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / size / 1e3


def greedy_views(game: str, games: int) -> Iterator[dict[str, Any]]:
    batch = GameBatch(game, players=1)
    for seed in range(games):
        batch.reset([seed])
        while not batch.terminated[0]:
            yield batch.view(0, 0)
            batch.step([0], [0], batch.legal_moves(0, 0).best_first(1).records, "record")


def solvers() -> None:
    grids = [(view["grid"],) for view in greedy_views("unscrabbled", 20)]
    boards = [(view["board"], view["rack"]) for view in greedy_views("one_percent", 40)]
    tasks: list[tuple[Callable[..., Any], list[Any]]] = [
        (unscrabbled.legal_moves, grids),
        (crossword.legal_moves, boards),
        (crossword.best_moves, boards),
    ]
    lexicon = Lexicon.load("standard")
    for solve, positions in tasks:
        times = []
        for _ in range(ROUNDS):
            start = time.process_time()
            moves = sum(len(solve(*position, lexicon)) for position in positions)
            times.append(time.process_time() - start)
        name = f"{solve.__module__.split('.')[2]}.{solve.__name__}"
        print(f"{name}: {min(times) / len(positions) * 1e6:.0f} us and {moves / len(positions):,.0f} moves a position")


def steps() -> None:
    runs = {f"OpenSpiel {name}": open_spiel_steps(name) for name in OPEN_SPIEL}
    runs |= {f"PettingZoo {name}": aec_steps(f"classic/{name}") for name in CLASSIC}
    runs |= {f"{game}, AEC": aec_steps(f"wordzoo/{game}-v0") for game in game_labels()}
    runs |= {f"{game}, vector": vector_steps(game) for game in game_labels()}
    rounds = [[per_second(run) for run in runs.values()] for _ in range(1 + ROUNDS)]
    rates = np.median(rounds[1:], axis=0)  # the first round loads the kernels
    for name, rate in zip(runs, rates, strict=True):
        print(f"{name}: {rate:,.0f} steps/s, {rate / rates[0]:.2f} x OpenSpiel chess")


def full() -> None:
    for game in game_labels():
        for mode in ("menu", "spell"):
            step_cost(game, SMALL, actions=mode, observe="full")
            costs = [
                [
                    mean_cost(game, SMALL, 4 * SMALL, actions=mode, observe=observe).microseconds
                    for observe in ("full", "basic")
                ]
                for _ in range(ROUNDS)
            ]
            print(f"{game}, {mode}: a full step takes {np.median(np.divide(*np.transpose(costs))):.2f} x a basic one")


def threads() -> None:
    def microseconds(game: str, size: int, count: int) -> float:
        with mock.patch.dict(os.environ, WORDZOO_THREADS=str(count)):
            return mean_cost(game, size, max(size, 4 * SMALL)).microseconds

    for game in game_labels():
        step_cost(game, SMALL)
        for size in (SMALL, 4 * SMALL, MIDDLE):
            gain = np.median([microseconds(game, size, 1) / microseconds(game, size, 2) for _ in range(ROUNDS)])
            print(f"{game}, {size:,} games: two threads are {gain:.2f} x one")


def batches() -> None:
    for game in game_labels():
        step_cost(game, SMALL)
        for size in (SMALL, MIDDLE, LARGE):
            cost = mean_cost(game, size, max(size, MIDDLE))
            print(f"{game}, {size:,} games: {cost.microseconds:.1f} us and {kilobytes(game, size):.0f} kB a game")


def ten_times(small: Lexicon) -> Lexicon:
    """All of `standard`, then made-up words: one word's start and another's end, joined at a shared letter."""
    words, listed, draws = set(Lexicon.load("standard")), list(small), random.Random(0)
    while len(words) < 10 * len(small):
        first, second = draws.choices(listed, k=2)
        cut = draws.randrange(len(first))
        if first[cut] in second and 2 <= len(word := first[:cut] + second[second.index(first[cut]) :]) <= LONGEST_WORD:
            words.add(word)
    return Lexicon.from_words(words)


def lexicons() -> None:
    def measure(game: str, lexicon: Lexicon) -> Array:
        step_cost(game, SMALL, lexicon=lexicon)
        return np.array([*mean_cost(game, SMALL, 8 * SMALL, lexicon=lexicon), kilobytes(game, SMALL, lexicon=lexicon)])

    small = Lexicon.load("everyday")
    large = ten_times(small)
    for game in game_labels():
        slower, moves, memory = measure(game, large) / measure(game, small)
        print(
            f"{game}, ten times the words: {moves:.1f} x the moves, {slower:.1f} x the time, {memory:.1f} x the memory"
        )


def main() -> None:
    parts = {part.__name__: part for part in (solvers, steps, full, threads, batches, lexicons)}
    if set(sys.argv[1:]) - parts.keys():
        sys.exit(__doc__)
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
