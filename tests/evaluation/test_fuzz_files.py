"""Damaged files get an InputError or a right answer, and files as people save them read as clean ones do.

For a longer run, set FUZZ_EXAMPLES.
"""

import functools
import gzip
import json
import shutil

import pytest
from fuzzing import as_saved, damaged_data, damaged_text, fuzz, may_be_refused, utf8
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, Lexicon, unscrabbled
from wordzoo.envs.lexicon.reading import read_word_file
from wordzoo.envs.translation import play_move
from wordzoo.evaluation.playing.log import RunLog
from wordzoo.evaluation.records import read_records, record_of
from wordzoo.evaluation.replay import positions
from wordzoo.policies.card import read_card
from wordzoo.training.config import SHIPPED_CONFIGS, Config, load_config, shipped_configs

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WORDS = ["AA", "APPLE", "BE", "CAT", "DOGS", "E" * 32, "INF", "NAN", "NULL", "QI", "TRUE", "ZEBRA"]
GRID = ["CATSROEN"] * 8
CHECKPOINT = ROOT / "tests" / "recorded" / "checkpoint-format-1"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    shutil.copy(CHECKPOINT / "weights.safetensors", folder)

    def save(name, content):
        (folder / name).write_bytes(content)
        return folder / name

    return save


def damaged_json(data):
    return damaged_data(data).map(json.dumps) | damaged_text(json.dumps(data))


@st.composite
def word_lists(draw):
    """A list's text, and the count of each word if it has counts."""
    words = draw(st.lists(st.sampled_from(WORDS), min_size=2, unique=True))
    case, gap = draw(st.sampled_from([str.upper, str.lower, str.title])), draw(st.sampled_from([" ", "\t", ",", "; "]))
    form = draw(st.sampled_from(["{word}", '"{word}"', "{word}{gap}{count}", "{count}{gap}{word}", "{word} # {count}"]))
    counts = {word: draw(st.integers(2, 10**7)) for word in words}
    lines = [form.format(word=case(word), gap=gap, count=counts[word]) for word in words]
    return "\n".join(lines), counts if "{gap}" in form else dict.fromkeys(words)


@fuzz
@given(data=st.data())
def test_word_lists(saved, data):
    text, counts = data.draw(word_lists())
    pack = data.draw(st.sampled_from([bytes, gzip.compress]))
    assert read_word_file(saved("words", pack(data.draw(as_saved(text))))) == counts
    with may_be_refused():
        lexicon = Lexicon.load(saved("words", utf8(data.draw(damaged_text(text)))))
        assert all(word.isascii() and word.isalpha() and word.isupper() and len(word) > 1 for word in lexicon)
        assert 10 <= lexicon.tiers.min() <= lexicon.tiers.max() <= 80


@pytest.mark.parametrize("cell", ["", "NaN", "#N/A"])
def test_a_first_word_with_no_count_is_not_taken_for_a_title(saved, cell):
    text = f"Our list, 2024\nword,count\nyak,{cell}\ncat,40\ndog,30\nemu,20"
    assert read_word_file(saved("words", text.encode())) == {"YAK": 0, "CAT": 40, "DOG": 30, "EMU": 20}


@fuzz
@given(data=st.data())
def test_configs(saved, data):
    name = data.draw(st.sampled_from(shipped_configs()))
    text = (SHIPPED_CONFIGS / f"{name}.toml").read_text()
    assert load_config(saved("config.toml", data.draw(as_saved(text)))) == load_config(name)
    with may_be_refused():
        config = load_config(saved("config.toml", utf8(data.draw(damaged_text(text)))))
        GameBatch(config.game, **config.game_options())
        assert Config.model_validate(json.loads(config.model_dump_json())) == config  # as a run stores it


@fuzz
@given(data=st.data())
def test_checkpoint_cards(saved, data):
    text = (CHECKPOINT / "card.json").read_text()
    assert read_card(saved("card.json", data.draw(as_saved(text)))) == read_card(CHECKPOINT / "card.json")
    bot, card = None, json.loads(text) | {"options": {}, "config": {}, "results": {}}
    with may_be_refused():
        bot = policies.load(saved("card.json", utf8(data.draw(damaged_json(card)))), "unscrabbled")
    assert bot is None or bot.move({"grid": GRID}) in grid_moves()


@functools.cache
def grid_moves():
    return set(unscrabbled.legal_moves(GRID))


@fuzz
@given(name=st.sampled_from(["greedy@35", "level@strength=0.2@vocabulary=20", "random@ 50"]).flatmap(damaged_text))
def test_policy_names(name):
    bot = None
    with may_be_refused():
        bot = policies.load(name, "unscrabbled")
    assert bot is None or bot.move({"grid": GRID}) in grid_moves()


@functools.cache
def record(game):
    batch, moves = GameBatch(game, players=2, lexicon="everyday", max_cycles=2), []
    batch.reset([1])
    while len((rows := batch.to_act())[0]):
        seat = int(rows[1][0])
        moves.append((seat, batch.legal_moves(0, seat).best_first().notation(0)))
        play_move(batch, 0, *moves[-1])
    return record_of(batch, 0, ["first", "second"], moves)


@pytest.mark.parametrize("game", ["unscrabbled_duel", "one_percent", "lucky"])
@fuzz
@given(data=st.data())
def test_game_records(saved, game, data):
    line = record(game).line()
    assert list(read_records(saved("games.jsonl", data.draw(as_saved(line * 2))))) == [record(game)] * 2
    with may_be_refused():
        for read in read_records(saved("games.jsonl", utf8(data.draw(damaged_json(json.loads(line)))))):
            *_, last = positions(read)
            assert not len(last.to_act()[0]) and last.scores[0] == pytest.approx(read.scores, abs=0.01)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """A finished tournament's folder, and a way to run it again."""

    def run(out, **keywords):
        found = evaluation.tournament("unscrabbled_duel", ["random", "greedy"], 4, max_words=2, out=out, **keywords)
        return found["cross_table"], [row["mean"] for row in found["standings"]]

    folder = tmp_path_factory.mktemp("results") / "run"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(RunLog, "write", lambda *_: None)
        yield folder, run, run(folder)


@fuzz
@given(data=st.data())
def test_result_folders(results, data):
    folder, run, wanted = results
    copy = shutil.copytree(folder, folder.with_name("copy"), dirs_exist_ok=True)
    text = (folder / "progress.jsonl").read_text()
    plan, rest = text.split("\n", 1)
    cut = st.integers(0, len(text)).map(lambda end: text[:end])
    damaged = damaged_text(text) | cut | damaged_json(json.loads(plan)).map(lambda line: f"{line}\n{rest}")
    (copy / "progress.jsonl").write_bytes(utf8(data.draw(damaged)))
    with may_be_refused():
        assert run(copy, resume=True) == wanted
        assert list(read_records(copy / "games.jsonl")) == list(read_records(folder / "games.jsonl"))
        assert run(copy, resume=True) == wanted
