"""Compile a kernel and all its helpers as one LLVM module.

Left to itself, numba optimises each helper and makes machine code for it, and does both again in every caller. Here a
helper is only translated to LLVM's form. A kernel then links all that it reaches, and optimises the whole once.
"""

import ctypes
from typing import Any

from numba.core import codegen

_ENVIRONMENT_PREFIX, _OUR_PREFIX = "_ZN08NumbaEnv", "_ZN7wordzoo"


class HelperLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A helper's code, which is never run from here."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        # numba stores a pointer in one global variable of every function. No machine code holds it, so this does.
        self._environment = ctypes.c_void_p()
        for variable in self._final_module.global_variables:
            if variable.name.startswith(_ENVIRONMENT_PREFIX):
                self._codegen._engine.add_global_mapping(variable, ctypes.addressof(self._environment))
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class KernelLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def finalize(self) -> None:
        # The linker leaves out a function that nothing calls yet, so every caller must come before its callees.
        callees_first: dict[Any, None] = {}
        _add_callees(self, callees_first)
        self._linking_libraries = list(reversed(callees_first))
        super().finalize()

    def _optimize_final_module(self) -> None:
        # numba passes an array as seven or more values. LLVM drops the unused ones only from a private function.
        for function in self._final_module.functions:
            if function.linkage.name == "linkonce_odr" and function.name.startswith(_OUR_PREFIX):
                function.linkage = "internal"
        super()._optimize_final_module()


def _add_callees(library: Any, found: dict[Any, None]) -> None:
    for callee in library._linking_libraries:
        if callee not in found:
            if isinstance(callee, HelperLibrary):
                _add_callees(callee, found)
            found[callee] = None


def new_library(generator: Any, name: str, is_kernel: bool) -> Any:
    library = (KernelLibrary if is_kernel else HelperLibrary)(generator, name)
    library.enable_object_caching()
    return library
