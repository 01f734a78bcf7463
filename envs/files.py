"""Where caches live, and how files are written and read safely."""

import codecs
import io
import os
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import platformdirs

from wordzoo.envs.errors import InputError

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL_CHARACTERS = frozenset(map(chr, range(32))) - frozenset("\t\n\r\f\x1a")
_SAMPLE = 4096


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
    return decode(read_bytes(path, kind, limit), f"The {kind} {path}")


def decode(content: bytes, subject: str) -> str:
    """Text as editors save it, in UTF-8, UTF-16, UTF-32 or Latin-1, with every line ending made LF."""
    content = content.removeprefix(codecs.BOM_UTF8)
    encoding = _encoding_of(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise InputError(f"{subject} is a binary file, or damaged {encoding.upper()} text.") from None
        text = content.decode("latin-1")
    if "\0" in text or not _CONTROL_CHARACTERS.isdisjoint(text[:_SAMPLE]):
        raise InputError(f"{subject} is a binary file, not text.")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a")


def text_lines(file: BinaryIO, subject: str, longest: int) -> Iterator[str]:
    """As `decode`, a line at a time, for a file that may be larger than memory or cut short. It closes the file."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    sample = buffered.peek(_SAMPLE)[:_SAMPLE]
    encoding = _encoding_of(sample.rstrip(b"\0"))
    start = sample.decode(encoding, "replace").rstrip("\0")
    if not _CONTROL_CHARACTERS.isdisjoint(start):
        raise InputError(f"{subject} is a binary file, not text.")
    with io.TextIOWrapper(buffered, encoding, "replace") as text:
        while line := text.readline(longest + 1):
            if len(line) > longest:
                raise InputError(f"{subject} has a line of over {longest:,} characters.")
            yield line.replace("\ufeff", "").rstrip("\0\x1a")  # a power cut can leave zeros where a write should be


def _encoding_of(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by a zero in every other byte.
    sample = content[:_SAMPLE]
    for zeros, encoding in ((sample[1::2], "utf-16-le"), (sample[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            return encoding
    return "utf-8"


def existing_path(text: str | os.PathLike[str]) -> Path | None:
    """Return what a user's text names, if that exists. Unlike pathlib, it raises on no odd name."""
    path = os.path.expanduser(text)  # noqa: PTH111
    return Path(path) if os.path.exists(path) else None  # noqa: PTH110
