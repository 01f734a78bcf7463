"""Where caches live, and how files are written and read safely."""

import io
import math
import os
import re
import uuid
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import charset_normalizer
import platformdirs

from wordzoo.envs.errors import InputError, quoted

# Left free, the library takes Latin-1 for other code pages, and a board of dots in UTF-8 for Chinese in UTF-16.
_WITHOUT_ZEROS = ["utf_8", "cp1252"]
_WITH_ZEROS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_CONTROL_CHARACTER = re.compile(r"[\0-\x08\x0b\x0e-\x19\x1b-\x1f]")
_SAMPLE = 4096


class Decoded(NamedTuple):
    text: str
    encoding: str


def cache_folder() -> Path:
    return Path(os.environ.get("WORDZOO_CACHE") or platformdirs.user_cache_dir("wordzoo"))


def write_whole(path: Path, *chunks: bytes | memoryview) -> None:
    """Replace a file in one step, so that no reader, crash or full disk ever leaves half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # the draft's name would tell a user nothing
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(folder: Path) -> None:
    """Those that a kill left behind in `write_whole`. Nobody else may be writing in the folder."""
    for draft in folder.glob(".*." + "[0-9a-f]" * 32):
        draft.unlink()


def read_bytes(path: Path, kind: str, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read the {kind} {path}: {error.strerror}.") from None
    if len(content) > limit:
        raise InputError(f"The {kind} {path} is over the limit of {limit:,} bytes.")
    return content


def read_text(path: Path, kind: str, limit: int = 2**20) -> str:
    return decode(read_bytes(path, kind, limit), f"The {kind} {path}").text


def decode(content: bytes, subject: str, encoding: str | None = None) -> Decoded:
    """Return text as editors save it, with every line ending made LF. An `encoding` need not be UTF or cp1252."""
    if encoding is None:
        found = charset_normalizer.from_bytes(
            content,
            cp_isolation=_WITH_ZEROS if b"\0" in content else _WITHOUT_ZEROS,
            threshold=math.inf,  # any limit would rule out text that is mostly punctuation
            preemptive_behaviour=False,  # a line that declares an encoding stays when the file is saved in another
        )
        if not found:
            raise InputError(f"{subject} is a binary file, or text that is damaged or not in UTF or cp1252.")
        # The library's favourite for a short list in UTF-8 with one accent can be cp1252.
        encoding = min(found, key=lambda match: match.encoding != "utf_8").encoding
    try:
        text = content.decode(encoding)
    except UnicodeError as error:
        raise InputError(f"{subject} is not {encoding} text: {error}.") from None
    except (LookupError, TypeError, ValueError):
        raise InputError(f"Unknown encoding {quoted(encoding)}. Give a name such as 'cp1250'.") from None
    if "\0" in text or _CONTROL_CHARACTER.search(text, 0, _SAMPLE):
        raise InputError(f"{subject} is a binary file, not text.")
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a"), encoding)


def text_lines(file: BinaryIO, subject: str, longest: int) -> Iterator[str]:
    """As `decode`, a line at a time, for a file that may be larger than memory or cut short. It closes the file."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    encoding = decode(_whole_characters(buffered.peek(_SAMPLE)[:_SAMPLE]), subject).encoding
    with io.TextIOWrapper(buffered, encoding, "replace") as text:
        while line := text.readline(longest + 1):
            if len(line) > longest:
                raise InputError(f"{subject} has a line of over {longest:,} characters.")
            if "\ufffd" in line and line.endswith("\n"):
                warnings.warn(f"{subject} has bytes that are not {encoding} text. Save it as UTF-8.", stacklevel=1)
            yield line.replace("\ufeff", "").rstrip("\0\x1a")  # a power cut can leave zeros where a write should be


def _whole_characters(start: bytes) -> bytes:
    """Return the start of a file without the zeros of a power cut, and cut where no UTF form is inside a character."""
    start = start.rstrip(b"\0")
    ends = (end for end in range(len(start) // 4 * 4 - 4, 0, -4) if start[end : end + 4].isascii())
    return start[: next(ends, len(start))]


def existing_path(text: str | os.PathLike[str]) -> Path | None:
    """Return what a user's text names, if that exists. Unlike pathlib, it raises on no odd name."""
    path = os.path.expanduser(text)  # noqa: PTH111
    return Path(path) if os.path.exists(path) else None  # noqa: PTH110
