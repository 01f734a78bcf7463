"""numba's compiler as our kernels use it.

It runs without LLVM's CodeGenPrepare pass, which miscompiles kernels in LLVM 22. Where a narrow integer is widened for
a branch in which it is not negative, that pass has the other branches use the widened value too, though it is undefined
there. An empty square's -1 then reads as a tile.
"""

import contextlib
import gc
import warnings
from collections.abc import Callable, Iterator
from typing import Any, ClassVar

from llvmlite import binding
from numba.core import compiler, errors

from wordzoo.envs.compiled.linking import new_library

_UNNEEDED_PASSES = ("inline_closure_likes", "nopython_rewrites")
"""They serve inner functions, comprehensions and whole-array expressions, which kernels do without."""


class Pipeline(compiler.Compiler):  # type: ignore[misc]
    _running: ClassVar[bool] = False  # a callee compiles inside its caller, and numba's lock keeps other threads out

    def define_pipelines(self) -> list[Any]:
        (manager,) = super().define_pipelines()
        manager.passes = [(step, about) for step, about in manager.passes if step.name() not in _UNNEEDED_PASSES]
        manager.finalize()
        return [manager]

    def compile_extra(self, function: Any) -> Any:
        is_kernel = not self.state.flags.no_cpython_wrapper
        self.state.library = new_library(self.state.targetctx.codegen(), function.__qualname__, is_kernel)
        if Pipeline._running:
            return super().compile_extra(function)
        with _process_settings():
            return _call_with_room(super().compile_extra, function)


def _call_with_room(function: Callable[[Any], Any], argument: Any) -> Any:
    """Python keeps its frames in small blocks, and asks the system for one each time that a call crosses an edge.

    That is a tenth of the deeply recursive compiler's time. This function claims a huge frame, so Python makes one
    block of twice its size, whose other half holds all the calls beneath it.
    """
    return function(argument)


_call_with_room.__code__ = _call_with_room.__code__.replace(co_stacksize=2**17)


@contextlib.contextmanager
def _process_settings() -> Iterator[None]:
    """These switches hold for the whole process, so they are put back for other people's code."""
    was_collecting, Pipeline._running = gc.isenabled(), True
    binding.set_option("wordzoo", "-disable-cgp=1")
    gc.disable()  # the compiler makes millions of objects, and collecting among them takes a tenth of its time
    try:
        # numba warns when one game's record starts as another's does, though it then picks the exact match.
        with warnings.catch_warnings(action="ignore", category=errors.NumbaExperimentalFeatureWarning):
            yield
    finally:
        binding.set_option("wordzoo", "-disable-cgp=0")
        Pipeline._running = False
        if was_collecting:
            gc.enable()
