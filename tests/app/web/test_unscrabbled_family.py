"""What the server tells the page of Unscrabbled's words and of its bots' plans."""

import pytest

from wordzoo.app.web.catalogue import Catalogue
from wordzoo.app.web.family import MoveDraft
from wordzoo.app.web.history import History
from wordzoo.app.web.match import Match
from wordzoo.app.web.unscrabbled import UnscrabbledFamily
from wordzoo.envs import GameBatch, Lexicon
from wordzoo.envs.translation import play_move

FAMILY = UnscrabbledFamily()


def test_a_moves_turns_and_blasts_are_those_of_playing_it():
    chances = dict.fromkeys(["extra_turn", "blast"], 0.2)
    batch = GameBatch("unscrabbled", size=6, special_tiles=chances, turn_bonus="scaled", long_word=4)
    batch.reset([2])
    before = batch.view(0, 0)
    moves = [FAMILY.describe(batch, 0, move) for move in batch.legal_moves(0, 0)]
    for move in moves:
        play_move(trial := batch.clone(), 0, 0, move["move"])
        after = trial.view(0, 0)
        assert after["turns"][0] - before["turns"][0] == move["turns"]
        for column in range(6):
            kept = [row for row in range(6) if row * 6 + column not in move["path"] + move["blasted"]]
            fallen = [row[column] for row in after["grid"][6 - len(kept) :]]
            assert fallen == [before["grid"][row][column] for row in kept]
    assert {-1, 0, 1, 2} <= {move["turns"] for move in moves} and any(move["blasted"] for move in moves)


def test_a_typed_word_is_found_among_a_great_many_paths():
    words = Lexicon.from_words(["AAAA", "AAAB"])
    batch = GameBatch.from_view("unscrabbled", {"grid": [*["A" * 8] * 7, "AAAAAAAB"]}, lexicon=words)
    paths = FAMILY.preview(batch, 0, MoveDraft(letters="AAAB"))["paths"]
    assert paths and {path[-1] for path in paths} == {63}


def test_a_word_beyond_the_vocabulary_is_not_known():
    words = Lexicon.from_words(["CAT", "QAT"], tiers=[10, 70])
    batch = GameBatch.from_view("unscrabbled", {"grid": ["CATQ", *["XXXX"] * 3]}, lexicon=words, size=4, vocabulary=35)
    known = [FAMILY.preview(batch, 0, MoveDraft(move=word))["known"] for word in ("CAT", "QAT", "TAC", "1 ?")]
    assert known == [True, False, False, False]


@pytest.mark.parametrize("name", ["club", "expert", "search", "trained"])
def test_a_watched_bot_tells_its_plan_and_plays_as_ever(name):
    catalogue, batch = Catalogue(), GameBatch("unscrabbled")
    batch.reset([3])
    watched, alone = (catalogue.policy(name, "unscrabbled", {}, 1) for _ in range(2))
    match = Match(History(batch, [name]), {0: watched})
    for _ in range(3):
        match.advance()
    frames = match.state()["frames"]
    moves = [frame["moves"][0] for frame in frames[1:]]
    assert [move["move"] for move in moves] == [alone.move(frame["view"]) for frame in frames[:-1]]
    assert any("prospect" in move["why"] for move in moves)
