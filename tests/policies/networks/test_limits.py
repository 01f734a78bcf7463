"""A card cannot make the loader build a larger network than its weights hold."""

import json
import shutil

import pytest
from support import ROOT

from wordzoo import policies
from wordzoo.envs import GameBatch, InputError
from wordzoo.policies.networks import checkpoint
from wordzoo.policies.networks.network import NetworkSettings, inputs_of, least_weights, new_network


def test_a_card_that_claims_a_huge_network_builds_none(tmp_path, monkeypatch):
    folder = shutil.copytree(ROOT / "tests" / "recorded" / "checkpoint-format-1", tmp_path / "copy")
    card = json.loads((folder / "card.json").read_text())
    card["inputs"] |= {f"extra{number}": ["a"] * 3000 for number in range(60)}
    (folder / "card.json").write_text(json.dumps(card | {"network": {"width": 2048, "layers": 8}}))
    monkeypatch.delattr(checkpoint, "new_network")
    with pytest.raises(InputError, match="not those of the network"):
        policies.load(folder, "unscrabbled")


@pytest.mark.parametrize("mode", ["menu", "spell"])
@pytest.mark.parametrize("game", ["unscrabbled", "one_percent", "lucky"])
def test_no_real_network_is_below_its_least_size(game, mode):
    for settings in (NetworkSettings(width=400), NetworkSettings(width=200, layers=3)):
        inputs = inputs_of(GameBatch(game), mode, settings)
        weights = sum(values.numel() for values in new_network(inputs, settings).parameters())
        assert least_weights(inputs, settings) <= weights
