"""The kernel cache, bounds checks and threads."""

import os
import shutil
import threading

import numba
import numpy as np
import pytest
from support import ROOT, run_python

from wordzoo.envs.compiled.randomness import mix_each
from wordzoo.envs.compiled.threads import run_sliced

CALLER = """
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.callee import answer
@kernel
def ask():
    return answer()
"""
CALLEE = "from wordzoo.envs.compiled.jit import helper\n@helper\ndef answer():\n    return {}\n"


def test_the_cache_is_used_and_notices_edits_and_damage(tmp_path):
    package = tmp_path / "wordzoo" / "envs"
    shutil.copytree(ROOT / "envs", package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "caller.py").write_text(CALLER)

    def ask(answer):
        (package / "callee.py").write_text(CALLEE.format(answer))
        environment = os.environ | {"WORDZOO_CACHE": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
        result = run_python("from wordzoo.envs.caller import ask; print(ask())", cwd=tmp_path, env=environment)
        return int(result.stdout), "compiling" in result.stderr

    assert [ask(1), ask(1), ask(2)] == [(1, True), (1, False), (2, True)]
    (cached,) = (tmp_path / "cache" / "kernels").iterdir()
    cached.write_bytes(cached.read_bytes()[:-100])
    assert ask(2) == (2, True)


@pytest.mark.skipif(
    not numba.config.BOUNDSCHECK, reason="only under NUMBA_BOUNDSCHECK=1, as `make test-oldest` runs it"
)
def test_an_overrun_raises():
    with pytest.raises(IndexError):
        mix_each(np.zeros(2, np.int64), np.zeros(1, np.int64))


@pytest.mark.parametrize("threads", ["1", "2", "5"])
@pytest.mark.parametrize("rows", [0, 1, 31, 32, 33, 100, 4097])
def test_slices_cover_each_row_once_and_in_order(monkeypatch, threads, rows):
    monkeypatch.setenv("WORDZOO_THREADS", threads)
    assert [row for part in run_sliced(range, rows) for row in part] == list(range(rows))


def test_an_error_on_another_thread_reaches_the_caller(monkeypatch):
    monkeypatch.setenv("WORDZOO_THREADS", "2")
    caller, failed = threading.get_ident(), threading.Event()

    def kernel(start, stop):
        if threading.get_ident() != caller:
            failed.set()
            raise KeyError(start)
        failed.wait(60)

    with pytest.raises(KeyError):
        run_sliced(kernel, 100)
