"""The folder of a run: one run at a time works in it, and none is overwritten unasked."""

import contextlib
import errno
import shutil
from collections.abc import Iterator
from pathlib import Path

import filelock

from wordzoo.envs import InputError
from wordzoo.policies.checkpoint import CARD_FILE, WEIGHTS_FILE

RUN_FILE = "run.safetensors"
CURVE_FILE = "learning_curve.png"
LOG_FOLDER = "tensorboard"
_LOCK_FILE = ".lock"
_DRAFT_MARK = "[0-9a-f]" * 32


@contextlib.contextmanager
def claimed(folder: Path, resume: bool, overwrite: bool) -> Iterator[None]:
    """Hold the folder. To overwrite, it removes a run's logs and curve. The rest stays until a save replaces it."""
    lock = filelock.FileLock(folder / _LOCK_FILE, blocking=False)
    try:
        _check(folder, resume, overwrite)
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
        for name in (RUN_FILE, CURVE_FILE, CARD_FILE, f".{WEIGHTS_FILE}-*"):
            for draft in folder.glob(f".{name}.{_DRAFT_MARK}"):  # left by a kill, and as large as a save
                draft.unlink()
        if overwrite:
            shutil.rmtree(folder / LOG_FOLDER, ignore_errors=True)
            (folder / CURVE_FILE).unlink(missing_ok=True)
    except filelock.Timeout:
        raise InputError(f"Another run is working in {folder} now.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None
    try:
        yield
    except OSError as error:  # TensorBoard's errors name no file
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise InputError(f"Cannot write to {folder}: {error.strerror}. The last save there can be resumed.") from None
    finally:
        lock.release()


def _check(folder: Path, resume: bool, overwrite: bool) -> None:
    holds_run = (folder / RUN_FILE).is_file()
    if resume and overwrite:
        raise InputError("A run is either resumed or overwritten, not both.")
    if resume and not holds_run:
        raise InputError(f"There is no run to resume in {folder}: it has no {RUN_FILE}.")
    if holds_run and not (resume or overwrite):
        raise InputError(f"{folder} already exists and holds a run. Name another, or give --resume or --overwrite.")
    if not holds_run and folder.exists() and not _is_empty(folder):
        raise InputError(f"{folder} already exists and is not an empty folder. Name another, so that nothing is lost.")


def _is_empty(folder: Path) -> bool:
    """A run killed before its first save leaves only its lock and a draft."""
    return folder.is_dir() and all(path.name.startswith((_LOCK_FILE, f".{RUN_FILE}")) for path in folder.iterdir())
