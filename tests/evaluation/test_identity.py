"""A run resumes only with the policies that it began with, however deep they are nested."""

import json
import shutil

import pytest
from support import ROOT

from wordzoo import evaluation, policies
from wordzoo.envs import InputError

DUEL = {"game": "unscrabbled_duel", "games": 2, "max_words": 1}


def top(observation, mask):
    return 0


def bottom(observation, mask):
    return mask.sum() - 1


class Follower(policies.Policy):
    actions = "record"
    guide = None

    def act(self, seats):
        return seats.moves_of(self.guide) if self.guide not in (None, self) else seats.best_moves()


def duel(name, **settings):
    return policies.load(name, "unscrabbled_duel", **settings)


def save_records(path, teacher):
    path.unlink(missing_ok=True)
    evaluation.evaluate("unscrabbled_duel", teacher, teacher, games=2, max_words=3, records=path)


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        ("search@effort=0.05@guide=./taught.jsonl", "guide"),
        ("tree@effort=0.05@guide=greedy@against=./taught.jsonl", "against"),
        ("tree@effort=0.05@guide=greedy@against=search@effort=0.05@guide=./taught.jsonl", "against's guide"),
    ],
)
def test_other_weights_under_the_same_name_are_refused(name, setting, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_records(tmp_path / "taught.jsonl", "greedy")
    rows = evaluation.evaluate(policy=name, out="run", **DUEL).rows
    assert evaluation.evaluate(policy=name, out="run", resume=True, **DUEL).rows == rows
    save_records(tmp_path / "taught.jsonl", bottom)
    with pytest.raises(InputError, match=f"had {setting}'s weights"):
        evaluation.evaluate(policy=name, out="run", resume=True, **DUEL)


@pytest.mark.parametrize(("first", "second"), [("greedy", "random"), (top, bottom)])
def test_guides_without_weights_are_told_apart(first, second, tmp_path):
    evaluation.evaluate(policy=duel("search", effort=0.05, guide=first), out=tmp_path, **DUEL)
    with pytest.raises(InputError, match="had guide's name"):
        evaluation.evaluate(policy=duel("search", effort=0.05, guide=second), out=tmp_path, resume=True, **DUEL)


def test_a_guide_may_be_none_or_a_default_of_the_class_or_the_policy_itself(tmp_path, monkeypatch):
    own_guide = Follower()
    own_guide.guide = own_guide
    rows = evaluation.evaluate(policy=Follower(), out=tmp_path, **DUEL).rows
    assert evaluation.evaluate(policy=own_guide, out=tmp_path, resume=True, **DUEL).rows == rows
    monkeypatch.setattr(Follower, "guide", duel("random"))
    with pytest.raises(InputError, match="had guide's name unset, not 'RandomPolicy'"):
        evaluation.evaluate(policy=Follower(), out=tmp_path, resume=True, **DUEL)


@pytest.mark.parametrize(("version", "folder"), [(1, "progress-format-1-nested"), (2, "progress-format-2")])
def test_a_stored_run_with_nested_policies_resumes(version, folder, tmp_path):
    shutil.copytree(ROOT / "tests" / "recorded" / folder, tmp_path / "kept")
    assert json.loads((tmp_path / "kept" / "progress.jsonl").read_text().splitlines()[0])["format"] == version
    policy = policies.load("search", "dream_original", effort=0.05, against=top)
    match = {"game": "dream_original", "policy": policy, "opponents": "search@effort=0.05@against=random"}
    match |= {"games": 2, "max_cycles": 1, "words_per_turn": 1}
    summary, _ = evaluation.evaluate(out=tmp_path / "kept", resume=True, **match)
    assert (summary["games"], summary["unplayed"]) == (2, 0)
    with pytest.raises(InputError, match="had seed 0, not 1"):
        evaluation.evaluate(out=tmp_path / "kept", resume=True, seed=1, **match)
