"""What may know what: imports point one way, generic code knows no game, and raw state stays inside `envs`."""

import ast
import graphlib
import re

import pytest
from support import GAMES, ROOT

LAYERS = ["envs", "policies", "evaluation", "training", "app"]
FAMILIES = ["unscrabbled", "crossword", "lucky"]
FAMILY_DOORS = {
    "envs.unscrabbled",
    "envs.crossword",
    "envs.crossword.shared_rack",
    "envs.crossword.classic",
    "envs.lucky",
}
CATALOGUES = {"envs", "policies", "evaluation.studies.running", "app.web.families", "app.web.daily", "app.web.gcg"}
"""These list the families, or name the game of the daily board or of GCG."""
NAMED_AFTER_A_GAME = {
    "app.web.classic": "crossword",
    "evaluation.studies.dream_original": "crossword",
    "evaluation.studies.one_percent": "crossword",
    "evaluation.studies.unscrabbled_sweeps": "unscrabbled",
}
FAMILY_FILES = [
    "game",
    "options",
    "state",
    "rules",
    "stepping",
    "features",
    "observer",
    "full",
    "text",
    "views",
    "picture",
]


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


SOURCES = {module_name(path): path.read_text() for layer in LAYERS for path in sorted((ROOT / layer).rglob("*.py"))}


def imports(source):
    """Every module that is imported anywhere in the source, inside functions too, without "wordzoo."."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found |= {alias.name.removeprefix("wordzoo.") for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}".removeprefix("wordzoo.")
                found.add(whole if whole in SOURCES else node.module.removeprefix("wordzoo."))
    return found


def family_of(module):
    return NAMED_AFTER_A_GAME.get(module) or next((part for part in module.split(".") if part in FAMILIES), None)


def upward_imports(module, source):
    above = LAYERS[LAYERS.index(module.split(".")[0]) + 1 :] + ["torch"] * module.startswith("envs")
    return [name for name in imports(source) if name.split(".")[0] in above]


def foreign_families(module, source):
    own = [None, family_of(module)]
    return [name for name in imports(source) if family_of(name) not in own and module not in CATALOGUES]


def family_internals(module, source):
    inside = [name for name in imports(source) if name.startswith("envs") and family_of(name)]
    return [] if module.startswith("envs") else [name for name in inside if name not in FAMILY_DOORS]


def names_of_games(module, source):
    if family_of(module) or module in CATALOGUES:
        return []
    return [
        node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant) and node.value in GAMES
    ]


def raw_state(module, source):
    forbidden = {"__func__"} if module.startswith("envs") else {"__func__", "arrays", "states"}
    return [node.attr for node in ast.walk(ast.parse(source)) if getattr(node, "attr", None) in forbidden]


def english_codes(module, source):
    if module in ("envs.lexicon.alphabet", "envs.lexicon.lexicon") or not module.startswith(("envs", "policies")):
        return []
    return re.findall(r"ascii_(?:upper|lower)case(?!\[:SIDE)|ord\(\"[Aa]\"\)|[-+] 65\b|range\(26\)", source)


RULES = [
    (upward_imports, "policies.levels", "def late():\n    from wordzoo import evaluation"),
    (foreign_families, "policies.levels", "from wordzoo.policies.lucky.patient import Patient"),
    (family_internals, "policies.lucky.search", "from wordzoo.envs.lucky import rules"),
    (names_of_games, "evaluation.standings", "if batch.game.name == 'dream_original': pass"),
    (raw_state, "policies.crossword.dream", "world.arrays.states['waiting'] += 1"),
    (english_codes, "envs.lucky.notation", "code = ord(letter) - 65"),
]


@pytest.mark.parametrize(("faults", "module", "wrong"), RULES, ids=[rule.__name__ for rule, _, _ in RULES])
def test_no_module_breaks_the_rule(faults, module, wrong):
    assert faults(module, wrong), "the rule cannot be broken"
    assert {name: found for name, source in SOURCES.items() if (found := faults(name, source))} == {}


def test_no_imports_form_a_circle():
    graph = {name: imports(source) & SOURCES.keys() for name, source in SOURCES.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(SOURCES)


@pytest.mark.parametrize("family", ["unscrabbled", "crossword.shared_rack", "crossword.classic", "lucky"])
def test_every_family_has_the_same_files(family):
    assert [name for name in FAMILY_FILES if f"envs.{family}.{name}" not in SOURCES] == []


def test_the_crossword_board_knows_no_rules():
    board = [source for name, source in SOURCES.items() if name.startswith("envs.crossword.board")]
    assert board and not any(re.search("shared_rack|classic", name) for source in board for name in imports(source))
