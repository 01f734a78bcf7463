"""The files of a training run's folder."""

import contextlib
import errno
import shutil
from collections.abc import Iterator
from pathlib import Path

from wordzoo.envs import InputError
from wordzoo.evaluation.playing import folders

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
