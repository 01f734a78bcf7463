"""If one of these fails, the rules, the observations or a word list changed, and that needs a new env version."""

import json

import pytest
from recording import FOLDER, replay
from support import GAMES


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("line", range(4))
def test_a_recorded_game_plays_the_same(game, line):
    wanted = json.loads((FOLDER / f"{game}-v0.jsonl").read_text().splitlines()[line])
    played = replay(game, wanted["mode"], wanted["seed"], lambda _, step: wanted["actions"][step])
    assert played.pop("observations") == pytest.approx(wanted.pop("observations"), rel=1e-5)
    assert played == wanted
