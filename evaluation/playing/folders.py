"""Locks a run's folder, so that one run at a time works in it and none is overwritten by accident."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import filelock

from wordzoo.envs import InputError
from wordzoo.envs.files import remove_drafts

_LOCK_FILE = ".lock"


@contextlib.contextmanager
def claimed(folder: Path, run_file: str, resume: bool, overwrite: bool) -> Iterator[None]:
    """Check and lock the folder. It holds a run if it has the file `run_file`."""
    lock = filelock.FileLock(folder / _LOCK_FILE, blocking=False)
    try:
        _check(folder, run_file, resume, overwrite)
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire()
        remove_drafts(folder)  # a killed run's temporary files are each as large as a save
    except filelock.Timeout:
        raise InputError(f"Another run is working in {folder} now.") from None
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def _check(folder: Path, run_file: str, resume: bool, overwrite: bool) -> None:
    holds_run = (folder / run_file).is_file()
    if resume and overwrite:
        raise InputError("A run is either resumed or overwritten, not both.")
    if resume and not holds_run:
        raise InputError(f"There is no run to resume in {folder}: it has no {run_file}.")
    if holds_run and not (resume or overwrite):
        raise InputError(f"{folder} already exists and holds a run. Name another, or give --resume or --overwrite.")
    if not holds_run and folder.exists() and not _is_empty(folder, run_file):
        raise InputError(f"{folder} already exists and is not an empty folder. Name another, so that nothing is lost.")


def _is_empty(folder: Path, run_file: str) -> bool:
    """Say whether a folder is empty, apart from the lock and draft left by a run killed before its first save."""
    return folder.is_dir() and all(path.name.startswith((_LOCK_FILE, f".{run_file}")) for path in folder.iterdir())
