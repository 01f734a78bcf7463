import functools
import json

import pytest
from support import GAMES, aec, positions

from wordzoo import policies
from wordzoo.app.web.catalogue import Catalogue
from wordzoo.envs import GameBatch, Lexicon
from wordzoo.envs.lexicon.languages import chosen_alphabet
from wordzoo.envs.lexicon.slurs import is_slur

load_polite = functools.partial(policies.load, avoid_slurs=True)
EMPTY = "." * 15
GRID = {"grid": ["KRAU", "XXXT", "XXXS", "XXXX"]}


def board(row_8):
    return [*[EMPTY] * 7, row_8.ljust(15, "."), *[EMPTY] * 7]


@pytest.mark.parametrize(
    ("language", "slurs", "harmless"),
    [
        ("en", "COON wops Krauts DAGOES RETARDED", "RACCOON SPICES SPIKES JAPES JEWEL SNIGGER SQUAWK TARDY SPADE"),
        ("de", "ZIGEUNER KANAKEN", "KRAUT NEGIEREN"),
        ("fr", "BOUGNOULES", "RETARD"),
        ("es", "SUDACA", "NEGRO"),
        ("pl", "ŻYDEK", "ŻYTO"),
        ("no", "SIGØYNER", "FAG"),
    ],
)
def test_each_language_has_its_own_slurs(language, slurs, harmless):
    words = f"{slurs} {harmless}".split()
    assert [word for word in words if is_slur(word, chosen_alphabet(language))] == slurs.split()


def test_an_alphabet_with_no_language_has_none():
    assert not is_slur("WOP", chosen_alphabet(alphabet="OPWÆ"))


@pytest.mark.parametrize("policy", ["greedy", lambda observation, mask: 0])
def test_a_slur_gives_way_to_the_next_choice(policy):
    words = Lexicon.from_words(["KRAUTS", "KRAUT", "RAUTS", "UTS"])
    assert policies.load(policy, "unscrabbled", lexicon=words).move(GRID).startswith("KRAUTS ")
    bot = load_polite(policy, "unscrabbled", lexicon=words)
    assert bot.move(GRID).startswith("RAUTS ") and bot.explain(GRID)[0]["move"] == bot.move(GRID)
    assert "KRAUT" not in json.dumps(bot.explain(GRID))


@pytest.mark.parametrize("game", ["one_percent", "dream_original", "classic"])
def test_a_slur_is_not_made_crosswise(game):
    view = {"board": board(".....COO"), "rack": "NOEEEAA"}
    rules = {"lexicon": Lexicon.from_words(["COO", "COON", "NO", "ON"])}
    rules |= {"min_letters": 2} if game == "dream_original" else {}
    assert policies.load("greedy", game, **rules).move(view) in ("I8 NO", "I7 ON")
    moves = [candidate["move"] for candidate in load_polite("greedy", game, **rules).explain(view, top=50)]
    assert moves[0].endswith(("NO", "ON")) and not {"I8 NO", "I7 ON", "8F COON"} & set(moves)


def test_a_slur_that_someone_else_laid_does_not_stop_the_bot():
    view = {"hand": "SAEEVV", "words": [["cOON"], []], "drawn": True}
    assert policies.load("greedy", "lucky", lexicon=Lexicon.from_words(["COON", "COONS"])).move(view).endswith("OONS")
    assert load_polite("greedy", "lucky", lexicon=Lexicon.from_words(["COON", "COONS"])).move(view).startswith("disc")


def test_a_slur_is_played_only_if_nothing_else_is_legal():
    assert load_polite("greedy", "unscrabbled", lexicon=Lexicon.from_words(["KRAUT"])).move(GRID).startswith("KRAUT ")


def test_an_explanation_drops_a_fact_that_names_a_slur():
    class Plotter(policies.Policy):
        def act(self, seats):
            return [0]

        def weigh(self, seats, asked, top):
            return [{"move": asked[0], "value": 1, "after": {"word": "KRAUTS"}, "mood": "calm"}]

    (only,) = load_polite(Plotter(), "unscrabbled", lexicon=Lexicon.from_words(["UTS"])).explain(GRID)
    assert only["mood"] == "calm" and "after" not in only


@pytest.mark.parametrize("allowed", [False, True])
def test_the_pages_hints_and_bots_avoid_slurs_unless_they_are_allowed(allowed):
    rules = {"lexicon": Lexicon.from_words(["KRAUTS", "UTS"]), "size": 4}
    catalogue = Catalogue(allow_slurs=allowed)
    adviser = catalogue.adviser(GameBatch("unscrabbled", max_words=1, **rules)).policy()
    for bot in (adviser, catalogue.policy("greedy", "unscrabbled", rules)):
        assert bot.move(GRID).startswith("KRAUT") == allowed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["casual", "trained"])
def test_otherwise_it_plays_as_its_policy_does(game, name):
    env, plain, polite = aec(game), policies.load(name, game, seed=3), load_polite(name, game, seed=3)
    views = [env.view(agent) for agent in positions(env, 1, most=3)]
    assert [polite.move(view) for view in views] == [plain.move(view) for view in views]


def test_an_explanation_keeps_its_length_and_its_leaves():
    grid = {"grid": ["NIGG", "XSRE", "XXXX", "XXXX"]}
    assert len(load_polite("greedy", "unscrabbled", lexicon="standard").explain(grid, top=3)) == 3
    candidates = load_polite("trained", "classic").explain({"board": board(""), "rack": "ABOQUIZ"})
    assert "ABO" in [candidate["leave"] for candidate in candidates]
