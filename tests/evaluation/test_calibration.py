import json
import shutil

import numpy as np
import pytest
from support import ROOT

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.seats import Seats
from wordzoo.evaluation.calibration import Trial, crossing

SHORT = {"size": 5, "max_words": 6}


def trials(*pairs):
    return [Trial(strength, 100, value, None) for strength, value in pairs]


def test_the_crossing_lies_between_the_trials_on_either_side():
    assert crossing(trials((0.5, 0.9), (0.25, 0.1), (0.375, 0.3)), 0.6) == 0.438


def test_trials_in_the_wrong_order_are_pooled():
    assert crossing(trials((0.2, 0.1), (0.3, 0.55), (0.4, 0.45), (0.5, 0.9)), 0.5) == 0.35


def test_a_target_beyond_the_trials_gives_the_end_of_the_scale():
    assert crossing(trials((0.5, 0.2), (0.9, 0.6), (1, 0.5)), 0.9) == 1
    assert crossing(trials((0.5, 0.9), (0.1, 0.3), (0, 0.4)), 0.1) == 0


def test_it_finds_again_the_strength_that_gave_a_score():
    score = evaluation.evaluate("unscrabbled", "level@strength=0.3", games=200, seed=9, **SHORT).summary["median"]
    found = evaluation.calibrate("unscrabbled", score=score, games=100, **SHORT)
    assert found["strength"] == pytest.approx(0.3, abs=0.06) and found["reached"]
    again = evaluation.evaluate("unscrabbled", found["policy"], games=100, **SHORT).summary
    assert again["median"] == found["check"]["median"] and again["options"] == found["check"]["options"]


def test_the_command_matches_an_opponent_under_the_users_rules(wordzoo):
    rules = ["--lexicon", "standard", "--set", "size=5", "--set", "turns=4", "--games", 60]
    code, out, _ = wordzoo(
        "calibrate", "unscrabbled_duel", "--wins", "50%", "--opponents", "beginner", *rules, "--json"
    )
    found = json.loads(out)
    assert code == 0 and found["target"] == 0.5 and found["strength"] == pytest.approx(0.1, abs=0.12)
    assert found["check"]["lexicon_digest"] == Lexicon.load("standard").digest


def test_a_target_out_of_reach_is_said_to_be(wordzoo):
    code, out, _ = wordzoo("calibrate", "unscrabbled", "--score", 1, "--games", 20, "--set", "max_words=3")
    assert code == 0 and "level@strength=0\n" in out and "out of reach" in out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("lucky", "Give one target"),
        ("lucky --wins 0.5 --score 9", "Give one target"),
        ("lucky --wins 30", "0.3 or 30%"),
        ("lucky --score nan", "score"),
        ("lucky --wins 0.5 --games 2", "games"),
        ("lucky --wins 0.5 --policy greedy", "no setting 'strength'"),
        ("lucky --wins 0.5 --policy level@strength=0.2", "leave it out"),
        ("unscrabbled --wins 0.5", "nobody to win against"),
    ],
)
def test_a_bad_order_is_refused(wordzoo, flags, message):
    code, _, errors = wordzoo("calibrate", *flags.split())
    assert code == 2 and message in errors


def test_an_opponent_that_fails_stops_it():
    def broken(observation, action_mask):
        raise KeyError("gone")

    with pytest.raises(InputError, match="broken failed: KeyError"), pytest.warns(UserWarning):
        evaluation.calibrate("lucky", wins=0.5, opponents=broken, games=20)


@pytest.mark.parametrize("policy", ["level", "trained"])
def test_the_scale_has_no_step_where_a_tier_of_words_comes_in(policy):
    rare = {}
    for strength in (0.1, 0.25, 0.4):
        bot = policies.load(policy, "unscrabbled", strength=strength)
        batch = GameBatch("unscrabbled", 120)
        batch.reset(range(120))
        moves = Seats(batch, *batch.to_act(), bot).moves_of(bot)
        rare[strength] = np.mean(batch.options.lexicon.min_vocabulary[moves["word"]] == 35)
    assert rare[0.1] == 0 and 0.25 < rare[0.25] / rare[0.4] < 0.75


def test_a_checkpoints_folder_takes_the_strength_in_its_name(wordzoo, tmp_path):
    shutil.copytree(ROOT / "checkpoints" / "lucky", tmp_path / "net@v2")
    named = evaluation.evaluate("lucky", "net@v2@strength=0.2", games=6).rows
    assert named == evaluation.evaluate("lucky", "trained@strength=0.2", games=6).rows
    assert named != evaluation.evaluate("lucky", "net@v2", games=6).rows


def test_a_text_agent_is_refused_before_any_call():
    with pytest.raises(InputError, match="does not call text agents"):
        evaluation.calibrate("lucky", wins=0.5, opponents=policies.TextAgent(lambda prompt: pytest.fail("asked")))
