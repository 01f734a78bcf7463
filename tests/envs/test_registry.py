"""Two versions of a game live side by side, and what was stored for the first stays on the first."""

import dataclasses

import gymnasium
import numpy as np
import pettingzoo
import pytest
from new_game import page
from support import ROOT, aec, needs_torch, same

from wordzoo import evaluation, policies
from wordzoo.app.web import catalogue
from wordzoo.envs import GameBatch, InputError, registry
from wordzoo.envs.core.features import Column, Columns
from wordzoo.envs.lucky import MENU
from wordzoo.envs.lucky.observer import LuckyObserver
from wordzoo.envs.lucky.options import LuckyOptions
from wordzoo.envs.recorded.replay import opening

LUCKY = registry.find_game("lucky")


class SmallHands(LuckyOptions):
    hand_size: int = 5


WIDER_MENU = Columns(**MENU.columns, word=Column("The word's id."))


class WordObserver(LuckyObserver):
    def __init__(self, rules):
        super().__init__(rules)
        self.features["menu"] = WIDER_MENU.names

    def observe_menu(self, arrays, games, seats, menu):
        shown = super().observe_menu(arrays, games, seats, menu)
        WIDER_MENU.read(menu.features)["word"][:] = menu.moves["word"][games, seats] * menu.mask
        return shown


@pytest.fixture
def register():
    added = []
    yield lambda **changes: (
        added.append(dataclasses.replace(LUCKY, version=1, **changes)),
        registry.register(added[-1]),
    )
    for game in added:
        registry.unregister(game)


def test_a_duplicate_is_refused_and_replaces_nothing():
    with pytest.raises(InputError, match="wordzoo/lucky-v0 is registered already"):
        registry.register(dataclasses.replace(LUCKY, options_model=SmallHands))
    assert registry.find_game("lucky") is LUCKY
    with pytest.raises(InputError, match="scramble-v0 is not registered"):
        registry.unregister(page.Scramble)


def test_each_name_finds_its_own_version(register):
    register(options_model=SmallHands)
    for name, size in {"lucky": 9, "lucky-v0": 9, "wordzoo/lucky-v0": 9, "lucky-v1": 5, "wordzoo/lucky-v1": 5}.items():
        assert GameBatch(name).options.hand_size == size
    for version, size in enumerate([9, 5]):
        assert pettingzoo.make("aec", f"wordzoo/lucky-v{version}").options.hand_size == size
        assert gymnasium.make_vec(f"wordzoo/lucky-v{version}", 1).options.hand_size == size


def test_records_views_and_suites_stay_on_their_version(register, tmp_path):
    evaluation.evaluate("lucky", "greedy", games=2, out=tmp_path / "old")
    scored = evaluation.benchmark("greedy", "lucky", quick=True)["results"]
    register(options_model=SmallHands)
    evaluation.evaluate("lucky-v1", "greedy", games=2, out=tmp_path / "new")
    for folder, env, size in (("old", "wordzoo/lucky-v0", 9), ("new", "wordzoo/lucky-v1", 5)):
        record, _ = evaluation.read_records(tmp_path / folder / "games.jsonl")
        view = opening(record, None, folder).view(0, 0)
        assert (record.env, len(view["hand"]), registry.find_game(view["game"]).env_id) == (env, size, env)
        assert len(list(evaluation.load_trajectories(tmp_path / folder / "games.jsonl"))) >= 2
    with pytest.raises(InputError, match="not of lucky"):
        GameBatch.from_view("lucky", view)
    again = evaluation.benchmark("greedy", "lucky", quick=True)["results"]
    assert [(row["env"], row["value"]) for row in again] == [("wordzoo/lucky-v0", row["value"]) for row in scored]


def test_a_view_of_the_first_version_is_not_taken_for_the_second(register):
    register(options_model=SmallHands)
    env = aec("lucky")
    env.reset(seed=0)
    with pytest.raises(InputError, match="not of lucky-v1"):
        GameBatch.from_view("lucky-v1", env.view("player_0"))


@needs_torch
def test_a_checkpoint_stays_on_its_version(register):
    register(options_model=SmallHands)
    assert policies.load("trained", "lucky").card.env == "wordzoo/lucky-v0"
    with pytest.raises(InputError, match="cannot play wordzoo/lucky-v1"):
        policies.load(ROOT / "checkpoints" / "lucky", "lucky-v1")


def test_a_version_with_no_checkpoint_of_its_own_is_offered_none(register, monkeypatch):
    register(name="lucky_long")
    with pytest.raises(InputError, match="No trained network is shipped for lucky_long-v1"):
        policies.load("trained", "lucky_long-v1")
    monkeypatch.setattr(catalogue, "can_draw", lambda game: game.version == 1)
    offered = catalogue.Catalogue()
    assert "trained" not in offered.opponents("lucky_long-v1")
    assert offered.adviser(offered.sample("lucky_long-v1")).name == "search"


def test_a_second_observer_shows_the_same_game_otherwise(register):
    register(observer=WordObserver)
    first, second = (pettingzoo.make("aec", f"wordzoo/lucky-v{version}") for version in (0, 1))
    for env in (first, second):
        env.reset(seed=3)
    checked = 0
    for agent in first.agent_iter(12):
        seen = second.observe(agent)
        assert seen in second.observation_space(agent)
        menu = seen["observation"]["menu"]
        seen["observation"]["menu"], words = menu[:, :-1], WIDER_MENU.read(menu)["word"]
        assert same(seen, first.observe(agent))
        for slot in np.flatnonzero(words):
            written = second.action_to_move(agent, slot).split()[-1]
            assert second.options.lexicon[int(words[slot])] == written.upper().replace("(QU)", "QU")
            checked += 1
        for env in (first, second):
            env.step(int(seen["action_mask"].sum()) - 1)  # the draw, or a discard
    assert checked
