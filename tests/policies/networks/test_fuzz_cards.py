"""A checkpoint with a damaged card is refused, or plays legal moves."""

import json

import pytest
from fuzzing import GRID, as_saved, damaged_json, fuzz, grid_moves, may_be_refused, utf8
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from wordzoo import policies
from wordzoo.policies.networks.card import read_card

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
CHECKPOINT = ROOT / "tests" / "recorded" / "checkpoint-format-1"


@fuzz
@given(data=st.data())
def test_checkpoint_cards(saved, data):
    text = (CHECKPOINT / "card.json").read_text()
    saved("weights.safetensors", (CHECKPOINT / "weights.safetensors").read_bytes())
    assert read_card(saved("card.json", data.draw(as_saved(text)))) == read_card(CHECKPOINT / "card.json")
    bot, card = None, json.loads(text) | {"options": {}, "config": {}, "results": {}}
    with may_be_refused():
        bot = policies.load(saved("card.json", utf8(data.draw(damaged_json(card)))), "unscrabbled")
    assert bot is None or bot.move({"grid": GRID}) in grid_moves()
