import json

import numpy as np
import pytest
from PIL import Image

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.seats import Seats, play_policies
from wordzoo.envs.unscrabbled import EMPTY, boards_after, kernel_setup
from wordzoo.evaluation.studies import dream_original, lucky, one_percent
from wordzoo.evaluation.studies.running import STUDIES
from wordzoo.policies.crossword.mixtures import start_of_turn
from wordzoo.policies.unscrabbled import tactics

ROWS = {"one_percent": 8, "dream_original": 6, "unscrabbled": 26, "lucky": 8}


@pytest.mark.slow
@pytest.mark.parametrize("name", STUDIES)
def test_a_study_writes_its_figures_and_plot_and_resumes(wordzoo, tmp_path, name):
    results = json.loads(wordzoo("study", name, "--quick", "--seed", 5000, "--json")[1], parse_constant=pytest.fail)
    folder = tmp_path / "runs" / f"study-{name}"
    assert len(results["rows"]) == ROWS[name] == len((folder / "results.csv").read_text().splitlines()) - 1
    assert len(Image.open(folder / "plot.png").getcolors(2**16)) > 100
    log = folder / "progress.jsonl"
    log.write_bytes(log.read_bytes()[:-5])
    code, out, _ = wordzoo("study", name, "--quick", "--seed", 5000, "--resume", "--workers", 2)
    assert code == 0 and results["question"] in out
    assert json.loads((folder / "results.json").read_text()) == results


def test_a_studys_sweep_is_added_to_a_run_that_lacks_it_and_is_then_resumed_or_replaced(tmp_path, monkeypatch):
    plain = lucky.STUDY._replace(cases=lambda _: [], draw=lambda *_: None)
    arguments = {"game": "lucky", "vary": {"hand_size": [5]}, "games": 2, "reference": None}
    monkeypatch.setattr(lucky, "STUDY", plain)
    assert evaluation.study("lucky", seed=5000, out=tmp_path)["sweeps"] == {}
    monkeypatch.setattr(lucky, "STUDY", plain._replace(sweeps=lambda _: {"hands": arguments}))
    first, again = (evaluation.study("lucky", seed=5000, out=tmp_path, resume=True) for _ in range(2))
    assert first == again  # games that were played again would differ in their times
    assert first["sweeps"]["hands"]["rows"][0]["mean"] == evaluation.sweep(**arguments, seed=5000)["rows"][0]["mean"]
    evaluation.study("lucky", seed=6000, out=tmp_path, overwrite=True)
    assert [game.seed for game in evaluation.read_records(tmp_path / "hands" / "games.jsonl")] == [6000, 6001]


def test_a_player_who_sees_all_plays_greedys_score_for_their_vocabulary():
    batch, tiers = GameBatch("one_percent", players=4, illegal="raise"), np.array([10, 35, 60, 80])
    batch.reset([5000])
    for _ in range(4):
        window = Seats(batch, *batch.to_act(), policies.load("greedy", "one_percent"))
        best, later = (one_percent.choose_moves(batch, tiers, np.full(4, skipped)) for skipped in (0, 3))
        assert best["score"].tolist() == [window.best_moves(tier)["score"][0] for tier in tiers]
        assert (later["score"] <= best["score"]).all() and (later != best).all()
        batch.step(*batch.to_act(), best, "record")
    assert not one_percent.choose_moves(batch, tiers, np.full(4, 10**6))["count"].any()


def test_the_expected_points_of_a_turn_are_those_of_played_turns():
    batch = GameBatch("dream_original", 400, players=3, words_per_turn=2, max_cycles=1)
    batch.reset([5000] * 400)
    obvious, _, shared = dream_original.turn_points(start_of_turn(batch, 0, 0), 3, 2)
    batch.arrays.states["seed"] = np.arange(400)  # the same rack, with other draws
    for name, expected in (("greedy", obvious), ("search", shared)):
        played = batch.clone()
        play_policies(played, [policies.load(name, "dream_original")], np.zeros((400, 3), int))
        assert played.scores.mean() == pytest.approx(expected, rel=0.03)


def test_a_tactic_foresees_the_grid_that_the_rules_leave():
    batch = GameBatch("unscrabbled")
    batch.reset([5000])
    move = batch.legal_moves(0, 0).best_first(1).records
    player = batch.arrays.players[0, 0]
    (foreseen,) = boards_after(kernel_setup(batch), player["grid"], player["marks"], move["tiles"])["grid"]
    batch.step(0, 0, move, "record")
    known = foreseen != EMPTY
    assert (~known).sum() == move["length"][0] and (batch.arrays.players["grid"][0, 0] == foreseen)[known].all()


@pytest.mark.parametrize(
    ("tactic", "letter", "word"),
    [("drop S", "S", "OX"), ("drop ED", "S", "PLANET"), (tactics.RARE, "Z", "OX"), (tactics.RARE, "S", "PLANET")],
)
def test_a_tactic_gives_up_a_word_only_for_one_of_its_kind(tactic, letter, word):
    """OX holds the letter out of PLANET's reach."""
    view = {"grid": [*["J" * 8] * 4, *(f"JJJJJJ{tile}J" for tile in (letter, "O", "X")), "PLANETJJ"]}
    lexicon = Lexicon.from_words(["OX", "PLANET", "PLANETS", "PLANETZ"])
    assert policies.load(tactics.Digger(tactic), "unscrabbled", lexicon=lexicon).move(view).split()[0] == word


def test_an_unknown_study_is_refused():
    with pytest.raises(InputError, match="Did you mean 'lucky'"):
        evaluation.study("luky")
