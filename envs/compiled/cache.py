"""A disk cache for kernels that is safe to edit, upgrade, damage and share between processes.

numba's own cache stamps a kernel with its file alone, so it runs stale code when a callee in another file changes.
This one stamps it with every file of the package that the kernel's file imports, however indirectly.
"""

import contextlib
import functools
import hashlib
import inspect
import pickle
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, serialize
from numba.core.runtime import rtsys

from wordzoo.envs.files import cache_folder, write_whole

_PACKAGE = Path(__file__).parents[2]
_WITH_KERNELS = ("envs", "policies")
_IMPORT = re.compile(r"^from wordzoo\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
_DIGEST_BYTES = 32


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """One file for each signature, which starts with a hash of its sources and its own content."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        self._source = Path(inspect.getfile(function))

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
        key = hashlib.sha256(repr((str(self._source), signature, target)).encode()).hexdigest()
        return cache_folder() / "kernels" / f"{self._name}-{key[:16]}"

    def _seal(self, code: bytes) -> bytes:
        return hashlib.sha256(_sources_digest(self._source) + code).digest()


@functools.cache
def _announce_compiling() -> None:
    print("WordZoo is compiling its kernels. This is done once, and takes some seconds.", file=sys.stderr, flush=True)


@functools.cache
def _sources_digest(source: Path) -> bytes:
    reached, waiting = set(), [source]
    while waiting:
        path = waiting.pop()
        if path not in reached:
            reached.add(path)
            waiting += _imported_files(path)
    return hashlib.sha256("".join(_read(path) for path in sorted(reached)).encode()).digest()


def _imported_files(source: Path) -> list[Path]:
    modules = []
    for package, names in _IMPORT.findall(_read(source)):
        base = _PACKAGE.joinpath(*package.split("."))
        modules += [base, *(base / name for name in re.findall(r"\w+", names))]
    return [path for module in modules if (path := module.with_suffix(".py")) in _SOURCES]


def _read(path: Path) -> str:
    return _SOURCES[path] if path in _SOURCES else path.read_text(encoding="utf-8")


# Read at import: a file edited while a process runs must not stamp the code that the process loaded before.
_SOURCES = {
    path: path.read_text(encoding="utf-8") for layer in _WITH_KERNELS for path in (_PACKAGE / layer).rglob("*.py")
}
