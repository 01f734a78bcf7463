"""What the tests of each family's search share."""

from wordzoo import evaluation

SEED = 5000


def summary(game, policy, opponents="greedy", games=8, **options):
    return evaluation.evaluate(game, policy, opponents, games, SEED, **options).summary
