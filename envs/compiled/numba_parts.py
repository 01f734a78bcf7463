"""The parts of numba and llvmlite that we use and that their makers may change without notice."""

import pkgutil

COMPILER_PARTS = (
    "llvmlite.binding:set_option",
    "numba.core.codegen:JITCodeLibrary._optimize_final_module",
    "numba.core.codegen:JITCodeLibrary._optimize_functions",
    "numba.core.codegen:JitEngine.add_global_mapping",
    "numba.core.compiler:Compiler.compile_extra",
    "numba.core.cgutils:do_boundscheck",
    "numba.core.cgutils:memset",
    "numba.core.runtime.context:NRTContext.meminfo_alloc_aligned",
    "numba.np.arrayobj:populate_array",
)
"""Without these, no kernel can be compiled rightly."""

CACHE_PARTS = (
    "numba.core.caching:NullCache",
    "numba.core.codegen:JITCPUCodegen.magic_tuple",
    "numba.core.compiler:CompileResult._rebuild",
    "numba.core.compiler:CompileResult._reduce",
    "numba.core.runtime:rtsys.initialize",
    "numba.core.serialize:dumps",
)
"""Without these, kernels work but are not kept on disk."""


def missing_parts(parts: tuple[str, ...]) -> str:
    """Return the names of the parts that are not there, joined by commas."""
    missing = []
    for part in parts:
        try:
            pkgutil.resolve_name(part)
        except (ImportError, AttributeError):
            missing.append(part.replace(":", "."))
    return ", ".join(missing)
