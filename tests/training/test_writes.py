"""A full disk or a kill, at any point of any write, leaves the earlier file whole."""

import errno
import itertools
import os
import shutil
import signal
import sys

import numpy as np
import pytest
import torch
from support import ROOT

from wordzoo import policies
from wordzoo.envs import InputError
from wordzoo.envs.files import write_whole
from wordzoo.envs.lexicon import store
from wordzoo.policies import checkpoint
from wordzoo.policies.checkpoint import load_checkpoint, save_checkpoint
from wordzoo.training import train

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")

TINY = "game = 'unscrabbled'\nsteps = 8\n[ppo]\nenvs = 2\nrollout_steps = 4\n[evaluation]\ngames = 1\nbaselines = []"
CHANGES = ("open", "os.rename", "os.remove", "os.mkdir", "os.truncate")


def in_child(action):
    """Whether a signal killed the process that did it."""
    if not (child := os.fork()):
        code = 1
        try:
            action()
            code = 0
        finally:
            os._exit(code)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code <= 0, "it raised"
    return code < 0


def killed_before_file_operation(number, action):
    def run():
        operations = itertools.count()

        def watch(event, _):
            if event in CHANGES and next(operations) == number:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(watch)
        action()

    return in_child(run)


def with_room_for(size, action, fatal):
    """The system cuts any file short at this size, and then kills the process or fails the write."""

    def run():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fatal else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        action()

    return in_child(run)


def fill_disk_at(monkeypatch, number):
    """From this write on, the disk is full."""
    writes = itertools.count()

    def fsync(_):
        if next(writes) >= number:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)


def test_a_file_cut_short_by_the_system_never_replaces_the_earlier_one(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(b"earlier")

    def refused():
        with pytest.raises(OSError, match=f"{path}'"):
            write_whole(path, bytes(5000))

    assert not with_room_for(100, refused, fatal=False)
    assert list(tmp_path.iterdir()) == [path]
    assert with_room_for(100, lambda: write_whole(path, bytes(5000)), fatal=True)
    assert path.read_bytes() == b"earlier"


def test_the_index_works_on_a_full_disk_and_after_a_kill(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDZOO_CACHE", str(tmp_path))

    def use():
        assert store.cached("digest", "part", lambda: [np.arange(1000)])[0].sum() == 499_500

    assert not with_room_for(2000, use, fatal=False)
    assert with_room_for(2000, use, fatal=True)
    assert store.load("digest", "part") is None
    use()
    assert store.load("digest", "part") is not None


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


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    (folder / "tiny.toml").write_text(TINY)
    train(folder / "tiny.toml", folder / "run")
    return folder


# A run saves its own file, the weights and the card three times, and then draws its curve.
@pytest.mark.parametrize("write", [0, 2, 3, 4, 5, 9])
def test_a_disk_that_fills_during_a_run_loses_nothing_saved(finished, wordzoo, tmp_path, monkeypatch, write):
    out = shutil.copytree(finished / "run", tmp_path / "run")
    with monkeypatch.context() as patch:
        fill_disk_at(patch, write)
        code, _, err = wordzoo("train", finished / "tiny.toml", "--out", out, "--overwrite")
    assert code and "No space left on device" in err.splitlines()[-1] and str(out) in err.splitlines()[-1]
    assert policies.load(out, "unscrabbled").card.steps == (0 if write in (3, 4, 5) else 8)
    monkeypatch.setattr("wordzoo.training.trainer.draw_curve", lambda *_: None)  # the slowest part of a tiny run
    train(finished / "tiny.toml", out, resume=True)
    assert (out / "weights.safetensors").read_bytes() == (finished / "run" / "weights.safetensors").read_bytes()


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_disk_that_fills_under_tensorboard_stops_the_run_with_a_message(finished, tmp_path, monkeypatch):
    def write(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("tensorboard.summary.writer.record_writer.RecordWriter.write", write)
    with pytest.raises(InputError, match=r"No space left on device\. The last save there can be resumed"):
        train(finished / "tiny.toml", tmp_path)
    assert load_checkpoint(tmp_path).card.steps == 0


def test_a_run_clears_the_drafts_that_kills_left_and_no_other_file(finished, tmp_path):
    out = shutil.copytree(finished / "run", tmp_path / "run")
    (out / ".card.json.swp").touch()
    before, stored = set(out.iterdir()), load_checkpoint(out)
    assert with_room_for(100, lambda: write_whole(out / "run.safetensors", bytes(5000)), fatal=True)
    assert with_room_for(100, lambda: save_checkpoint(out, stored.network, stored.card), fatal=True)
    assert len(set(out.iterdir()) - before) == 2
    with pytest.raises(InputError, match="seed = 0"):
        (tmp_path / "other.toml").write_text("seed = 1\n" + TINY)
        train(tmp_path / "other.toml", out, resume=True)
    assert set(out.iterdir()) == before
