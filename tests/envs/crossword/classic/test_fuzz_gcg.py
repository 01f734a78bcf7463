"""A damaged GCG file gets an InputError or views that hold together, and one that is cut anywhere gives its start.

For a longer run, set FUZZ_EXAMPLES.
"""

import pytest
from fuzzing import as_saved, damaged_text, fuzz, may_be_refused, utf8
from gcg_games import CLUB_GAME
from hypothesis import given
from hypothesis import strategies as st

from wordzoo.envs import GameBatch
from wordzoo.evaluation import read_gcg

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@fuzz
@given(data=st.data())
def test_gcg_files(saved, data):
    content = CLUB_GAME.encode()
    clean = read_gcg(saved("game.gcg", content))
    assert read_gcg(saved("game.gcg", data.draw(as_saved(CLUB_GAME)))) == clean
    cut = read_gcg(saved("game.gcg", content[: data.draw(st.integers(1, len(content)))]))
    assert [(turn.move, turn.view) for turn in cut.turns] == [
        (turn.move, turn.view) for turn in clean.turns[: len(cut.turns)]
    ]
    game = None
    with may_be_refused():
        game = read_gcg(saved("game.gcg", utf8(data.draw(damaged_text(CLUB_GAME)))))
    for turn in game.turns if game else []:
        if turn.rack_known:
            assert GameBatch.from_view("classic", turn.view).view(0, turn.seat) == turn.view
