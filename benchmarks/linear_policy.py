"""Whether Unscrabbled's menu is enough to shape a grid: fit a linear policy to its rows, and compare it with greedy."""

import time

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.seeds import training_seed
from wordzoo.evaluation import evaluate
from wordzoo.policies import Policy, Seats

GENERATIONS, CANDIDATES, ELITE, GAMES_EACH = 12, 32, 6, 24
EVALUATION_GAMES = 1000


def choose(rows: Array, mask: Array, weights: Array) -> Array:
    choices: Array = np.where(mask, (rows * weights[..., None, :]).sum(axis=2), -np.inf).argmax(axis=1)
    return choices


class LinearPolicy(Policy):
    def __init__(self, weights: Array) -> None:
        self.weights = weights

    def act(self, seats: Seats) -> Array:
        return choose(seats.observed.observation["menu"], seats.observed.action_mask, self.weights)


def fit() -> Array:
    """The cross-entropy method, starting from greedy. In each generation all candidates get the same boards."""
    batch, rng = GameBatch("unscrabbled", CANDIDATES * GAMES_EACH), np.random.default_rng(0)
    mean = np.array([name == "points" for name in batch.features["menu"]], float)
    spread = np.full(len(mean), 0.3)
    for generation in range(GENERATIONS):
        candidates = rng.normal(mean, spread, (CANDIDATES, len(mean))).astype(np.float32)
        batch.reset(training_seed(generation) + np.arange(len(batch)) % GAMES_EACH)
        while not batch.terminated.all():
            games, seats = batch.to_act()
            observation, mask, _ = batch.observe(games, seats)
            batch.step(games, seats, choose(observation["menu"], mask, candidates[games // GAMES_EACH]))
        fitness = np.log1p(batch.scores).reshape(CANDIDATES, GAMES_EACH).mean(axis=1)
        elite = candidates[np.argsort(-fitness)[:ELITE]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.03
    return mean


def main() -> None:
    start = time.perf_counter()
    policy = LinearPolicy(fit())
    seconds = time.perf_counter() - start
    linear, greedy = (evaluate("unscrabbled", p, games=EVALUATION_GAMES).summary["median"] for p in (policy, "greedy"))
    print(f"fitted in {seconds:.0f} s: median {linear:,.0f}, {linear / greedy:.2f} x greedy's {greedy:,.0f}")


if __name__ == "__main__":
    main()
