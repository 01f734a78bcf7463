"""The layout of the packages, and what they depend on."""

import re
import tomllib

from support import ROOT


def test_every_package_is_listed_for_the_wheel():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    files = [path for top in setup["package-dir"].values() for path in (ROOT / top).rglob("*.*")]
    folders = {path.parent.relative_to(ROOT) for path in files if "__pycache__" not in path.parts}
    assert sorted(setup["packages"]) == sorted(".".join(["wordzoo", *folder.parts]) for folder in folders)


def test_imports_point_one_way():
    layers = ["envs", "policies", "evaluation", "training", "app"]
    for level, layer in enumerate(layers):
        for path in (ROOT / layer).rglob("*.py"):
            imported = re.findall(r"^\s*(?:from|import) wordzoo(?:\.| import )(\w+)", path.read_text(), re.MULTILINE)
            assert not set(imported) & set(layers[level + 1 :]), path
            assert layer != "envs" or not re.search(r"(from|import) torch", path.read_text()), path
