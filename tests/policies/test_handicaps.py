"""A network takes `strength` and `vocabulary` as a level does, and a search can do without one."""

import tracemalloc
import warnings

import pytest
from searching import SEED, summary
from support import aec, positions, seat

from wordzoo import policies
from wordzoo.envs import InputError, Lexicon


@pytest.mark.parametrize(
    ("game", "options", "measure"),
    [
        ("unscrabbled", {"max_words": 10}, "median"),
        ("unscrabbled", {"max_words": 10, "actions": "spell"}, "mean"),
        ("one_percent", {"max_cycles": 6}, "share_of_top"),
    ],
)
@pytest.mark.filterwarnings("ignore:The checkpoint")
def test_a_network_gains_with_its_strength(game, options, measure):
    names = "trained@strength=0.1", "trained@strength=0.6", "trained@strength=1", "trained"
    weak, middling, full, plain = (summary(game, name, games=12, illegal="raise", **options)[measure] for name in names)
    assert weak < middling < full == plain


@pytest.mark.parametrize("game", ["unscrabbled", "unscrabbled_duel"])
def test_a_network_keeps_to_its_vocabulary(game):
    env, bots = aec(game), [policies.load("trained", game, vocabulary=tier) for tier in (10, 80)]
    words = [[bot.move(env.view(agent)).split()[0] for bot in bots] for agent in positions(env, SEED, most=7)]
    limited, free = (
        max(env.options.lexicon.tier(word) for word in each if len(word) > 2) for each in zip(*words, strict=True)
    )
    assert limited <= 10 < free


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("unscrabbled", {"letter_values": {"E": 9}}),
        ("unscrabbled_duel", {"turn_bonus": "scaled"}),
        ("lucky_long", {"wilds": "JQXZ"}),
    ],
)
def test_under_other_rules_the_search_goes_on_without_the_network(game, rules):
    search, env = policies.load("search", game, effort=0.1, **rules), aec(game, **rules)
    assert search.network_for(env.options) is None
    assert search.network_for(aec(game, players=3, lexicon=Lexicon.from_words(["OX", "WORDS"])).options) is not None
    with warnings.catch_warnings(action="error"):
        for agent in positions(env, SEED, most=2):
            assert search.move(env.view(agent)) in env.legal_moves(agent)


@pytest.mark.parametrize("name", ["search@effort=0.1", "club", "expert"])
def test_a_turn_limit_beyond_any_integer_changes_no_move(name):
    view = {"grid": ["TRAE", "OEIN", "DUES", "KLMO"]}
    assert len({policies.load(name, "unscrabbled", max_cycles=limit).move(view) for limit in (None, 10**30)}) == 1


@pytest.mark.parametrize("name", ["casual", "club"])
def test_a_levels_memory_grows_only_as_the_seats_do(name):
    peaks = []
    for players in (4, 50, 400):
        tracemalloc.start()
        env = seat("one_percent", players=players, opponents=name)
        env.reset(seed=0)
        env.step(0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 12 * peaks[1]


def test_a_policy_class_that_cannot_be_made_gets_a_message():
    class NeedsAPath(policies.Policy):
        def __init__(self, path):
            self.path = path

        def act(self, seats):
            return [0] * len(seats)

    class NeverActs(policies.Policy):
        pass

    with pytest.raises(InputError, match=r"NeedsAPath needs arguments: \(path\)"):
        policies.load(NeedsAPath, "lucky")
    with pytest.raises(InputError, match="NeverActs lacks act"):
        policies.load(NeverActs, "lucky")
