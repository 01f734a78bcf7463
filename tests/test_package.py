"""The layout of the packages, and what they depend on."""

import sys
import tomllib
from importlib.machinery import PathFinder
from pathlib import Path

import pytest
from floors import REQUIREMENTS, TESTED, bound
from support import ROOT


def test_every_package_is_listed_for_the_wheel():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    files = [path for top in setup["package-dir"].values() for path in (ROOT / top).rglob("*.*")]
    folders = {path.parent.relative_to(ROOT) for path in files if "__pycache__" not in path.parts}
    assert sorted(setup["packages"]) == sorted(".".join(["wordzoo", *folder.parts]) for folder in folders)


@pytest.mark.parametrize("name", REQUIREMENTS)
def test_a_dependency_has_a_floor_and_allows_its_tested_version(name):
    assert bound(name, ">=") in REQUIREMENTS[name].specifier and TESTED[name] in REQUIREMENTS[name].specifier


@pytest.mark.parametrize("name", ["llvmlite", "numba", "ray"])
def test_a_dependency_whose_private_parts_are_used_stops_before_its_next_minor(name):
    major, minor, _ = TESTED[name].split(".")
    assert bound(name, "<") == f"{major}.{int(minor) + 1}"


def test_nothing_among_the_tests_hides_an_installed_module():
    """tests/ leads the import path, so that tests can import their helpers."""
    tests = ROOT / "tests"
    elsewhere = [entry for entry in sys.path if Path(entry).resolve() not in (ROOT, tests)]
    names = {path.stem for path in tests.glob("[a-z]*")}
    assert [name for name in names if name in sys.stdlib_module_names or PathFinder.find_spec(name, elsewhere)] == []
    assert list(tests.rglob("__init__.py")) == []
