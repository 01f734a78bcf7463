"""Print the oldest versions that pyproject.toml allows, as constraints for pip, and the tested ones for the rest."""

import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_ROOT = Path(__file__).parents[1]
_PROJECT = tomllib.loads((_ROOT / "pyproject.toml").read_text())["project"]
_EXTRAS = _PROJECT["optional-dependencies"]

REQUIREMENTS = {
    canonicalize_name(requirement.name): requirement
    for requirement in map(Requirement, [*_PROJECT["dependencies"], *_EXTRAS["train"], *_EXTRAS["ray"]])
}
TESTED = {
    canonicalize_name(name): version
    for name, version in re.findall(r"^(\S+)==(\S+)$", (_ROOT / "constraints.txt").read_text(), re.MULTILINE)
}


def bound(name, operator):
    (version,) = (clause.version for clause in REQUIREMENTS[name].specifier if clause.operator == operator)
    return version


if __name__ == "__main__":
    # Another torch would be a download of several gigabytes.
    floors = {name: bound(name, ">=") for name in REQUIREMENTS if name != "torch"}
    for name, version in (TESTED | floors).items():
        print(f"{name}=={version}")
