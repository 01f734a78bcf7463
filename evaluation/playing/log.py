"""What a run saves as it goes: `progress.jsonl`, which has its plan and then a line for each finished part.

A part's game records are written before its line, and the line says where they end. So whatever a crash cuts off,
a resumed run neither loses a record nor repeats one.
"""

import contextlib
import copy
import json
import os
import warnings
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wordzoo.envs import InputError
from wordzoo.envs.errors import quoted
from wordzoo.envs.files import write_whole
from wordzoo.envs.validation import Model, SomeModel, checked
from wordzoo.evaluation.playing.folders import claimed
from wordzoo.evaluation.playing.settings import RunSettings

LOG_FORMAT = 2
_IMPROVED_SINCE_FORMAT_1 = ("trained", "search", "level", "club", "expert")
LOG_FILE, RECORDS_FILE = "progress.jsonl", "games.jsonl"
RESULTS_FILE, CSV_FILE, PLOT_FILE = "results.json", "results.csv", "plot.png"
PAGE_FILE, LEADERBOARD_FILE, PER_GAME_FILE = "index.html", "leaderboard.md", "per_game.json"
_REPORTS = (RESULTS_FILE, CSV_FILE, PLOT_FILE, PAGE_FILE, LEADERBOARD_FILE, PER_GAME_FILE)


class RunLog:
    """Appends a run's parts and game records, and writes its reports. Given no paths, it writes nothing."""

    def __init__(self, folder: Path | None, records: Path | None) -> None:
        self._folder, self._records = folder, records
        self.keeps_records = records is not None

    def entries(self, model: type[SomeModel]) -> Iterator[tuple[int, SomeModel]]:
        """Yield each saved part's index in the plan, and the part. Then cut off what a crash left unfinished."""
        if self._folder is None:
            return
        path, records_end = self._folder / LOG_FILE, 0
        with path.open("r+b") as file:
            end = len(file.readline())
            for number, line in enumerate(file, 2):
                if not line.endswith(b"\n"):
                    break
                entry, end = _checked_entry(line, f"{path}, line {number:,}"), end + len(line)
                records_end = entry["records_end"]
                yield entry["place"], checked(model, entry["part"], f"{path}, line {number:,}")
            file.truncate(end)
        if self._records:
            _cut_records(self._records, records_end)

    def add(self, place: int, part: Model, records: str = "") -> None:
        records_end = _append(self._records, records) if self._records else 0
        if self._folder:
            entry = {"place": place, "part": part.model_dump(exclude_defaults=True), "records_end": records_end}
            _append(self._folder / LOG_FILE, json.dumps({**entry, "crc": _crc(entry)}, separators=(",", ":")) + "\n")

    def write(self, name: str, content: str | bytes) -> None:
        """Write one of the run's reports, if the run has a folder."""
        if self._folder:
            write_whole(self._folder / name, content.encode(errors="replace") if isinstance(content, str) else content)

    def write_results(self, results: dict[str, Any]) -> None:
        self.write(RESULTS_FILE, json.dumps(results, indent=2) + "\n")


@contextlib.contextmanager
def open_log(settings: RunSettings, plan: dict[str, Any], with_records: bool) -> Iterator[RunLog]:
    folder, named = settings.out, settings.records
    if named and not settings.resume:
        _check_records_file(named, folder, settings.overwrite)
    if folder is None:
        yield RunLog(None, named)
        return
    plan = json.loads(json.dumps({"format": LOG_FORMAT, **plan, "records": named and str(named.absolute())}))
    with claimed(folder, LOG_FILE, settings.resume, settings.overwrite):
        if settings.resume:
            _check_plan(folder / LOG_FILE, plan)
        else:
            write_whole(folder / LOG_FILE, json.dumps(plan).encode(), b"\n")
            for path in (*(folder / name for name in (RECORDS_FILE, *_REPORTS)), *filter(None, [named])):
                path.unlink(missing_ok=True)
        yield RunLog(folder, (named or folder / RECORDS_FILE) if with_records else None)


def remove_run(folder: Path) -> None:
    """Delete the files of the run in a folder, if it holds one. Other files there stay."""
    if (folder / LOG_FILE).is_file():
        for name in (RECORDS_FILE, *_REPORTS, LOG_FILE):
            (folder / name).unlink(missing_ok=True)


def _check_records_file(path: Path, folder: Path | None, overwrite: bool) -> None:
    if folder and path.resolve() in [(folder / name).resolve() for name in (LOG_FILE, *_REPORTS)]:
        raise InputError(f"{path} is one of the run's own files. Name another for the records.")
    is_taken = path.exists() and (path.is_dir() or path.stat().st_size)
    if is_taken and not (overwrite and folder and _recorded_to(folder / LOG_FILE, path)):
        raise InputError(f"{path} already exists. Name another file for the records, so that nothing is lost.")


def _recorded_to(log: Path, records: Path) -> bool:
    return log.is_file() and saved_plan(log).get("records") == str(records.absolute())


def _append(path: Path, text: str) -> int:
    """Append text and return the file's new size. If the disk is full, the file stays as it was."""
    content = memoryview(text.encode())
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab", buffering=0) as file:
            before = file.tell()
            try:
                while content:
                    content = content[file.write(content) :]
                os.fsync(file.fileno())
            except OSError:
                file.truncate(before)
                raise
            return file.tell()
    except OSError as error:
        raise InputError(f"Cannot write to {path}: {error.strerror}. What was saved before is whole.") from None


def _crc(entry: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(entry).encode())


def _checked_entry(line: bytes, subject: str) -> dict[str, Any]:
    with contextlib.suppress(ValueError, RecursionError):
        entry = json.loads(line)
        if isinstance(entry, dict) and entry.pop("crc", None) == _crc(entry):
            return entry
    raise InputError(f"{subject} is damaged. Delete it and the lines after it, and those games are played again.")


def _cut_records(path: Path, end: int) -> None:
    if not end and not path.exists():
        return
    with path.open("a+b") as file:
        file.seek(max(end - 2, 0))
        if not end or file.read(2) == b"}\n":
            if b"\n" in (beyond := file.read()):  # these are whole games, perhaps from another program
                _append(aside := path.with_name(f"{path.name}.set-aside"), beyond.decode(errors="replace"))
                warnings.warn(
                    f"{path} ended in games that the run had not saved. They are now in {aside}.", stacklevel=1
                )
            file.truncate(end)
            return
    warnings.warn(f"{path} has changed since the run stopped. New games are added to it as it is.", stacklevel=1)


def saved_plan(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        try:
            saved = json.loads(file.readline())
        except (ValueError, RecursionError):
            saved = None
    if not isinstance(saved, dict) or not isinstance(saved.get("format"), int):
        raise InputError(f"{path} is damaged: its first line is not a run's plan.")
    if saved["format"] > LOG_FORMAT:
        raise InputError(f"{path} has format {saved['format']}, which needs a newer WordZoo.")
    return saved


def _check_plan(path: Path, plan: dict[str, Any]) -> None:
    saved = saved_plan(path)
    is_old = saved["format"] == 1
    improved = _pass_over_improved(saved, plan := _in_format_1(plan)) if is_old else []
    if difference := _difference(saved, plan, "plan"):
        raise InputError(
            f"The run in {path.parent} had {difference}. Resume it as it was started, or name another folder."
        )
    if improved:
        warnings.warn(
            f"The run in {path.parent} was begun with an earlier WordZoo, whose {' and '.join(improved)} may have "
            "played otherwise. Its finished games stand, and today's policies play any that are left.",
            stacklevel=1,
        )


def _pass_over_improved(saved: dict[str, Any], plan: dict[str, Any]) -> list[str]:
    """Give the plan the saved weights of the shipped policies that have changed since format 1, and name them."""
    names = set()
    for old, new in zip(_policies_in(saved), _policies_in(plan), strict=False):
        if old.get("name") == new["name"] and new["name"].split("@")[0] in _IMPROVED_SINCE_FORMAT_1:
            new["weights"] = old.get("weights")
            names.add(new["name"])
    return sorted(names)


def _policies_in(plan: Any) -> list[dict[str, Any]]:
    try:
        return [each for series in plan["series"] for each in series["policies"] if isinstance(each, dict)]
    except (KeyError, TypeError):  # a damaged plan is refused when the two are compared
        return []


def _in_format_1(plan: dict[str, Any]) -> dict[str, Any]:
    """Format 1 says nothing of the policies that are nested in others, so those cannot be checked."""
    old = copy.deepcopy(plan)
    for policy in _policies_in(old):
        del policy["nested"]
    return old | {"format": 1}


def _difference(saved: Any, now: Any, name: str) -> str | None:
    if saved == now:
        return None
    if isinstance(saved, dict) and isinstance(now, dict):
        inner = ((saved.get(key), now.get(key), key) for key in {**saved, **now})
    elif isinstance(saved, list) and isinstance(now, list) and len(saved) == len(now):
        inner = ((before, after, name) for before, after in zip(saved, now, strict=True))
    elif isinstance(saved, list) and isinstance(now, list):
        return f"{len(saved)} {name}, not {len(now)}"
    else:
        before, after = ("unset" if value is None else quoted(value) for value in (saved, now))
        return f"{name} {before}, not {after}"
    return next(filter(None, (_difference(*values) for values in inner)), None)
