"""Fill the tests' kernel cache, one family of games to a process. Left to themselves, all workers compile them all."""

import multiprocessing
import os
from collections import defaultdict

from conftest import KERNEL_CACHE
from support import GAMES, KINDS, aec, positions, vector


def play(games):
    for game in games:
        for actions in ("menu", "spell", "text"):
            env = aec(game, players=2, actions=actions, observe="full")
            for agent in positions(env, 0, most=12):
                env.resample(agent, 0).observe(agent)
        for opponents in (["greedy", "random", "search@effort=0.01"], "trained"):
            envs = vector(game, 2, players=4, seat=3, opponents=opponents)
            envs.reset(seed=0)
            envs.step(envs.action_masks().argmax(axis=1))


if __name__ == "__main__":
    os.environ["WORDZOO_CACHE"] = str(KERNEL_CACHE)
    families = defaultdict(list)
    for game in GAMES:
        families[KINDS[game].rules].append(game)
    with multiprocessing.Pool(len(families)) as pool:
        pool.map(play, families.values())
