"""Reading a word list once. A list of millions takes a minute, so what was read is kept for later processes."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.errors import InputError, quoted
from wordzoo.envs.files import existing_path, read_bytes
from wordzoo.envs.lexicon import store
from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.envs.lexicon.columns import checked_roles
from wordzoo.envs.lexicon.reading import MOST_BYTES, read_word_file

_LEAST_BYTES_KEPT = 2**19


class Request(NamedTuple):
    """All that decides which words and tiers are read."""

    path: Path
    encoding: str | None
    columns: tuple[str, ...] | None
    key: str | None
    alphabet: Alphabet
    counts: Path | None
    content_hash: str
    """The hash of both files."""
    size: int

    @property
    def name(self) -> str:
        """A lexicon is named by its path only if the path and the game's options load it again."""
        return str(self.path) if {self.encoding, self.columns, self.key, self.counts} == {None} else "custom"

    def read(self) -> tuple[Array, Array, str]:
        """Return the sorted spellings, their tiers, and any warning."""
        if self.size < _LEAST_BYTES_KEPT:
            spellings, tiers, warning = self._read_afresh()
        else:
            # The reader's own code is in the key, so that an upgrade reads the file again.
            code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
            key = hashlib.sha256(ascii(self).encode() + code).hexdigest()[:32]
            spellings, tiers, warning = store.cached(key, "file", self._read_afresh)
        return spellings, tiers, str(warning[0])

    def _read_afresh(self) -> tuple[Array, Array, Array]:
        listed = read_word_file(self.path, self.encoding, self.columns, self.key, self.alphabet, self.counts)
        return listed.spellings, listed.tiers, np.array([listed.warning(self.path) or ""])


def request_for(
    path: Path,
    alphabet: Alphabet,
    counts: str | os.PathLike[str] | None,
    encoding: str | None,
    columns: str | Sequence[str] | None,
    key: str | None,
) -> Request:
    contents = [read_bytes(path, "word list", MOST_BYTES)]
    if counts is not None:
        if not isinstance(counts, str | os.PathLike):
            raise InputError(f"`counts` must be the path of a file, not {quoted(counts)}.")
        counts = (existing_path(counts) or Path(counts)).absolute()
        contents.append(read_bytes(counts, "file of counts", MOST_BYTES))
    content_hash = " ".join(hashlib.sha256(content).hexdigest() for content in contents)
    roles = None if columns is None else checked_roles(columns)
    return Request(path.absolute(), encoding, roles, key, alphabet, counts, content_hash, sum(map(len, contents)))
