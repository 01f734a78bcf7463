"""Training the Appraiser on its own games."""

import pytest

from wordzoo import evaluation
from wordzoo.envs import InputError, Lexicon
from wordzoo.training import load_config, train

SMALL = {"afterstates.envs": 8, "afterstates.round_steps": 300, "evaluation.games": 2, "evaluation.baselines": []}


def weights(folder):
    return (folder / "weights.safetensors").read_bytes()


def test_a_resumed_run_ends_as_an_unbroken_one_and_can_be_gone_on_from(tmp_path):
    config = load_config("classic", SMALL | {"afterstates.steps": 900, "options.players": 3})

    def stop_late(steps, _):
        if steps > 600:
            raise KeyboardInterrupt

    train(config, tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        train(config, tmp_path / "broken", stop_late)
    assert weights(tmp_path / "broken") != weights(tmp_path / "whole")
    train(config, tmp_path / "broken", resume=True)
    assert weights(tmp_path / "broken") == weights(tmp_path / "whole")
    (tmp_path / "more.toml").write_text("game = 'classic'\ninit = 'trained'\nsteps = 100\n")
    results = train(load_config(tmp_path / "more.toml", SMALL), tmp_path / "more")
    assert results["agent"]["illegal_actions"] == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"game": "lucky"}, "needs the game classic"),
        ({"afterstates.steps": 0, "steps": 10}, "needs afterstates.steps"),
        ({"options.reward": "win"}, 'reward = "margin"'),
        ({"network.width": 8}, "no settings"),
        ({"afterstates.gamma": 0.9}, "left at 1"),
    ],
)
def test_a_config_that_it_cannot_learn_from_is_refused(changes, message, tmp_path):
    with pytest.raises(InputError, match=message):
        train(load_config("classic", changes), tmp_path)


@pytest.mark.slow
def test_it_learns_to_beat_greedy_on_another_list_and_tile_set(tmp_path):
    (tmp_path / "words.txt").write_text("\n".join(list(Lexicon.load("everyday"))))
    options = {"lexicon": str(tmp_path / "words.txt"), "tiles": {"Q": 3, "V": 5, "S": 6}}
    changes = {"afterstates.steps": 60_000, "afterstates.envs": 128, "afterstates.round_steps": 60_000}
    train(load_config("classic", SMALL | changes | {"options": options | {"reward": "margin"}}), tmp_path / "run")
    assert evaluation.evaluate("classic", tmp_path / "run", "greedy", 300, 5000, **options).summary["margin"] > 15
