"""The folder in which the page keeps what a person has played."""

import contextlib
import fnmatch
import os
from pathlib import Path

import platformdirs
import pydantic_core

from wordzoo.envs import InputError
from wordzoo.envs.files import read_text
from wordzoo.envs.validation import SomeModel, checked


def data_folder() -> Path:
    return Path(os.environ.get("WORDZOO_DATA") or platformdirs.user_data_dir("wordzoo")).expanduser()


def read_model(model: type[SomeModel], path: Path, kind: str, most_bytes: int) -> SomeModel:
    """Read a JSON file. `kind` is what an error calls it."""
    text = read_text(path, kind, most_bytes)
    try:
        data = pydantic_core.from_json(text, allow_inf_nan=False)  # unlike `json`, it takes nothing that we cannot send
    except ValueError as error:
        raise InputError(f"The {kind} {path} is not JSON: {error}.") from None
    return checked(model, data, f"The {kind} {path}")


def newest_first(folder: Path, pattern: str) -> list[Path]:
    """Return the files that match a glob, the last written first. A folder that cannot be read has none."""
    written = {}
    with contextlib.suppress(OSError):
        for name in fnmatch.filter(os.listdir(folder), pattern):  # noqa: PTH208 (names are quicker to match than paths)
            with contextlib.suppress(OSError):  # another server has just removed it
                written[folder / name] = (folder / name).stat().st_mtime
    return sorted(written, key=written.__getitem__, reverse=True)


def could_not_save(kind: str, folder: Path, error: OSError) -> InputError:
    return InputError(
        f"The {kind} could not be saved in {folder}: {error.strerror}. WORDZOO_DATA names another folder."
    )
