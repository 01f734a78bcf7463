"""numba's compiler without LLVM's CodeGenPrepare pass, which miscompiles kernels in LLVM 22.

Where a narrow integer is widened for a branch in which it is not negative, that pass has the other branches use the
widened value too, though it is undefined there. An empty square's -1 then reads as a tile.
"""

import warnings
from typing import Any, ClassVar

from llvmlite import binding
from numba.core import compiler, errors


class Pipeline(compiler.Compiler):  # type: ignore[misc]
    """The switch is one for the process, so it is put back for other people's numba code."""

    _depth: ClassVar[int] = 0  # a callee compiles inside its caller, and numba's lock keeps other threads out

    def compile_extra(self, function: Any) -> Any:
        _nest(1)
        try:
            # numba warns when one game's record starts as another's does, though it then picks the exact match.
            with warnings.catch_warnings(action="ignore", category=errors.NumbaExperimentalFeatureWarning):
                return super().compile_extra(function)
        finally:
            _nest(-1)


def _nest(change: int) -> None:
    Pipeline._depth += change
    binding.set_option("wordzoo", f"-disable-cgp={int(Pipeline._depth > 0)}")
