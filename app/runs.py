"""What the commands that play many games share: their flags, their folder and their progress bar."""

import contextlib
import itertools
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from wordzoo.app.display import progress_bar
from wordzoo.envs import InputError
from wordzoo.envs.files import existing_path
from wordzoo.policies.program import PROGRAM_PREFIX, command_words
from wordzoo.policies.shell import command_line
from wordzoo.policies.text.model_names import MODEL_PREFIX

POLICY_FORMS = (
    "a name such as greedy, a checkpoint's folder, a model's .zip, exec:COMMAND, openai:MODEL, module:callable or "
    "text:module:callable"
)

_QUIET_SECONDS = 10
"""Where no terminal can show a bar, a run that takes longer than this prints a line after each tenth of its work."""

Out = Annotated[Path | None, typer.Option(help="A new or empty folder. The default is a new one in runs/.")]
OptionalOut = Annotated[Path | None, typer.Option(help="A new or empty folder to save into as it goes.")]
Opponents = Annotated[str, typer.Option(help="One policy, or one for each other seat with commas.")]
Resume = Annotated[bool, typer.Option("--resume", help="Go on with the run in --out, or the latest.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the run in --out.")]
Records = Annotated[Path | None, typer.Option(help="A new file for the game records, in place of the folder's own.")]
TimeLimit = Annotated[float | None, typer.Option(metavar="SECONDS", help="For each move. A late move forfeits.")]
Retries = Annotated[int, typer.Option(help="How often a policy that raises an error is asked again.")]
Workers = Annotated[int, typer.Option(help="How many threads play games side by side.")]
Ray = Annotated[str | None, typer.Option(metavar="local|ADDRESS", help="Spread the games over Ray.")]
CallBudget = Annotated[int | None, typer.Option(metavar="CALLS", help="Stop after this many calls to text agents.")]
TokenBudget = Annotated[int | None, typer.Option(metavar="TOKENS", help="Stop once models have used this many tokens.")]
Quick = Annotated[bool, typer.Option("--quick", help="Play only a few games, to try things out.")]
Seed = Annotated[int, typer.Option(help="The first deal's seed.")]


def split_policies(text: str) -> list[str]:
    """Split a list of policies at its commas, except those in an existing file's name or in a command's quotes."""
    pieces, names = text.split(","), []
    while pieces:
        count = next((n for n in range(len(pieces), 1, -1) if existing_path(",".join(pieces[:n]).strip())), 1)
        while count < len(pieces) and _is_open_command(",".join(pieces[:count]).lstrip()):
            count += 1
        names.append(",".join(pieces[:count]).strip())
        pieces = pieces[count:]
    return names


def _is_open_command(name: str) -> bool:
    """Return whether a name has a command that ends within quotes or in a backslash."""
    before, prefix, command = name.partition(PROGRAM_PREFIX)
    try:
        command_words(command)
    except ValueError:
        return bool(prefix) and before[-1:] in ("", "=")  # It may be a setting, as in search@against=exec:...
    return False


def run_folder(out: Path | None, name: str, resume: bool, overwrite: bool) -> Path:
    """Return `out`, or else a numbered folder in `runs/`: the next unused one, or the latest if the run is resumed."""
    if out is not None:
        return out
    if overwrite:
        raise InputError("--overwrite needs --out, to say which run it replaces.")
    first = Path("runs") / name
    numbered = (first.with_name(f"{name}-{number}") for number in itertools.count(2))
    used = list(itertools.takewhile(Path.exists, itertools.chain([first], numbered)))
    if not used:
        return first
    return used[-1] if resume else first.with_name(f"{name}-{len(used) + 1}")


def folder_if_needed(out: Path | None, name: str, resume: bool, overwrite: bool, policies: list[str]) -> Path | None:
    """Return `run_folder` if the flags ask for one. A text agent's replies cost money, so they are always saved."""
    needed = out or resume or overwrite or any(policy.startswith(("text:", MODEL_PREFIX)) for policy in policies)
    return run_folder(out, name, resume, overwrite) if needed else None


@contextlib.contextmanager
def showing_progress(doing: str, folder: Path | None) -> Iterator[Callable[[int, int | None], None]]:
    """Show a progress bar, and yield the function that updates it.

    What a policy prints meanwhile goes to the standard error, so that it stays out of any JSON.
    """
    bar = progress_bar(transient=True)
    task, tenths = bar.add_task(doing, total=None), 0

    def report(done: int, total: int | None) -> None:
        nonlocal tenths
        bar.update(task, completed=done, total=total)
        if total and bar.disable and (bar.tasks[0].elapsed or 0) > _QUIET_SECONDS and 10 * done // total > tenths:
            tenths = 10 * done // total
            print(f"{doing}: {done:,} of {total:,}", file=sys.stderr)

    try:
        with bar, contextlib.redirect_stdout(sys.stderr):
            yield report
    except KeyboardInterrupt:
        if folder is not None and folder.exists():
            print(f"Stopped. {_how_to_resume(folder)}", file=sys.stderr)
        raise


def report_unplayed(count: int, errors: list[dict[str, Any]], folder: Path | None) -> None:
    if count:
        print(
            f"Unplayed games, which the figures leave out: {count:,}. A result with any is not ranked.", file=sys.stderr
        )
        causes: Counter[str] = Counter()
        for error in errors:
            causes[f"{error['policy']}: {error['error']}"] += error["games"]
        for cause, games in causes.items():
            print(f"  {games} by {cause}", file=sys.stderr)
        print(_how_to_resume(folder) if folder else "A run that is given --out can be resumed.", file=sys.stderr)


def _how_to_resume(folder: Path) -> str:
    flags = command_line("--out", str(folder), "--resume")
    return f"To play the rest, give the same command with {flags}, and no --overwrite."
