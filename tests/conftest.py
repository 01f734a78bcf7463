import os
import random
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Out of the user's cache, but kept between runs so that kernels are compiled once.
KERNEL_CACHE = Path(__file__).parents[1] / ".pytest_cache" / "wordzoo"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure():
    os.environ["WORDZOO_CACHE"] = str(KERNEL_CACHE)
    # Tests run side by side, and torch's idle threads would spin on each other's cores.
    os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def repeatable_entropy(monkeypatch):
    """The stock checkers seed neither envs nor action spaces, and a test must end the same way each time."""
    randbits = random.Random(0).getrandbits
    monkeypatch.setattr("secrets.randbits", randbits)
    monkeypatch.setattr("numpy.random.bit_generator.randbits", randbits, raising=False)


@pytest.fixture(autouse=True)
def own_data_folder(monkeypatch, tmp_path):
    """No test may read or write the games of whoever runs it."""
    monkeypatch.setenv("WORDZOO_DATA", str(tmp_path / "data"))


@pytest.fixture
def wordzoo(monkeypatch, capsys, tmp_path):
    """Run the command line in an empty folder, and return its exit code, output and errors."""
    from wordzoo.app.cli import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["wordzoo", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Write a file, and return its path. Hypothesis runs many examples in one test, so the folder is reused."""
    folder = tmp_path_factory.mktemp("fuzz")

    def save(name, content):
        (folder / name).write_bytes(content)
        return folder / name

    return save


@pytest.fixture
def small_machine(monkeypatch):
    monkeypatch.setattr("wordzoo.envs.limits.machine_memory", lambda: 10**8)
