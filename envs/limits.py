"""Refusing, before any work, what could never fit in this machine."""

import functools
import os

from wordzoo.envs.errors import InputError

_ASSUMED_MEMORY = 2**40


@functools.cache
def machine_memory() -> int:
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, ValueError, OSError):  # Windows has no sysconf
        return _ASSUMED_MEMORY


def require_memory(size: int, subject: str) -> None:
    """`size` is the least that the subject takes, in bytes, so that nothing that could work is refused."""
    if size > machine_memory():
        needed = f"at least {min(size, 10**18) / 1e9:,.1f} GB"
        raise InputError(
            f"{subject} would take {needed}, over this machine's {machine_memory() / 1e9:,.1f} GB of memory."
        )
