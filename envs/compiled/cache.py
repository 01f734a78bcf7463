"""A disk cache for kernels that is safe to edit, upgrade, damage and share between processes.

numba's own cache stamps a kernel with its file alone, so it runs stale code when a callee in another file changes.
This one uses the stamps of `stamps.py`.
"""

import contextlib
import functools
import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, serialize
from numba.core.runtime import rtsys

from wordzoo.envs.compiled.stamps import describe_type, stamp_of
from wordzoo.envs.files import cache_folder, write_whole

_DIGEST_BYTES = 32


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """One file for each signature, which starts with a hash of the kernel's stamp and its own content."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)  # cached code needs only this, and not the compiler's many imports
        with contextlib.suppress(OSError):
            content = self._path(signature, context).read_bytes()
            code = content[_DIGEST_BYTES:]
            if content[:_DIGEST_BYTES] == self._seal(code):
                return compiler.CompileResult._rebuild(context, *pickle.loads(code))
        _announce_compiling()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # it holds addresses that mean nothing to another process
            return
        code = serialize.dumps(result._reduce())
        with contextlib.suppress(OSError):
            write_whole(self._path(signature, result.target_context), self._seal(code), code)

    def _path(self, signature: Any, context: Any) -> Path:
        target = context.codegen().magic_tuple(), numba.__version__, sys.version, numba.config.BOUNDSCHECK
        arguments = [describe_type(kind) for kind in signature]
        key = hashlib.sha256(repr((inspect.getfile(self._function), arguments, target)).encode()).hexdigest()
        return cache_folder() / "kernels" / f"{self._name}-{key[:16]}"

    def _seal(self, code: bytes) -> bytes:
        return hashlib.sha256(stamp_of(self._function) + code).digest()


@functools.cache
def _announce_compiling() -> None:
    print("WordZoo is compiling its kernels. This is done once, and takes some seconds.", file=sys.stderr, flush=True)
