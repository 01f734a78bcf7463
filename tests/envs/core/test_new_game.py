"""What a new game gets from the core, beyond what tests/envs/test_every_game.py asks of it."""

import gymnasium
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from new_game import NEW_GAME, page, registered_if_asked_for  # noqa: F401 (an autouse fixture)
from support import GAMES, ROOT, at, run_python, seat, spelled_moves

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, IllegalMoveError, InputError, Lexicon, authoring, registry

new_game = pytest.mark.parametrize("game", [NEW_GAME])
WORDS = {"AT": 80, "CAT": 10, "CATS": 10, "CAST": 10, "SCAT": 50, "TACOS": 70, "DOG": 10}
VIEW = {"rack": "ACOSTZZ"}


def lexicon():
    return Lexicon.from_words(WORDS, WORDS)


@new_game
def test_the_moves_in_every_mode_are_those_listed_within_the_vocabulary(game):
    env = at(game, VIEW, lexicon=lexicon(), vocabulary=50, actions="menu", menu_size=4)
    assert env.legal_moves("player_0") == ["CAST", "CATS", "SCAT", "CAT", "AT", "-"]
    assert sorted(spelled_moves(env, "player_0")) == sorted(env.legal_moves("player_0"))
    assert [env.action_to_move("player_0", slot) for slot in range(4)] == ["CAST", "CATS", "SCAT", "-"]
    env = at(game, VIEW, lexicon=lexicon(), vocabulary=50)
    with pytest.raises(IllegalMoveError, match="TACOS"):
        env.step("TACOS")
    env.step(" cats ")
    assert env.view("player_0")["scores"] == [16, 0]


@new_game
def test_the_baselines_play_it(game):
    assert policies.load("greedy", game, lexicon=lexicon()).move(VIEW) == "TACOS"
    assert policies.load("greedy@10", game, lexicon=lexicon()).move(VIEW) in ("CAST", "CATS")
    summary = evaluation.evaluate(game, "greedy", "random", games=8, lexicon="everyday").summary
    assert summary["win_rate"] > 0.8 and summary["illegal_actions"] == 0
    with pytest.raises(InputError, match="no search for scramble"):
        policies.load("club", game)


@new_game
@pytest.mark.filterwarnings("ignore:Illegal action")
def test_the_stock_gymnasium_checker(game):
    check_env(seat(game, illegal="forfeit", render_mode="rgb_array"))


def test_unregistering_leaves_no_trace():
    def registered():
        tables = registry.GAMES, gymnasium.registry, pettingzoo.aec_registry, pettingzoo.parallel_registry
        return [list(table) for table in tables]

    before = registered()
    registry.register(page.Scramble)
    assert GameBatch(NEW_GAME).players == 2 and registered() != before
    registry.unregister(page.Scramble)
    assert registered() == before and registry.game_labels() == GAMES


def test_the_first_released_example_runs_unchanged():
    assert run_python((ROOT / "tests" / "recorded" / "scramble.txt").read_text()).stdout.split()[0] == "ZANIER"


def test_a_seat_is_told_only_its_share_of_a_move():
    class Secretive(page.Scramble):
        name = "secretive"

        def write_move_for(self, viewer, game, seat, move):
            written = self.write_move(game, seat, move)
            return written if viewer == seat else "?" * len(written)

    registry.register(Secretive)
    try:
        env = at("secretive", VIEW, lexicon=lexicon())
    finally:
        registry.unregister(Secretive)
    env.step("CATS")
    told = [[event["move"] for event in env.history(agent) if event["event"] == "move"] for agent in env.agents]
    assert told == [["CATS"], ["????"]]


def test_an_unfinished_class_is_refused_with_what_it_lacks():
    class Unfinished(authoring.ListedGame):
        name = "unfinished"

    with pytest.raises(InputError, match=r"Unfinished must define options_model, .* boxes, deal"):
        registry.register(Unfinished)
