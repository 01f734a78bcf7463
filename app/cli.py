"""The `wordzoo` command."""

import errno
import io
import sys
import warnings
from typing import Any

import typer

from wordzoo.app.benchmark import benchmark
from wordzoo.app.calibrate import calibrate
from wordzoo.app.compare import compare
from wordzoo.app.evaluate import evaluate
from wordzoo.app.lexicon import lexicon
from wordzoo.app.play import play
from wordzoo.app.replay import replay
from wordzoo.app.serve import serve
from wordzoo.app.solve import solve
from wordzoo.app.study import study
from wordzoo.app.sweep import sweep
from wordzoo.app.tournament import tournament
from wordzoo.app.train import train
from wordzoo.envs import InputError
from wordzoo.policies.process import ProgramError
from wordzoo.policies.text.model import ModelError

app = typer.Typer(
    help="Train, evaluate and consult word game opponents.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
_MEASURING = evaluate, compare, tournament, benchmark, sweep, study, calibrate
for command in (train, *_MEASURING, solve, play, serve, replay, lexicon):
    app.command()(command)


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    print(f"Warning: {message}", file=sys.stderr)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console's code page may lack the letters of a language
        sys.stdout.reconfigure(errors="backslashreplace")
    with warnings.catch_warnings():
        warnings.showwarning = _show_warning
        try:
            app(prog_name="wordzoo")
        except InputError as error:
            print(f"Error: {error}", file=sys.stderr)
            sys.exit(2)
        except (ProgramError, ModelError) as error:
            print(f"Error: The policy failed: {str(error).rstrip('.')}.", file=sys.stderr)
            sys.exit(2)
        except OSError as error:
            if error.filename is None and error.errno != errno.ENOSPC:
                raise
            print(f"Error: {error.filename or 'Cannot write the output'}: {error.strerror}.", file=sys.stderr)
            sys.exit(2)
