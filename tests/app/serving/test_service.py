"""What the calls answer, and what they refuse, whichever way a request comes."""

import json
import shutil
import sys

import pytest
from calling import BEST, GRID, Asker, usual
from fuzzing import played
from support import GAMES, ROOT

from wordzoo import policies
from wordzoo.app.serving import limits
from wordzoo.app.serving.warming import rehearsals
from wordzoo.envs import GameBatch, InputError

pytestmark = pytest.mark.filterwarnings("ignore:The checkpoint", "ignore:Check how")

HAND = {"game": "lucky", "view": {"hand": "TRAINSEED"}}


def midgame(game):
    batch, seat = played(game)[2]
    return {"game": game, "view": batch.view(0, seat), "options": {"lexicon": "everyday"}}


@pytest.mark.parametrize("game", GAMES)
def test_every_call_agrees_with_python(game):
    request, asker = midgame(game), usual()
    view, options = request["view"], request["options"]
    for policy in ("trained", "random", "casual", "search@effort=0.02@vocabulary=50"):
        expected = policies.load(policy, game, avoid_slurs=True, seed=5, **options).explain(view, top=3)
        answer = asker.ask(request, policy=policy, seed=5, call="explain", top=3)
        assert answer == {"candidates": expected}
        assert asker.ask(request, policy=policy, seed=5) == {"move": expected[0]["move"]}
        asker.service.calls["explain"].answer.model_validate(answer)
    legal = GameBatch.from_view(game, view, **options).legal_moves(0, view["seat"]).best_first()
    listed = [{"move": move, "points": points} for move, points in zip(legal, legal.scores.tolist(), strict=True)]
    assert asker.ask(request, call="legal") == {"count": len(listed), "moves": listed}
    assert asker.ask(request, call="legal", skip=1, top=2) == {"count": len(listed), "moves": listed[1:3]}
    assert asker.ask(request, call="check", move=listed[0]["move"]) == {"legal": True, **listed[0]}


def test_an_answer_depends_on_the_seed_and_not_on_earlier_requests():
    moves = [usual().ask(GRID, policy="random", seed=seed)["move"] for seed in [*range(8), *range(8)]]
    assert moves[:8] == moves[8:] and len(set(moves)) > 4
    assert usual().ask(GRID, policy="random")["move"] == moves[0]


def test_an_illegal_move_is_an_answer_with_its_reason():
    assert usual().ask(GRID, call="check", move="RAIE b1 c1 c2 d1") == {
        "legal": False,
        "reason": "RAIE is not in the lexicon.",
    }
    over = GRID | {"view": GRID["view"] | {"over": True}}
    assert not usual().ask(over, call="check", move=BEST)["legal"]
    assert usual().ask(over, call="legal") == {"count": 0, "moves": []}
    assert "the game is over" in usual().refusal(over)


def test_a_candidate_can_be_asked_for():
    candidates = usual().ask(GRID, call="explain", top=1, also=["RAIN b1 c1 c2 d2"])["candidates"]
    assert [candidate["move"] for candidate in candidates] == [BEST, "RAIN b1 c1 c2 d2"]


@pytest.mark.parametrize("identity", [7, None, "é", {"turn": [1, 2]}])
def test_the_id_comes_back_with_an_answer_and_with_an_error(identity):
    assert usual().ask(GRID, id=identity) == {"id": identity, "move": BEST}
    assert usual().send(GRID | {"id": identity, "game": "chess"})[1]["id"] == identity


def test_only_the_bots_avoid_slurs():
    request = {"game": "unscrabbled", "view": {"grid": ["DAGO", "XXXX", "XXXX", "XXXX"]}, "policy": "greedy"}
    request["options"] = {"lexicon": "standard"}
    slur = Asker(["unscrabbled"], allow_slurs=True).ask(request)["move"]
    assert slur.startswith("DAGO ") and usual().ask(request)["move"] != slur
    assert "DAGO" not in json.dumps(usual().ask(request, call="explain"))
    assert usual().ask(request, call="legal")["moves"][0]["move"] == slur
    assert usual().ask(request, call="check", move=slur)["legal"]


def test_the_list_of_games_is_what_can_be_asked_for():
    answer = usual().ask({"call": "games"})
    usual().service.calls["games"].answer.model_validate(answer)
    offered = {entry["game"]: entry for entry in answer["games"]}
    assert list(offered) == GAMES and answer["limits"]["request_bytes"] == limits.MOST_REQUEST_BYTES
    assert "patient" in offered["lucky"]["policies"] and "patient" not in offered["classic"]["policies"]
    assert {name for entry in offered.values() for name in entry["policies"]} == set(policies.loading.built_in_names())
    assert offered["lucky"]["default_policy"] == "search"
    assert usual().ask(HAND, options=offered["lucky"]["options"]) == usual().ask(HAND, policy="search")


def test_every_rehearsal_is_answered():
    """A refused one would load no kernel."""
    service = Asker(["lucky"]).service
    assert {service.reply(request).status for request in rehearsals(service)} == {200}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b'{"game": "lucky"', "not JSON"),
        (b'{"game": "\xff"}', "not JSON in UTF-8"),
        (b'{"game": "\\ud800"}', "not JSON"),
        (b'{"seed": NaN}', "not JSON"),
        (b'{"seed": ' + b"9" * 5000 + b"}", "out of range"),
        (b"[" * 30_000, "recursion limit"),
        (b"[1]", "must be a JSON object"),
        (b"{}", "'game' is missing"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_request_is_refused(content, cause):
    assert cause in usual().refusal(content)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "unscrabled"}, "Did you mean 'unscrabbled'?"),
        ({"polcy": "greedy"}, "Did you mean 'policy'?"),
        ({"call": ["move"]}, "Unknown call"),
        ({"seed": -1}, "seed cannot be -1"),
        ({"seed": 2**64}, "seed cannot be"),
        ({"seed": True}, "must be a number"),
        ({"view": {"grid": ["AB", "CD"]}}, "grid"),
        ({"view": GRID["view"] | {"game": "lucky"}}, "not of unscrabbled"),
        ({"options": {"turns": 0}}, "turns cannot be 0"),
        ({"options": {"num_games": 10**6}}, "Unknown option"),
        ({"policy": "patient"}, "plays only lucky"),
        ({"policy": "greedy@effort=1"}, "no setting 'effort'"),
        ({"policy": "search@effort=nan"}, "effort"),
        ({"policy": "greedy@35@vocabulary=50"}, "twice"),
        ({"call": "explain", "also": ["XX"]}, "'XX' is not a word"),
        ({"policy": "search@effort=4.1"}, "limit of 4 for search"),
        ({"policy": "tree@effort=2"}, "limit of 1 for tree"),
        ({"options": {"players": "101"}}, "players 101, over this server's limit of 100"),
        ({"view": GRID["view"] | {"scores": [0] * 101}}, "players 101"),
        ({"view": GRID["view"] | {"seat": 10**7}, "policy": "trained"}, "players 10,000,001"),
        ({"view": GRID["view"] | {"scores": [0] * 5}, "policy": "tree"}, "limit of 4"),
        ({"options": {"menu_size": 513}}, "limit of 512"),
        ({"call": "explain", "top": limits.MOST_CANDIDATES + 1}, "top cannot be"),
        ({"call": "explain", "also": [BEST] * 5}, "at most 4"),
        ({"call": "legal", "top": limits.MOST_LISTED + 1}, "top cannot be"),
        ({"call": "check", "move": "A" * 1001}, "at most 1000"),
        ({"options": {"vowels": "AEIOUY"}}, "cannot change its letters or vowels"),
        ({"options": {"language": "de"}}, "This server plays in English"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_request_is_told_its_cause(change, cause):
    assert cause in usual().refusal(GRID | change)


def test_only_the_command_line_can_lift_a_limit_of_the_rules():
    request = midgame("dream_original") | {"options": {"words_per_turn": None}}
    assert "words_per_turn unlimited" in usual().refusal(request)
    assert Asker(["dream_original"], request["options"]).ask(request)["move"]


def test_the_command_line_can_go_past_a_requests_limits():
    asker = Asker(["unscrabbled"], {"players": 200}, ["deep=search@effort=5"], most_effort=8)
    assert asker.ask(GRID, options={"players": 200}) == {"move": BEST}
    assert asker.ask(GRID, policy="search@effort=8", call="legal", top=0)["count"]
    assert "limit of 100" in asker.refusal(GRID, options={"players": 201})


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder with a checkpoint, a word list, and a module that leaves a mark if it is imported."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", [*sys.path])
    shutil.copytree(ROOT / "checkpoints" / "lucky", tmp_path / "private" / "run")
    (tmp_path / "private" / "words.txt").write_text("RAIN\nTRAIN\nDUES\n")
    (tmp_path / "marking.py").write_text("open('mark', 'w').close()\nplay = lambda observation, mask: 0\n")
    return tmp_path


@pytest.mark.parametrize(
    "route",
    [
        lambda name: {"policy": name},
        lambda name: {"policy": f"text:{name}"},
        lambda name: {"policy": f"tree@guide={name}"},
        lambda name: {"policy": f"tree@against={name}"},
        lambda name: {"policy": f"tree@ guide ={name}"},
        lambda name: {"policy": f"tree@effort={name}"},
        lambda name: {"policy": f"greedy@{name}"},
        lambda name: {"game": name},
        *(lambda name, key=key: {"options": {key: name}} for key in ("lexicon", "guide", "exclude", "counts")),
        lambda name: {"options": {"lexicon": [name]}},
        lambda name: {"view": HAND["view"] | {"lexicon": name}},
        lambda name: {"view": HAND["view"] | {"game": name}},
    ],
)
def test_a_request_cannot_name_a_file_or_a_module(route, folder):
    """The refusal is even the same whether or not the file exists."""
    for name in ("private/run", "private/words.txt", "marking:play", "exec:touch mark"):
        for call in ("move", "legal"):
            present = usual().refusal(HAND | route(name), call=call)
            (folder / "private").rename("hidden")
            assert usual().refusal(HAND | route(name), call=call) == present
            (folder / "hidden").rename("private")
    assert not (folder / "mark").exists()


def test_an_added_policy_has_a_name_that_shows_no_path(folder):
    run = str(folder / "private" / "run")
    asker = Asker(["lucky", "classic"], {}, [run, "weak=level@strength=0.2", f"tree@guide={run}@effort=0.1"])
    listing = asker.ask({"call": "games"})
    lucky, classic = listing["games"]
    assert lucky["policies"][-3:] == ["run", "weak", "policy3"] and classic["policies"][-1] == "weak"
    assert (lucky["default_policy"], classic["default_policy"]) == ("run", "weak")
    assert "private" not in json.dumps(listing)
    expected = usual().ask(HAND, policy="trained", call="explain")
    assert [asker.ask(HAND, policy=name, call="explain") for name in (None, "run", run)] == [expected] * 3
    assert asker.ask(HAND, policy="run@strength=0.1") == usual().ask(HAND, policy="trained@strength=0.1")
    assert "not on offer for classic" in asker.refusal(midgame("classic"), policy="run")
    assert "offers only lucky, classic" in asker.refusal(GRID)
    assert asker.service.offer.without_paths(f"The checkpoint {run} reads") == "The checkpoint run reads"


def test_no_other_policy_stands_in_for_one_that_cannot_play():
    asker, request = Asker([], {}, ["patient"]), {"game": "unscrabbled", "view": GRID["view"]}
    assert asker.ask(HAND) == usual().ask(HAND, policy="patient")
    assert "No --policy of this server plays unscrabbled" in asker.refusal(request)
    assert asker.ask(request, call="check", move=BEST)["legal"]


def test_a_word_list_is_read_once_and_a_request_may_still_choose_a_shipped_one(folder):
    asker = Asker([], {"lexicon": "private/words.txt", "turns": 3})
    (folder / "private" / "words.txt").unlink()
    assert asker.ask(GRID)["move"].startswith("TRAIN ") and asker.ask(HAND, policy="greedy")["move"] == "lay TRAIN"
    assert asker.ask(GRID, options={"lexicon": "everyday"})["move"] == BEST
    options = asker.ask({"call": "games"})["games"][0]["options"]
    assert (options["lexicon"], options["turns"]) == ("words.txt", 3)


def test_the_option_vocabulary_limits_the_rules_and_not_only_the_bot():
    asker = Asker(["unscrabbled"], {"vocabulary": 10})
    assert "vocabulary of 10" in asker.ask(GRID, call="check", move=BEST)["reason"]
    assert asker.ask(GRID) == usual().ask(GRID, options={"vocabulary": 10}) != {"move": BEST}


def test_the_action_mode_chooses_the_network():
    bot = policies.load("trained", "unscrabbled", avoid_slurs=True, actions="spell")
    spelled = usual().ask(GRID, policy="trained", call="explain", options={"actions": "spell"})
    assert spelled == {"candidates": bot.explain(GRID["view"])} != usual().ask(GRID, policy="trained", call="explain")


def test_another_language(folder):
    (folder / "de.txt").write_text("grün\nüben\nnur\n", encoding="utf-8")
    asker = Asker(["classic"], {"language": "de", "lexicon": "de.txt"})
    request = {"game": "classic", "view": {"board": ["." * 15] * 15, "rack": "GRÜNAAA"}, "policy": "greedy"}
    assert "GRÜN" in asker.ask(request)["move"]
    assert asker.ask(request, options={"language": "de"}) == asker.ask(request)
    assert "trained" not in asker.ask({"call": "games"})["games"][0]["policies"]
    assert "trained for English" in asker.refusal(request, policy="trained")
    assert str(ROOT) not in asker.refusal(request, policy="trained")
    assert "plays in German" in asker.refusal(request, options={"language": "en"})


UNRULY = """
import sys
def raises(observation, mask): raise KeyError("private \\ud800" * 5000)
def exits(observation, mask): sys.exit(3)
def cheats(observation, mask): return 10**6
"""


@pytest.mark.parametrize(("name", "cause"), [("raises", "KeyError"), ("exits", "SystemExit"), ("cheats", "InputError")])
def test_a_failing_policy_is_blamed(name, cause, folder, caplog):
    (folder / "unruly_served.py").write_text(UNRULY)
    asker = Asker(["lucky"], {}, [f"mine=unruly_served:{name}"])
    error = asker.refusal(HAND, 424)
    assert error.startswith("The policy 'mine' failed.") and cause in error and len(error) <= 1000
    assert "Traceback" in caplog.text and "private" not in error
    assert "impossible" in asker.refusal(HAND, view={"hand": "ZZZ"})
    assert "not to act" in asker.refusal(HAND, view=HAND["view"] | {"mover": 1})
    assert asker.ask(HAND, policy="greedy")


def test_a_fault_of_our_own_is_an_answer_too(monkeypatch):
    monkeypatch.setattr("wordzoo.policies.scripted.GreedyPolicy.act", lambda *_: [][0])
    assert usual().refusal(GRID, 500) == "WordZoo has a fault here: IndexError."


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((["chess"],), "Unknown game"),
        (([], {"round": 2}), "Did you mean 'rounds'?"),
        (([], {"players": 1}), "unscrabbled_duel: players cannot be 1"),
        ((["classic"], {}, ["patient"]), "plays only lucky"),
        (([], {}, ["nowhere/run"]), "is not a name"),
        (([], {}, ["greedy=random"]), "Two policies of unscrabbled are called greedy"),
        (([], {}, ["a=random", "a=greedy"]), "are called a"),
    ],
)
def test_a_bad_offer_is_refused_at_the_start(arguments, cause):
    with pytest.raises(InputError, match=cause):
        Asker(*arguments)
