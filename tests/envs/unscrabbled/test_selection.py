"""The menu's choice of moves, against a plain sort."""

import numpy as np
import pytest

from wordzoo.envs import GameBatch


def plain_choice(scores, slots):
    def best_first(places):
        return sorted(places, key=lambda place: (scores[place], place), reverse=True)

    ranked = best_first(range(len(scores)))
    if len(scores) <= slots:
        return ranked
    others, spread = sorted(ranked[slots // 2 :], reverse=True), slots - slots // 2
    picks = [others[-(-pick * len(others) // spread) - 1] for pick in range(1, spread + 1)]
    return ranked[: slots // 2] + best_first(picks)


@pytest.mark.parametrize("slots", [2, 3, 64, 401, 2000])
@pytest.mark.parametrize("values", [{}, [0] * 26, [1] * 26, [0] * 25 + [1000]], ids=["usual", "zero", "flat", "one"])
def test_the_menu_has_the_best_moves_and_an_even_spread(slots, values):
    batch = GameBatch("unscrabbled", 6, menu_size=slots, letter_values=values)
    batch.reset(range(6))
    for game, length in enumerate(batch.observe(*batch.to_act()).info["menu_moves"]):
        moves = batch.legal_moves(game, 0)
        wanted = moves.records[plain_choice(moves.scores.tolist(), slots)]
        assert np.array_equal(batch.menu_mode().moves[game, 0, :length], wanted)
