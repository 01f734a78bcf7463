"""The disk cache of index arrays, as NumPy files that are memory-mapped so that all processes share one copy."""

import contextlib
import io
import json
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.files import cache_folder, write_whole

FORMAT_VERSION = 3


def cached(digest: str, part: str, build: Callable[[], Sequence[Array]]) -> list[Array]:
    """Read-only arrays from the cache. If they are missing or damaged they are built, and saved if that can be."""
    arrays = load(digest, part)
    if arrays is None:
        built = [np.ascontiguousarray(array) for array in build()]
        for array in built:
            array.setflags(write=False)
        with contextlib.suppress(OSError):
            _save(digest, part, built)
        arrays = load(digest, part) or built
    return arrays


def load(digest: str, part: str) -> list[Array] | None:
    """Return a part's arrays, or None if any is missing or damaged. Kernels check no bounds, so damage would crash."""
    try:
        checksums = json.loads(_path(digest, part, "json").read_bytes())
        paths = [_path(digest, part, f"{place}.npy") for place in range(len(checksums))]
        if not paths or [zlib.crc32(np.memmap(path, mode="r").data) for path in paths] != checksums:
            return None
        return [np.asarray(np.load(path, mmap_mode="r")) for path in paths]
    except (OSError, ValueError, TypeError):
        return None


def _save(digest: str, part: str, arrays: Sequence[Array]) -> None:
    checksums = []
    for place, array in enumerate(arrays):
        np.save(content := io.BytesIO(), array, allow_pickle=False)
        write_whole(_path(digest, part, f"{place}.npy"), content.getbuffer())
        checksums.append(zlib.crc32(content.getbuffer()))
    # The checksums come last, so a part counts as saved only once all its arrays are.
    write_whole(_path(digest, part, "json"), json.dumps(checksums).encode())


def _path(digest: str, part: str, suffix: str) -> Path:
    return cache_folder() / "lexicons" / f"{digest}-{part}-v{FORMAT_VERSION}.{suffix}"
