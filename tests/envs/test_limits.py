"""Input past a limit is refused before the work or the memory is spent. docs/limits.md states the limits."""

import gzip
import io
import itertools
import json
import shutil

import pytest
from support import ROOT, aec, vector

from wordzoo import policies
from wordzoo.envs import GameBatch, InputError, Lexicon, limits
from wordzoo.envs.lexicon import lexicon, reading
from wordzoo.policies import checkpoint
from wordzoo.policies.network import NetworkSettings, inputs_of, least_weights, new_network
from wordzoo.training import load_config, train
from wordzoo.training.config import Config


@pytest.fixture
def small_machine(monkeypatch):
    monkeypatch.setattr(limits, "machine_memory", lambda: 10**8)


def test_a_gzip_of_ten_gigabytes_is_not_unpacked(tmp_path):
    (tmp_path / "words.gz").write_bytes(gzip.compress(b"AA\n" * 2**20) * 3200)
    with pytest.raises(InputError, match="unpacks to more than the limit of 268,435,456 bytes"):
        Lexicon.load(tmp_path / "words.gz")


def test_too_many_lines_are_not_parsed(tmp_path, monkeypatch):
    (tmp_path / "words").write_bytes(b"\n" * 8_000_001)
    monkeypatch.delattr(reading, "read_listing")
    with pytest.raises(InputError, match="8,000,000 lines"):
        Lexicon.load(tmp_path / "words")


def test_words_without_end(monkeypatch):
    monkeypatch.setattr(lexicon, "MOST_LINES", 1000)
    with pytest.raises(InputError, match="`words` is over the limit of 1,000"):
        Lexicon.from_words(itertools.repeat("AA"))


def test_an_env_that_meets_the_limit_of_paths_can_be_reset():
    env = aec("unscrabbled", lexicon=Lexicon.from_words("A" * length for length in range(2, 33)))
    with pytest.raises(InputError, match="limit of 4,194,304 paths"):
        env.reset(options={"view": {"grid": ["A" * 8] * 8}})
    env.reset(options={"view": {"grid": ["AABBBBBB"] + ["B" * 8] * 7}})
    assert env.legal_moves("player_0") in (["AA a1 b1"], ["AA b1 a1"])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: vector("lucky", 10**6), "1,000,000 games of 2 players would take at least 1.0 GB"),
        (lambda: GameBatch("unscrabbled", 10**400), "would take at least"),
        (lambda: aec("one_percent", players=10**8), "1 game of 100,000,000 players would take"),
        (lambda: aec("one_percent", players=10**8 + 1), "players cannot be 100000001"),
        (lambda: aec("lucky", players=10**5000), "players cannot be a huge number"),
        (lambda: aec("lucky", freeze=10**5000), "freeze cannot be a huge number"),
        (lambda: aec("one_percent", players=500_000), "500,000 agents would take"),
        (lambda: vector("lucky", 100, menu_size=65_536), "65,536 actions for each of 200 seats would take"),
        (lambda: vector("one_percent", 5000, actions="spell"), "505 actions for each of 20,000 seats would take"),
        (lambda: train(Config(game="lucky", ppo={"rollout_steps": 65_536}), "unused"), "A rollout of 8,388,608 steps"),
        (lambda: policies.load("search" + "@against=search" * 2000, "dream_original"), "over the limit of 100"),
        (lambda: aec("lucky", menu_size=65_537), "menu_size cannot be 65537"),
        (lambda: aec("unscrabbled", letter_weights=[1e-320] * 26, vowel_share=0.5), "give no weight"),
        (lambda: Lexicon.load("everyday").spellable(["A"] * 10_000), "A mask of 10,000 hands by 64,969 words"),
    ],
)
def test_too_large_a_request(small_machine, make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_a_card_that_claims_a_huge_network_builds_none(tmp_path, monkeypatch):
    folder = shutil.copytree(ROOT / "tests" / "recorded" / "checkpoint-format-1", tmp_path / "copy")
    card = json.loads((folder / "card.json").read_text())
    card["inputs"] |= {f"extra{number}": ["a"] * 3000 for number in range(60)}
    (folder / "card.json").write_text(json.dumps(card | {"network": {"width": 2048, "layers": 8}}))
    monkeypatch.delattr(checkpoint, "new_network")
    with pytest.raises(InputError, match="not those of the network"):
        policies.load(folder, "unscrabbled")


@pytest.mark.parametrize("mode", ["menu", "spell"])
@pytest.mark.parametrize("game", ["unscrabbled", "one_percent", "lucky"])
def test_no_real_network_is_below_its_least_size(game, mode):
    for settings in (NetworkSettings(width=400), NetworkSettings(width=200, layers=3)):
        inputs = inputs_of(GameBatch(game), mode, settings)
        weights = sum(values.numel() for values in new_network(inputs, settings).parameters())
        assert least_weights(inputs, settings) <= weights


def test_too_long_a_position_on_the_standard_input(wordzoo, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"CATS\n" * 4 + b" " * 2**20 + b"CATS")))
    assert "over the limit of 1,048,576 bytes" in wordzoo("solve", "unscrabbled", "-")[2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * 2**20 + "\n", "over the limit of 1,048,576 bytes"),
        ("steps = " + "9" * 5000, "not valid TOML"),
        ("game = " + "[" * 5000, "not valid TOML"),
        ("format = 2\nnew_key = 1", "format 2, which needs a newer WordZoo"),
    ],
    ids=["bytes", "digits", "depth", "format"],
)
def test_a_config_past_a_limit(tmp_path, text, message):
    (tmp_path / "config.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_config(tmp_path / "config.toml")


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_too_many_words_are_not_parsed_but_repeats_and_names_do_not_count(tmp_path, monkeypatch, case):
    monkeypatch.setattr(reading, "MOST_WORDS", 100)
    words = ["".join(word) for word in itertools.product("abcde", repeat=3)]
    (tmp_path / "words").write_text("\n".join([*words[:100] * 2, *map(str.title, words)]))
    with pytest.warns(UserWarning, match="125 capitalised names"):
        assert len(reading.read_word_file(tmp_path / "words")) == 100
    (tmp_path / "words").write_text("\n".join(map(case, words)))
    monkeypatch.delattr(reading, "read_listing")
    with pytest.raises(InputError, match="over the limit of 100 words"):
        reading.read_word_file(tmp_path / "words")
