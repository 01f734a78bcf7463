"""A full disk or a kill, at any point of any write, leaves the earlier file whole."""

import errno
import os
import shutil

import pytest
from crashing import fill_disk_at, with_room_for

from wordzoo import policies
from wordzoo.envs import InputError
from wordzoo.envs.files import write_whole
from wordzoo.policies.networks.checkpoint import load_checkpoint, read_checkpoint, save_checkpoint
from wordzoo.training import train

pytestmark = pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")

TINY = "game = 'unscrabbled'\nsteps = 8\n[ppo]\nenvs = 2\nrollout_steps = 4\n[evaluation]\ngames = 1\nbaselines = []"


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
    before, stored = set(out.iterdir()), read_checkpoint(out)
    assert with_room_for(100, lambda: write_whole(out / "run.safetensors", bytes(5000)), fatal=True)
    assert with_room_for(100, lambda: save_checkpoint(out, stored), fatal=True)
    assert len(set(out.iterdir()) - before) == 2
    with pytest.raises(InputError, match="seed = 0"):
        (tmp_path / "other.toml").write_text("seed = 1\n" + TINY)
        train(tmp_path / "other.toml", out, resume=True)
    assert set(out.iterdir()) == before
