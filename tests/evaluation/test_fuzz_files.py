"""Damaged files get an InputError or a right answer, and files as people save them read as clean ones do.

For a longer run, set FUZZ_EXAMPLES.
"""

import functools
import json
import shutil

import pytest
from fuzzing import as_saved, damaged_json, damaged_text, fuzz, may_be_refused, utf8
from hypothesis import given
from hypothesis import strategies as st

from wordzoo import evaluation
from wordzoo.envs import GameBatch
from wordzoo.envs.recorded.records import read_records, record_of
from wordzoo.envs.recorded.replay import positions
from wordzoo.envs.translation import play_move
from wordzoo.evaluation.playing.log import RunLog

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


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
