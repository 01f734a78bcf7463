"""The files of a training run's folder."""

import contextlib
import errno
import shutil
from collections.abc import Iterator
from pathlib import Path

from wordzoo.envs import InputError
from wordzoo.evaluation.playing import folders
from wordzoo.policies.networks.checkpoint import CHECKPOINT_FILES

RUN_FILE = "run.safetensors"
CURVE_FILE = "learning_curve.png"
LOG_FOLDER = "tensorboard"


@contextlib.contextmanager
def claimed(folder: Path, resume: bool, overwrite: bool) -> Iterator[None]:
    """Lock the folder. Overwriting removes the old logs and curve, and other files stay until a save replaces them."""
    with folders.claimed(folder, RUN_FILE, resume, overwrite):
        if overwrite:
            shutil.rmtree(folder / LOG_FOLDER, ignore_errors=True)
            (folder / CURVE_FILE).unlink(missing_ok=True)
        try:
            yield
        except OSError as error:  # TensorBoard's errors name no file
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            reason = f"Cannot write to {folder}: {error.strerror}."
            raise InputError(f"{reason} The last save there can be resumed.") from None


def seeds_in(folder: Path) -> dict[int, Path]:
    """Return the folders of the runs that `train_seeds` has started in this one, by seed."""
    runs = (path.parent for path in folder.glob(f"seed-*/{RUN_FILE}"))
    return {int(seed): run for run in runs if (seed := run.name.removeprefix("seed-")).isdecimal()}


def remove_runs(runs: list[Path]) -> None:
    """Remove these runs' folders, unless one holds a file of the user's own."""
    own = {*CHECKPOINT_FILES, RUN_FILE, CURVE_FILE, LOG_FOLDER}
    with contextlib.ExitStack() as locks:
        for run in runs:
            locks.enter_context(folders.claimed(run, RUN_FILE, resume=False, overwrite=True))
            for path in run.iterdir():
                if path.name not in own and not path.name.startswith((".lock", *(f".{name}-" for name in own))):
                    raise InputError(f"Overwriting would remove {path}, which is not one of a run's files. Move it.")
    for run in runs:
        shutil.rmtree(run)
