#!/usr/bin/env bash
# Print the path of a Python of this version: from PATH, pyenv or uv, or else installed from conda-forge into .venv.
set -euo pipefail
version=${1:?usage: find_python.sh VERSION, such as 3.13}
prefix="$(cd "$(dirname "$0")/.." && pwd)/.venv/python$version"

# A name on PATH may be a pyenv shim that fails when it is run, so each candidate is asked.
accept() {
    local ask="import sys; assert '%d.%d' % sys.version_info[:2] == '$version'; print(sys.executable)"
    if "$1" -c "$ask" 2>/dev/null; then exit 0; fi
}

accept "python$version"
accept python3
for candidate in "$(pyenv root 2>/dev/null || echo ~/.pyenv)/versions/$version".*/bin/python; do
    accept "$candidate"
done
accept "$(uv python find "$version" 2>/dev/null)"
accept "$prefix/bin/python"
if command -v micromamba >/dev/null; then
    micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "python=$version" >&2 || true
    accept "$prefix/bin/python"
fi
echo "Python $version was not found. Put python$version on PATH, or install it with pyenv or uv." >&2
exit 1
