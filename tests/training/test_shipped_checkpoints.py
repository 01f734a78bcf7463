import json
import shutil
import warnings

import pytest
from support import GAMES, ROOT

from wordzoo import evaluation, policies
from wordzoo.training import load_config
from wordzoo.training.config import Config
from wordzoo.training.starting import completed

SHIPPED = [*GAMES, "unscrabbled_spell"]
FIRST_NETWORK = "wordzoo.policies.lucky.first_network:FirstNetwork"


def test_there_is_no_other_checkpoint():
    assert sorted(card.parent.name for card in (ROOT / "checkpoints").glob("*/card.json")) == sorted(
        [*SHIPPED, "lucky_long_first"]
    )


@pytest.mark.parametrize("name", SHIPPED)
def test_a_checkpoint_is_small_and_made_by_its_config(name):
    config, folder = load_config(name), ROOT / "checkpoints" / name
    with warnings.catch_warnings(action="error"):
        card = policies.load("trained", config.game, **config.game_options()).card
    assert Config.model_validate(card.config | {"threads": None}) == completed(config, None, None)
    assert card.steps >= config.total_steps and card.results["agent"]["games"] == config.evaluation.games
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 3_000_000


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options", "opponents", "games", "holds"),
    [
        ("unscrabbled", {}, "greedy", 30, lambda summary: summary["median"] > 220_000),
        ("unscrabbled", {"actions": "spell"}, "greedy", 60, lambda summary: summary["median"] > 4500),
        ("unscrabbled_duel", {}, "greedy", 100, lambda summary: summary["win_rate"] > 0.55),
        ("dream_original", {}, "greedy", 32, lambda summary: summary["exploitability"] < 0.2),
        ("one_percent", {}, "greedy", 20, lambda summary: summary["share_of_top"] > 0.65),
        ("classic", {}, "greedy", 400, lambda summary: summary["margin"] > 40),
        ("lucky", {}, "greedy", 600, lambda summary: summary["win_rate"] > 0.58),
        ("lucky_long", {}, FIRST_NETWORK, 400, lambda summary: summary["win_rate"] > 0.53),
        ("lucky_long", {}, "patient", 100, lambda summary: summary["win_rate"] > 0.75),
    ],
)
def test_trained_still_plays_well(game, options, opponents, games, holds):
    summary, _ = evaluation.evaluate(game, "trained", opponents, games, 5000, illegal="raise", **options)
    assert holds(summary), summary


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "guide"), [("unscrabbled", "builder"), ("unscrabbled_duel", "greedy"), ("lucky_long", "trained")]
)
def test_a_guide_takes_the_place_of_the_searchs_own_network(game, guide):
    plain, guided = (
        evaluation.evaluate(game, f"search@effort=0.1{setting}", games=6, seed=5000, max_cycles=8).rows
        for setting in ("", f"@guide={guide}")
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
