"""Write the tables of observation columns in the docs, from each family's `features.py`."""

import re
from pathlib import Path

from wordzoo.envs.core.features import Columns
from wordzoo.envs.crossword.classic import features as classic
from wordzoo.envs.crossword.shared_rack import features as shared_rack
from wordzoo.envs.lucky import features as lucky
from wordzoo.envs.unscrabbled import features as unscrabbled

DOCS = Path(__file__).parents[1] / "docs"
PAGES = {
    "unscrabbled.md": unscrabbled.COLUMNS,
    "crossword.md": shared_rack.COLUMNS,
    "classic.md": {key: classic.COLUMNS[key] for key in ("status", "menu")},
    "lucky.md": lucky.COLUMNS,
    "prospects.md": unscrabbled.PROSPECT_COLUMNS,
}


def table(key: str, declared: Columns) -> str:
    rows = [
        f"| `{name}` | {column.meaning} | {'' if column.scale == 1 else f'{column.scale:,g}'} |\n"
        for name, column in declared.columns.items()
    ]
    return "".join([f"| `{key}` column | meaning | divided by |\n|---|---|---|\n", *rows])


def with_tables(page: str, columns: dict[str, Columns]) -> str:
    """Return the page with each table rewritten. A table is known by its first cell, such as "`menu` column"."""
    return re.sub(r"\| `(\w+)` column \|.*\n(?:\|.*\n)*", lambda found: table(found[1], columns[found[1]]), page)


if __name__ == "__main__":
    for name, columns in PAGES.items():
        (DOCS / name).write_text(with_tables((DOCS / name).read_text(encoding="utf-8"), columns), encoding="utf-8")
