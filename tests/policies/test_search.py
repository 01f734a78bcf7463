import numpy as np
import pytest
from searching import SEED, summary
from support import GAMES, aec, is_over, positions

from wordzoo import policies
from wordzoo.envs import InputError
from wordzoo.envs.seats import Seats


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["search@effort=0.1", "search@20@effort=0.1", "beginner", "club"])
def test_it_plays_legal_moves_from_views_at_a_table_of_three(game, name):
    env, bot = aec(game, players=3, actions="text", max_cycles=3), policies.load(name, game)
    env.reset(seed=SEED)
    while not is_over(env):
        env.step(bot.move(env.view(env.agent_selection)))
    assert env.view("player_0")["turn"] > 0


@pytest.mark.parametrize("game", GAMES)
def test_search_does_not_depend_on_what_is_hidden(game, monkeypatch):
    monkeypatch.setattr(Seats, "_draws", lambda seats: np.ones(len(seats), np.int64))  # the same luck in both games
    env, search = aec(game, players=2), policies.load("search", game, effort=0.2)
    for agent in positions(env, SEED, most=4):
        seat = np.array([env.possible_agents.index(agent)])
        true, other = env._batch.clone(), env._batch.resample([0], seat, [7])
        windows = [Seats(batch, np.array([0]), seat, search) for batch in (true, other)]
        assert search.act(windows[0]) == search.act(windows[1])


class EverySecondSlot(policies.Policy):
    """A guide with a taste that no search shares: it wants the even slots of the menu, or the odd ones."""

    actions = "menu"

    def __init__(self, parity):
        self.parity = parity

    def act(self, seats):
        raise AssertionError("A guide is only asked for its preferences.")

    def leanings(self, seats):
        mask = seats.observed.action_mask
        return np.where(np.arange(mask.shape[1]) % 2 == self.parity, 1, 1e-40) * mask


@pytest.mark.parametrize("game", ["unscrabbled", "unscrabbled_duel", "lucky", "lucky_long"])
def test_a_guide_steers_the_search_to_the_moves_that_it_prefers(game):
    rules = {"menu_size": 4096} if "unscrabbled" in game else {}  # a search can choose any move
    guides = None, EverySecondSlot(0), EverySecondSlot(1)
    searches = [policies.load("search", game, effort=0.1, guide=guide, **rules) for guide in guides]
    env, slots = aec(game, **rules), []
    for seed in range(SEED, SEED + 8):
        for agent in positions(env, seed, most=4):
            if env.observe(agent)["action_mask"].sum() > 1:
                slots.append([env.move_to_actions(agent, search.move(env.view(agent)))[0] for search in searches])
    unguided, for_even, for_odd = np.mean(np.array(slots) % 2, axis=0)
    if game == "unscrabbled":  # the planner follows its guide only among plans of nearly the same worth
        assert for_even + 0.1 < unguided < for_odd - 0.1
    else:
        assert (for_even, for_odd) == (0, 1)


@pytest.mark.parametrize(
    ("policy", "game", "message"),
    [
        ("search@effort=0", "lucky", "effort"),
        ("search@efort=2", "lucky", "Did you mean 'effort'"),
        ("search@effort=1@effort=2", "lucky", "effort is given twice"),
        ("search@against=greedy@effort=2", "dream_original", "no setting 'effort'"),
        ("level@strength=2", "lucky", "strength"),
        ("greedy@effort=2", "lucky", "no setting 'effort'"),
        ("search@against=greedy", "lucky", "no setting 'against'"),
        ("search@guide=patient", "unscrabbled", "patient plays only"),
    ],
)
def test_bad_settings_are_refused(policy, game, message):
    with pytest.raises(InputError, match=message):
        policies.load(policy, game)


def test_a_search_refuses_another_game():
    with pytest.raises(InputError, match="loaded for lucky, and cannot play unscrabbled"):
        summary("unscrabbled", policies.load("search", "lucky"))


def test_too_long_a_name_is_refused():
    with pytest.raises(InputError, match="over the limit of 100"):
        policies.load("search" + "@against=search" * 2000, "dream_original")
