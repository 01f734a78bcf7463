"""A damaged reply is still read as some text."""

import numpy as np
from fuzzing import damaged_text, draw_position, families, fuzz
from hypothesis import given
from hypothesis import strategies as st

from wordzoo.envs.seats import Seats
from wordzoo.policies.scripted import RandomPolicy
from wordzoo.policies.text.replies import read_reply


@families
@fuzz
@given(data=st.data())
def test_replies_in_free_text(game, data):
    batch, seat = draw_position(data, game)
    window, legal = Seats(batch, np.array([0]), np.array([seat]), RandomPolicy()), batch.legal_moves(0, seat)
    move = legal.notation(data.draw(st.integers(0, len(legal) - 1)))
    reply = data.draw(st.sampled_from(["{}", "I think so.\n**Move:** `{}`.", "<answer>{}</answer>"])).format(move)
    assert read_reply(window, 0, reply) == move
    assert isinstance(read_reply(window, 0, data.draw(damaged_text(reply))), str)
