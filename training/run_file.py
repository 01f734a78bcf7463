"""`run.safetensors`, from which `--resume` restores a run: named arrays and facts as JSON, with no pickle."""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors
import safetensors.numpy

from wordzoo.envs import InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.files import read_bytes, write_whole

RUN_FORMAT = 2
_MOST_BYTES = 2**32


class SavedRun(NamedTuple):
    facts: dict[str, Any]
    groups: dict[str, dict[str, Array]]

    def numbered(self, prefix: str) -> dict[int, dict[str, Array]]:
        """Return the groups such as `snapshot0` and `snapshot1`, in order and by their numbers."""
        numbers = sorted(int(name.removeprefix(prefix)) for name in self.groups if name.startswith(prefix))
        return {number: self.groups[f"{prefix}{number}"] for number in numbers}


def write_run(path: Path, run: SavedRun) -> None:
    arrays = {f"{group}/{name}": values for group, named in run.groups.items() for name, values in named.items()}
    arrays["run/facts"] = np.frombuffer(json.dumps({"format": RUN_FORMAT, **run.facts}).encode(), np.uint8)
    write_whole(path, safetensors.numpy.save({**arrays, "run/sha256": _digest(arrays)}))


def read_run(path: Path) -> SavedRun:
    try:
        arrays = safetensors.numpy.load(read_bytes(path, "run", _MOST_BYTES))
        whole = np.array_equal(arrays.pop("run/sha256"), _digest(arrays))
    except (safetensors.SafetensorError, KeyError, TypeError):
        whole = False
    if not whole:
        raise InputError(f"The run {path} is damaged, so it cannot be resumed.")
    facts, groups = json.loads(arrays.pop("run/facts").tobytes()), dict[str, dict[str, Array]]()
    if facts["format"] > RUN_FORMAT:
        raise InputError(f"The run {path} has format {facts['format']}, which needs a newer WordZoo.")
    for key, values in arrays.items():
        group, _, name = key.partition("/")
        groups.setdefault(group, {})[name] = values
    return SavedRun(facts, groups)


def _digest(arrays: dict[str, Array]) -> Array:
    """Each type is written as torch names it, since format 1 has it so."""
    digest = hashlib.sha256()
    for name in sorted(arrays):
        digest.update(f"{name} torch.{arrays[name].dtype} {list(arrays[name].shape)}".encode())
        digest.update(arrays[name].tobytes())
    return np.frombuffer(digest.digest(), np.uint8)
