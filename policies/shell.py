"""Commands written so that a person can paste them into their shell."""

import re
import shlex
import subprocess
import sys

_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")


def command_line(*words: str) -> str:
    """Join words as this system's shell reads them. Windows' cmd takes a single quote for part of a name."""
    return " ".join(map(_quoted_for_windows, words)) if sys.platform == "win32" else shlex.join(words)


def _quoted_for_windows(word: str) -> str:
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    # The library quotes only a word with a space, but signs such as & and ; need quotes too. So one is lent a space.
    return '"' + subprocess.list2cmdline([f" {word}"])[2:]
