"""A checkpoint is whole at every point of a save."""

import itertools

import pytest
import torch
from crashing import killed_before_file_operation
from support import ROOT

from wordzoo.policies.networks import checkpoint
from wordzoo.policies.networks.checkpoint import load_checkpoint, save_checkpoint

pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")


@pytest.fixture
def save(tmp_path):
    """Saves a checkpoint whose card and weights both show a number."""
    stored = load_checkpoint(ROOT / "tests" / "recorded" / "checkpoint-format-1")

    def save(number):
        torch.nn.init.constant_(stored.network.score.weight, number)
        save_checkpoint(tmp_path, stored.network, stored.card.model_copy(update={"steps": number}))

    return save


def number_in(folder):
    loaded = load_checkpoint(folder)
    assert (loaded.network.score.weight == loaded.card.steps).all()
    return loaded.card.steps


def test_a_kill_anywhere_in_a_save_leaves_the_old_checkpoint_or_the_new(tmp_path, save):
    found = []
    for point in itertools.count():
        save(1)
        assert sorted(path.name for path in tmp_path.glob(".weights*")) == []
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
