import json
import shutil
import warnings

import pytest
from support import GAMES, ROOT

from wordzoo import evaluation, policies
from wordzoo.training import load_config
from wordzoo.training.config import Config

SHIPPED = [*GAMES, "unscrabbled_spell"]


def test_there_is_no_other_checkpoint():
    assert sorted(card.parent.name for card in (ROOT / "checkpoints").glob("*/card.json")) == sorted(SHIPPED)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_checkpoint_is_small_and_made_by_its_config(name):
    config, folder = load_config(name), ROOT / "checkpoints" / name
    with warnings.catch_warnings(action="error"):
        card = policies.load("trained", config.game, **config.game_options()).card
    assert Config.model_validate(card.config | {"threads": None}) == config
    assert card.steps >= config.total_steps and card.results["agent"]["games"] == config.evaluation.games
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 2_000_000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options", "opponents", "games", "holds"),
    [
        ("unscrabbled", {}, "greedy", 60, lambda summary: summary["median"] > 42_000),
        ("unscrabbled", {"actions": "spell"}, "greedy", 60, lambda summary: summary["median"] > 1300),
        ("unscrabbled_duel", {}, "greedy", 600, lambda summary: summary["win_rate"] > 0.52),
        ("dream_original", {}, "greedy", 32, lambda summary: summary["exploitability"] < 0.2),
        ("one_percent", {}, "greedy", 20, lambda summary: summary["share_of_top"] > 0.5),
        ("lucky", {}, "greedy", 600, lambda summary: summary["win_rate"] > 0.58),
        ("lucky_long", {}, "patient", 100, lambda summary: summary["win_rate"] > 0.5),
    ],
)
def test_trained_still_plays_well(game, options, opponents, games, holds):
    summary, _ = evaluation.evaluate(game, "trained", opponents, games, 5000, illegal="raise", **options)
    assert holds(summary), summary


@pytest.mark.slow
@pytest.mark.parametrize("game", ["unscrabbled", "unscrabbled_duel", "lucky_long"])
def test_a_checkpoint_can_guide_the_search(game):
    plain, guided = (
        evaluation.evaluate(game, f"search@effort=0.1{guide}", games=6, seed=5000, max_cycles=8).rows
        for guide in ("", "@guide=trained")
    )
    assert plain != guided


@pytest.mark.parametrize("game", ["dream_original", "one_percent"])
def test_the_order_of_a_cards_keys_means_nothing(game, tmp_path):
    folder = shutil.copytree(ROOT / "checkpoints" / game, tmp_path / "copy")
    card = json.loads((folder / "card.json").read_text())
    (folder / "card.json").write_text(json.dumps(card | {"inputs": dict(reversed(card["inputs"].items()))}))
    shipped, reordered = (
        evaluation.evaluate(game, policy, "random", 1, 5000, max_cycles=8).rows for policy in ("trained", folder)
    )
    assert shipped == reordered
