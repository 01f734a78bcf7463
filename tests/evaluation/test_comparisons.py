import json

import pytest

from wordzoo import evaluation


def second_best(observation, mask):
    """It differs from greedy only in its last word."""
    return int(observation["status"][1] < 0.15 and mask[1])


def test_the_difference_is_paired_by_deal():
    def best(observation, mask):
        return 0

    results = evaluation.compare("unscrabbled", best, second_best, games=40, max_words=10)
    first, second = (
        evaluation.evaluate("unscrabbled", each, games=40, max_words=10).summary for each in (best, second_best)
    )
    assert results["summaries"]["best"]["mean"] == first["mean"]
    assert results["difference"]["mean"] == pytest.approx(first["mean"] - second["mean"])
    # The two evaluations' own intervals overlap, and yet the difference is certain.
    assert first["intervals"]["mean"][0] < second["intervals"]["mean"][1]
    assert 0 < results["intervals"]["mean"][0] < results["difference"]["mean"] < results["intervals"]["mean"][1]


@pytest.mark.filterwarnings("ignore:.* left a game unplayed")
def test_only_the_games_that_both_finished_count():
    def fails_on_some(observation, mask):
        assert not observation["grid"][0, 0, 4]
        return 0

    results = evaluation.compare("unscrabbled", fails_on_some, "greedy", games=30, max_words=1, retries=0)
    assert 0 < results["games"] == 30 - results["summaries"]["fails_on_some"]["unplayed"] < 30
    assert results["intervals"]["mean"] == [0, 0]


def test_the_command(wordzoo):
    code, out, _ = wordzoo("compare", "lucky", "random", "patient", "--games", 40, "--out", "both")
    assert code == 0 and "random minus patient, paired over 40 games" in out and out.split()[-1] == "patient"
    again = json.loads(
        wordzoo("compare", "lucky", "random", "patient", "--games", 40, "--out", "both", "--resume", "--json")[1]
    )
    assert again["difference"]["win_rate"] < 0 and list(again["summaries"]) == ["random", "patient"]
    assert "too close to tell" in wordzoo("compare", "lucky", "greedy", "greedy", "--games", 4)[1]
