"""A real request that is damaged a little gets a legal move or a clear refusal. For a longer run, set FUZZ_EXAMPLES."""

import json

import pytest
from calling import usual
from fuzzing import damaged_data, damaged_text, draw_position, fuzz, odd_values, utf8
from hypothesis import given
from hypothesis import strategies as st
from support import GAMES

POLICIES = ["greedy", "random", "trained", "beginner", "search@effort=0.02", "tree@effort=0.01"]

pytestmark = pytest.mark.filterwarnings("ignore:The checkpoint")


def damaged_options(defaults):
    def damaged(name):
        return damaged_data({name: defaults[name]}) | odd_values.map(lambda odd: {name: odd})

    return st.sampled_from(sorted(defaults)).flatmap(damaged)


@pytest.mark.parametrize("game", GAMES)
@fuzz
@given(data=st.data())
def test_requests(game, data):
    batch, seat = draw_position(data, game)
    view, move = batch.view(0, seat), batch.legal_moves(0, seat).notation(0)
    request = {"game": game, "view": view, "options": {"lexicon": "everyday"}, "seed": 1}
    request["policy"] = data.draw(st.sampled_from(POLICIES))
    request |= data.draw(st.sampled_from([{"call": "explain"}, {"call": "move"}, {"call": "legal", "top": 5}]))
    part = data.draw(st.sampled_from(["view", "view", "view", "options", "options", "move", "whole"]))
    if part == "view":
        request["view"] = data.draw(damaged_data(view))
    elif part == "options":
        request["options"] |= data.draw(damaged_options(batch.options.model_dump(mode="json")))
    elif part == "move":
        request = {**request, "call": "check", "move": data.draw(damaged_text(move))}
        request.pop("top", None)
    else:
        request = data.draw(damaged_data(request))
    status, answer = usual().send(utf8(json.dumps(request, ensure_ascii=False)))
    assert status in (200, 400), answer
    if status == 400:
        assert 10 < len(answer["error"]) < 700
    elif request.get("call") == "move":
        assert usual().ask(request, call="check", move=answer["move"])["legal"]
