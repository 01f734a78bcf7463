"""What a checkpoint takes from its card: its vocabulary, its menu, its rules and its values. None of it needs torch."""

import json
import shutil
import warnings

import numpy as np
import pytest
from support import GAMES, ROOT, aec, positions, run_python

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.seats import Seats

RECORDED = ROOT / "tests" / "recorded"


@pytest.fixture
def trained_with(tmp_path):
    """Copy a shipped checkpoint, as if it had been trained with other options."""

    def copy(name, **options):
        folder = shutil.copytree(ROOT / "checkpoints" / name, tmp_path / name)
        card = json.loads((folder / "card.json").read_text())
        (folder / "card.json").write_text(json.dumps(card | {"options": card["options"] | options}))
        return folder

    return copy


@pytest.mark.parametrize("game", GAMES)
def test_trained_plays_every_game_without_a_warning(game):
    with warnings.catch_warnings(action="error"):
        summary, _ = evaluation.evaluate(game, "trained", games=1, time_limit=60, max_cycles=2, illegal="raise")
    assert (summary["games"], summary["observe"]) == (1, None if summary["actions"] == "record" else "full")


def test_stored_checkpoints_play_without_importing_torch_or_their_class():
    run_python(f"""
import sys
from wordzoo import evaluation, policies
for name in ("checkpoint-format-1", "checkpoint-format-2"):
    bot = policies.load({str(RECORDED)!r} + "/" + name, "unscrabbled")
    wanted = bot.card.results["agent"]
    got = evaluation.evaluate("unscrabbled", bot, games=wanted["games"]).summary
    assert abs(got["median"] / wanted["median"] - 1) < 0.05, (got, wanted)
assert not {{"torch", bot.card.network["class"].partition(":")[0]}} & sys.modules.keys()
""")


@pytest.mark.parametrize("name", ["unscrabbled", "unscrabbled_spell"])
def test_it_keeps_its_vocabulary_wherever_it_plays(trained_with, name, tmp_path):
    easy, lexicon = trained_with(name, vocabulary=[10]), Lexicon.load("everyday")
    anywhere = evaluation.evaluate("unscrabbled", easy, games=6, records=tmp_path / "games.jsonl")
    assert anywhere.rows == evaluation.evaluate("unscrabbled", ROOT / "checkpoints" / name, games=6, vocabulary=10).rows
    words = [move.split()[0] for game in evaluation.read_records(tmp_path / "games.jsonl") for _, move in game.moves]
    assert {lexicon.tier(word) for word in words if len(word) > 2} == {10}
    bot = policies.load(easy, "unscrabbled")
    assert lexicon.tier(bot.move({"grid": ["TRAE", "OEIN", "DUES", "KLMO"]}).split()[0]) == 10
    assert bot.move({"grid": ["ZZZZ", "ZNTH", "ZZZZ", "ZZZZ"]}).startswith("NTH") and lexicon.tier("NTH") > 10


@pytest.mark.parametrize("name", ["{}", "tree@effort=0.02@guide={}"])
def test_move_takes_the_cards_rules_unless_it_is_given_others(trained_with, name):
    rules = {"wilds": "JQXZ", "rounds": 3}
    folder, env = trained_with("lucky", **rules), aec("lucky", players=3, **rules)
    with warnings.catch_warnings(action="error"):
        bot = policies.load(name.format(folder), "lucky")
        for agent in positions(env, 0, most=12):
            assert bot.move(env.view(agent)) in env.legal_moves(agent)
    view = {"hand": "JQXZEEEEE", "drawn": True}
    assert any(map(str.islower, bot.move(view).split()[-1]))
    with pytest.warns(UserWarning, match=r"other rules \(wilds='JQXZ'\)"):
        assert policies.load(name.format(folder), "lucky", wilds="").move(view).split()[-1].isupper()


def test_an_env_keeps_its_own_rules_and_warns_of_all_but_seats_and_sizes(trained_with):
    folder = trained_with("unscrabbled", turns=9, size=6, players=3)
    with pytest.warns(UserWarning, match=r"other rules \(turns=9\)"):
        summary, _ = evaluation.evaluate("unscrabbled", folder, games=1)
    assert summary["options"] == {"players": 1}
    with warnings.catch_warnings(action="error"):
        evaluation.evaluate("unscrabbled", folder, games=1, turns=9, reward="win", menu_size=9)


@pytest.mark.parametrize(("given", "seen"), [({}, 16), ({"menu_size": 100}, 100)])
def test_a_network_that_fits_any_menu_has_its_own_unless_the_env_asks_for_another(trained_with, given, seen):
    summary, _ = evaluation.evaluate("unscrabbled", trained_with("unscrabbled", menu_size=16), games=1, **given)
    assert summary["menu_size"] == seen


def test_a_card_with_impossible_options_is_refused(trained_with):
    with pytest.raises(InputError, match=r"The card of the checkpoint .* menu_size cannot be 3"):
        policies.load(trained_with("lucky", menu_size=3), "lucky")


def test_a_fixed_network_refuses_another_grid_and_a_damaged_graph(tmp_path):
    folder = shutil.copytree(RECORDED / "checkpoint-format-2", tmp_path / "copy")
    with pytest.raises(InputError, match=r"reads \w+ with the shape .* Play it with the options on its card"):
        evaluation.evaluate("unscrabbled", folder, size=5)
    (folder / "network.onnx").write_bytes(b"half")
    with pytest.raises(InputError, match=r"network\.onnx is damaged"):
        policies.load(folder, "unscrabbled")


def test_values_foresee_the_discounted_rewards():
    bot, games = policies.load("trained", "unscrabbled"), np.arange(40)
    batch = GameBatch("unscrabbled", 40, reward=bot.value_reward, max_words=10)
    batch.reset(range(5000, 5040))
    values, returns = bot.values(Seats(batch, games, 0 * games, bot)), np.zeros(40)
    for step in range(10):
        window = Seats(batch, *batch.to_act(), bot)
        batch.step(*batch.to_act(), bot.act(window), window.mode, window.sight)
        returns += bot.value_discount**step * batch.collect_rewards()[:, 0]
    assert values.mean() == pytest.approx(returns.mean(), rel=0.1) and np.corrcoef(values, returns)[0, 1] > 0.3
    old = policies.load(RECORDED / "checkpoint-format-1", "unscrabbled")
    assert old.values(Seats(batch, games, 0 * games, old)) is None
