"""The kernel cache, bounds checks and threads."""

import os
import shutil
import threading

import numba
import numpy as np
import pytest
from support import ROOT, run_python

from wordzoo.envs.compiled.randomness import mix_each
from wordzoo.envs.compiled.stamps import stamp_of
from wordzoo.envs.compiled.threads import run_sliced

CALLER = """
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.callee import answer
@kernel
def ask():
    return answer()
"""
CALLEE = "from wordzoo.envs.compiled.jit import helper\n@helper\ndef answer():\n    return {}\n"
EDITED = """{comment}
from wordzoo.envs.compiled.jit import helper
LIMIT, UNUSED = {limit}, {unused}
@helper
def answer():
    '{message}'
    return LIMIT
def ask():
    return answer()
def refuse():
    raise ValueError("{message}")
"""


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


def test_only_what_a_kernel_uses_is_in_its_stamp():
    def stamp(limit=5, message="No.", comment="", unused=1):
        names = {"__name__": "wordzoo.envs.edited"}
        exec(EDITED.format(limit=limit, message=message, comment=comment, unused=unused), names)
        return stamp_of(names["ask"])

    assert stamp() == stamp(message="Reworded.") == stamp(comment="\n\n# Moved down.") == stamp(unused=2)
    assert stamp() != stamp(limit=6)


WITHOUT_PART = "from wordzoo.envs.compiled import numba_parts as p; p.{0} += ('numba:gone',); import importlib as i\n"


def test_without_a_part_of_the_cache_kernels_still_run(tmp_path):
    code = WITHOUT_PART.format("CACHE_PARTS") + (
        "from wordzoo.envs.compiled import jit; print(i.reload(jit).kernel(lambda: 6 * 7)())"
    )
    result = run_python(code, env=os.environ | {"WORDZOO_CACHE": str(tmp_path)})
    assert result.stdout == "42\n" and "lacks numba.gone" in result.stderr and not list(tmp_path.iterdir())


def test_without_a_part_of_the_compiler_the_import_is_refused():
    with pytest.raises(AssertionError, match=r"ImportError: WordZoo cannot compile .* lacks numba.gone"):
        run_python(WITHOUT_PART.format("COMPILER_PARTS") + "from wordzoo.envs.compiled import jit; i.reload(jit)")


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
