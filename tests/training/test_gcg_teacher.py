"""GCG games as the teacher of expert iteration."""

import pytest
from gcg_games import CLUB_GAME

from wordzoo.envs import InputError
from wordzoo.policies.networks.checkpoint import read_checkpoint
from wordzoo.training import train
from wordzoo.training.config import Config


def config(teacher, game="classic", **expert):
    expert |= {"steps": 4, "teacher": str(teacher)}
    small = {"options": {"max_cycles": 2, "menu_size": 4000}, "evaluation": {"games": 1, "baselines": []}}
    return Config(game=game, steps=0, expert=expert, **small)


def test_a_folder_teaches_the_turns_whose_rack_is_known(tmp_path):
    games = tmp_path / "games"
    games.mkdir()
    (games / "hidden.gcg").write_text(">a: AT 8H AT +4 4\n>a: (Q) -10 -6\n>b: (Z) -10 -10\n")
    with pytest.raises(InputError, match="no moves of wordzoo/classic-v0 whose rack is known"):
        train(config(games), tmp_path / "refused")
    (games / "club.gcg").write_bytes(CLUB_GAME.encode())
    with pytest.raises(InputError, match="no moves of wordzoo/lucky-v0"):
        train(config(games, "lucky"), tmp_path / "refused")
    train(config(games, player="Café Régulier"), tmp_path / "run")
    card = read_checkpoint(tmp_path / "run").card
    # Of her four turns, one is a phony.
    assert (card.steps, card.off_menu_share) == (4, 0.25)
