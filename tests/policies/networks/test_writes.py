"""A checkpoint is whole at every point of a save."""

import itertools

import numpy as np
import pytest
from crashing import killed_before_file_operation
from support import ROOT

from wordzoo.policies.networks import checkpoint
from wordzoo.policies.networks.checkpoint import read_checkpoint, save_checkpoint

pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


@pytest.fixture(params=["checkpoint-format-1", "checkpoint-format-2"])
def save(tmp_path, request):
    """Saves a checkpoint whose card, weights and any graph all show a number."""
    stored = read_checkpoint(ROOT / "tests" / "recorded" / request.param)

    def save(number):
        weights = {name: np.full_like(values, number) for name, values in stored.weights.items()}
        card = stored.card.model_copy(update={"steps": number})
        save_checkpoint(tmp_path, checkpoint.Checkpoint(card, weights, stored.graph and bytes([number])))

    return save


def number_in(folder):
    card, weights, graph = read_checkpoint(folder)
    assert all((values == card.steps).all() for values in weights.values()) and graph in (None, bytes([card.steps]))
    return card.steps


def test_a_kill_anywhere_in_a_save_leaves_the_old_checkpoint_or_the_new(tmp_path, save):
    found = []
    for point in itertools.count():
        save(1)
        assert sorted(path.name for path in tmp_path.glob(".[wn]*")) == []
        if not killed_before_file_operation(point, lambda: save(2)):
            break
        found.append(number_in(tmp_path))
        assert killed_before_file_operation(5, lambda: save(3))  # the next save is killed too, before its card
        assert number_in(tmp_path) == found[-1]
    assert found == sorted(found) and set(found) == {1, 2}


def test_a_checkpoint_can_be_read_while_it_is_saved_over(tmp_path, save, monkeypatch):
    save(1)
    read_card, saves = checkpoint.read_card, [2]

    def overtaken(path):
        card = read_card(path)
        while saves:
            save(saves.pop())
        return card

    monkeypatch.setattr(checkpoint, "read_card", overtaken)
    assert number_in(tmp_path) == 2
