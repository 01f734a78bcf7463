"""The docs are complete, their links lead somewhere, and their code runs."""

import re
import runpy

import pytest
from support import GAMES, ROOT, aec

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMON_PAGE = "environments"
PAGES_OF_GAME = {
    "unscrabbled_duel": ["unscrabbled"],
    "dream_original": ["dream_original", "crossword"],
    "one_percent": ["one_percent", "crossword"],
    "lucky_long": ["lucky"],
    "classic": ["classic", "crossword"],
}
"""Any other game has one page, which bears its name."""


def own_text(game):
    return "".join((ROOT / "docs" / f"{name}.md").read_text() for name in PAGES_OF_GAME.get(game, [game]))


def test_the_example_bot_answers_someone_elses_game(capsys):
    runpy.run_path(str(ROOT / "examples" / "bot_for_another_game.py"), run_name="__main__")
    assert "TRAINS" in capsys.readouterr().out


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```python" in page.read_text()], ids=lambda page: page.name
)
def test_the_code_in_the_docs_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL):
        exec(block, names)
    assert len(names) > 1


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize("game", GAMES)
def test_a_games_pages_name_every_option_feature_and_view_key(game):
    env = aec(game, observe="full")
    env.reset(seed=0)
    assert f"`wordzoo/{game}-v0`" in own_text(game)
    text = own_text(game) + (ROOT / "docs" / f"{COMMON_PAGE}.md").read_text()
    columns = [name for names in env.features.values() for name in names if len(name) > 1]
    names = [*type(env.options).model_fields, *columns, *env.observe("player_0")["observation"], *env.view("player_0")]
    assert [name for name in names if f"`{name}`" not in text] == []


def test_the_feature_tables_are_those_that_the_families_declare():
    """If this fails, run scripts/write_feature_tables.py."""
    script = runpy.run_path(str(ROOT / "scripts" / "write_feature_tables.py"))
    for name, columns in script["PAGES"].items():
        page = (ROOT / "docs" / name).read_text()
        assert [key for key, declared in columns.items() if f"{script['table'](key, declared)}\n" not in page] == []


@pytest.mark.parametrize("name", ["development.md", "a_step.md", "adding_a_game.md"])
def test_the_files_that_a_guide_names_exist(name):
    named = re.findall(r"`([\w/]+\.(?:py|md|toml))`", (ROOT / "docs" / name).read_text())
    tops = ["envs", "policies", "evaluation", "training", "app", "tests", "scripts", "benchmarks", "docs"]
    files = ["/pyproject.toml", *(path.as_posix() for top in tops for path in (ROOT / top).rglob("*.*"))]
    assert named and [each for each in named if not any(file.endswith(f"/{each}") for file in files)] == []
