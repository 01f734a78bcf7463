"""Pictures show the letters of any alphabet."""

import pytest
from support import run_python

from wordzoo.envs import GameBatch, Lexicon
from wordzoo.envs.core.painting import picture_of_text

LETTERS = "ĄŁΩΦЖЯ"


def view_with(game, letter):
    if game == "lucky":
        return {"hand": letter * 2}
    return {"grid": [letter * 4] * 4} if game == "unscrabbled" else {"board": ["." * 15] * 15, "rack": letter * 7}


@pytest.mark.parametrize("game", ["lucky", "unscrabbled", "classic", "one_percent"])
def test_each_letter_looks_different(game):
    """A font draws the same box for every letter that it lacks."""
    options = {"lexicon": Lexicon.from_words([letter * 2 for letter in LETTERS], alphabet=LETTERS)}
    options |= {} if game == "lucky" else {"letter_values": [1] * len(LETTERS)}
    batches = [GameBatch.from_view(game, view_with(game, letter), **options) for letter in LETTERS]
    assert len({batch.draw(batch.view(0, 0)).tobytes() for batch in batches}) == len(LETTERS)


def test_so_does_each_in_a_picture_of_text():
    assert len({picture_of_text(letter).tobytes() for letter in LETTERS}) == len(LETTERS)


def test_making_an_env_does_not_import_matplotlib():
    run_python("""import sys, gymnasium
from wordzoo.envs import Lexicon
gymnasium.make("wordzoo/lucky-v0", lexicon=Lexicon.from_words(["\\u0141ZA"], language="pl"), render_mode="rgb_array")
assert "matplotlib" not in sys.modules""")
