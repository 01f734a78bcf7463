import re

import numba
import numpy as np
import pytest

from wordzoo.envs import Lexicon
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.compiled.pipeline import Pipeline
from wordzoo.envs.crossword.board.records import MOVE, NO_TILE, SQUARES, TILE_WIDTH
from wordzoo.envs.crossword.board.words import word_of
from wordzoo.envs.lexicon.graph import NO_WORD


@pytest.mark.parametrize("boundscheck", [False, True])
def test_an_empty_square_is_not_compiled_into_a_tile(boundscheck):
    lexicon, move = Lexicon.from_words(["BBBBB", "BEFOG", "BEGOT"]), np.zeros(1, MOVE)
    move["tiles"] = sum((ord(letter) - 65) << TILE_WIDTH * place for place, letter in enumerate("BEFOG"))
    move["word"], move["length"], move["count"] = NO_WORD, 5, 5
    compiled = numba.njit(boundscheck=boundscheck, pipeline_class=Pipeline)(word_of.py_func)
    assert list(lexicon)[compiled(lexicon.graph, np.full(SQUARES, NO_TILE, np.int8), move[0])] == "BEFOG"

    (code,) = compiled.inspect_llvm().values()
    undefined_if_negative = set(re.findall(r"(%\S+) = zext nneg i8 ", code))
    assert not undefined_if_negative & set(re.findall(r"= trunc i64 (%\S+) to i8", code))


@pytest.mark.filterwarnings("error")
def test_a_helper_serves_a_record_and_a_longer_one_without_a_warning():
    @helper
    def score_of(player):
        return player.score

    @numba.njit(pipeline_class=Pipeline)
    def first_score(players):
        return score_of(players[0])

    short, long = np.ones(1, [("score", float)]), np.full(1, 2, [("score", float), ("listed", int)])
    assert (first_score(short), first_score(long)) == (1, 2)
