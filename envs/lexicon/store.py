"""The disk cache of index arrays: memory-mapped, so that all processes share one copy."""

import contextlib
import json
import mmap
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.files import cache_folder, write_whole

FORMAT_VERSION = 2
# A file is a checksum, a JSON header padded to this size, and the arrays, each padded to a multiple of it.
_ALIGNMENT = 1024
_CHECKSUM_BYTES = 4


def cached(digest: str, part: str, build: Callable[[], Sequence[Array]]) -> list[Array]:
    """Read-only arrays from the cache. If they are missing or damaged they are built, and saved if that can be."""
    arrays = load(digest, part)
    if arrays is None:
        built = [np.ascontiguousarray(array) for array in build()]
        for array in built:
            array.setflags(write=False)
        with contextlib.suppress(OSError):
            _save(_path(digest, part), built)
        arrays = load(digest, part) or built
    return arrays


def load(digest: str, part: str) -> list[Array] | None:
    try:
        with _path(digest, part).open("rb") as file:
            content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (OSError, ValueError):  # ValueError: an empty file
        return None
    if len(content) < _ALIGNMENT or content[:_CHECKSUM_BYTES] != _checksum([content[_CHECKSUM_BYTES:]]):
        return None
    arrays, offset = [], _ALIGNMENT
    for dtype, shape in json.loads(bytes(content[_CHECKSUM_BYTES:_ALIGNMENT])):
        array = np.frombuffer(content, dtype, int(np.prod(shape)), offset).reshape(shape)
        arrays.append(array)
        offset += array.nbytes + -array.nbytes % _ALIGNMENT
    return arrays


def _save(path: Path, arrays: Sequence[Array]) -> None:
    header = json.dumps([(array.dtype.str, array.shape) for array in arrays])
    chunks: list[bytes | memoryview] = [header.encode().ljust(_ALIGNMENT - _CHECKSUM_BYTES)]
    for array in arrays:
        chunks += [array.reshape(-1).view(np.uint8).data, bytes(-array.nbytes % _ALIGNMENT)]
    write_whole(path, _checksum(chunks), *chunks)


def _checksum(chunks: Sequence[bytes | memoryview]) -> bytes:
    checksum = 0
    for chunk in chunks:
        checksum = zlib.crc32(chunk, checksum)
    return checksum.to_bytes(_CHECKSUM_BYTES, "little")


def _path(digest: str, part: str) -> Path:
    return cache_folder() / "lexicons" / f"{digest}-{part}-v{FORMAT_VERSION}"
