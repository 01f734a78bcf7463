import csv
import json

import pytest

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, InputError
from wordzoo.evaluation.benchmarking.secret import Secret
from wordzoo.evaluation.benchmarking.suite import load_suite

QUICK = {"game": "lucky", "suite": 2, "quick": True}
SEED = "0123456789abcdef" * 2
WORD = 2**64


def records(folder):
    return list(evaluation.read_records(folder / "games.jsonl"))


def other_hands(seeds):
    """Return the second seat's hand in these deals, by the first seat's. The second may never get a turn."""
    batch = GameBatch("lucky", len(seeds))
    batch.reset(seeds)
    return {batch.view(game, 0)["hand"]: batch.view(game, 1)["hand"] for game in range(len(seeds))}


class LooksUp(policies.Policy):
    """Finds its hand among the suite's public deals, and names the other one."""

    actions = "record"

    def __init__(self):
        first = load_suite(2).seed
        self.table, self.named = other_hands(list(range(first, first + 1000))), {}

    def act(self, seats):
        for row in range(len(seats)):
            own = seats.view(row)["hand"]
            self.named[own] = self.table.get(own)
        return seats.best_moves()


@pytest.mark.parametrize(("secret", "right"), [(False, 30), (True, 0)])
def test_a_policy_can_look_up_only_the_public_deals(secret, right, tmp_path):
    policy = LooksUp()
    evaluation.benchmark(policy, secret=secret, records=tmp_path / "games.jsonl", **QUICK)
    truth = other_hands([record.seed for record in records(tmp_path)])
    assert len(truth) == 30 and sum(policy.named[own] == other for own, other in truth.items()) == right


def unscramble(bits):
    for shift, multiplier in ((31, 0x94D049BB133111EB), (27, 0xBF58476D1CE4E5B9), (30, 1)):
        bits = (bits ^ bits >> shift ^ bits >> 2 * shift) * pow(multiplier, -1, WORD) % WORD
    return bits


def unmix(outputs, counter):
    """Return every seed of 63 bits that the envs' `mix` takes to one of the outputs."""
    step = 0x9E3779B97F4A7C15
    streams = ((unscramble(2 * output + lost) - counter * step) % WORD for output in outputs for lost in (0, 1))
    return {seed for stream in streams if (seed := (unscramble(stream) - step) % WORD) < WORD // 2}


class WorksBackwards(policies.Policy):
    """Undoes the hashes that lead from a game's seed to the seed of a resampled world, at a seat's first decision."""

    actions = "record"

    def __init__(self):
        self.found = set()

    def act(self, seats):
        for world, seat in zip(seats.worlds().seeds.tolist(), seats.numbers.tolist(), strict=True):
            seeds = {world, world ^ 1 << 62}
            for counter in (0, -1, 0, seat, self.seed, -2):
                seeds = unmix(seeds, counter)
            self.found |= seeds
        return seats.best_moves()


@pytest.mark.parametrize("time_limit", [None, 60])
@pytest.mark.parametrize(("secret", "found"), [(False, 30), (True, 0)])
def test_a_policys_random_draws_do_not_give_a_secret_deal_away(secret, found, time_limit, tmp_path):
    policy = WorksBackwards()
    evaluation.benchmark(policy, secret=secret, time_limit=time_limit, records=tmp_path / "games.jsonl", **QUICK)
    assert policy.found and len(policy.found & {record.seed for record in records(tmp_path)}) == found


def test_a_recorded_seed_always_gives_the_same_deals(tmp_path):
    evaluation.benchmark("random", secret_seed=SEED.upper(), records=tmp_path / "games.jsonl", **QUICK)
    seeds = [record.seed for record in records(tmp_path)]
    assert seeds[:3] == [5465867921408368982] * 2 + [5986411885107182767]
    assert Secret(SEED, "repeated").derive("draws", 1, 0) == 8319929971754440424


def test_each_run_draws_its_own_seed():
    first, second = (evaluation.benchmark("greedy", secret=True, **QUICK) for _ in range(2))
    assert first["secret_seed"] != second["secret_seed"] and int(first["secret_seed"], 16) > WORD
    assert first["results"][0]["mean"] != second["results"][0]["mean"]


def test_a_stopped_run_keeps_its_seed_and_the_recorded_seed_repeats_it(wordzoo, tmp_path):
    def stop(done, _):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        evaluation.benchmark("random", secret=True, out="first", progress=stop, **QUICK)
    assert 0 < len(records(tmp_path / "first")) < 60
    command = "benchmark", "--policy", "random", "--game", "lucky", "--suite", 2, "--quick", "--out"
    code, _, error = wordzoo(*command, "first", "--resume")
    assert code == 2 and "had deals 'secret'" in error
    code, out, _ = wordzoo(*command, "first", "--resume", "--secret")
    seed = json.loads((tmp_path / "first" / "results.json").read_text())["secret_seed"]
    assert code == 0 and f"--secret-seed {seed}" in out

    code, out, _ = wordzoo(*command, "again", "--secret-seed", seed, "--workers", 2, "--json")
    assert code == 0 and json.loads(out)["deals"] == "repeated"
    assert records(tmp_path / "again") == records(tmp_path / "first")
    assert len(list(evaluation.load_trajectories(tmp_path / "again" / "games.jsonl"))) >= 60
    code, _, error = wordzoo(*command, "again", "--resume", "--secret")
    assert code == 2 and "had deals 'repeated'" in error


def test_a_run_on_public_deals_does_not_resume_as_secret(tmp_path):
    def stop(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        evaluation.benchmark("random", out=tmp_path, progress=stop, **QUICK)
    with pytest.raises(InputError, match="has no secret seed"):
        evaluation.benchmark("random", out=tmp_path, resume=True, secret=True, **QUICK)


def test_a_report_says_which_deals_each_row_played_and_pairs_only_the_same(tmp_path):
    both = {"one": "greedy", "two": "greedy"}
    results = evaluation.benchmark(both, "one_percent", suite=2, secret=True, out=tmp_path)
    assert [(gap["next"], gap["verdict"]) for gap in results["gaps"][:2]] == [
        ("two", "same results"),
        ("greedy", "other deals"),
    ]
    for name in ("index.html", "leaderboard.md"):
        text = (tmp_path / name).read_text(encoding="utf-8")
        assert results["secret_seed"] in text and "public deals" in text and "on the same deals" not in text
    with (tmp_path / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        deals = {(row["shipped"], row["deals"]) for row in csv.DictReader(file)}
    assert deals == {("False", "secret"), ("True", "public")}
