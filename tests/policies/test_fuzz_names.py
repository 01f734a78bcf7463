"""A damaged name of a policy is refused, or plays legal moves."""

import pytest
from fuzzing import GRID, damaged_text, fuzz, grid_moves, may_be_refused
from hypothesis import given
from hypothesis import strategies as st

from wordzoo import policies

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@fuzz
@given(name=st.sampled_from(["greedy@35", "level@strength=0.2@vocabulary=20", "random@ 50"]).flatmap(damaged_text))
def test_policy_names(name):
    bot = None
    with may_be_refused():
        bot = policies.load(name, "unscrabbled")
    assert bot is None or bot.move({"grid": GRID}) in grid_moves()
