"""Damaged moves, views, positions and options get an InputError, or a game that keeps every invariant of the soak.

For a longer run, set FUZZ_EXAMPLES.
"""

import re

import numpy as np
import pytest
from fuzzing import (
    as_saved,
    damaged_data,
    damaged_text,
    draw_position,
    families,
    fuzz,
    may_be_refused,
    odd_values,
    played,
)
from hypothesis import given
from hypothesis import strategies as st
from soaking import soak
from support import GAMES

from wordzoo.app.solve import _read_view
from wordzoo.envs import GameBatch, crossword

every_game = pytest.mark.parametrize("game", GAMES)


def play_on(batch):
    """Nothing may be refused from here on."""
    rng = np.random.default_rng(0)
    for mode in ("spell", "menu", "menu", "menu"):
        games, seats = batch.to_act()
        assert bool(len(games)) != (batch.terminated[0] or batch.truncated[0])
        assert batch.observe([0], [0], "text").observation[0]
        if len(games):
            observation, mask, _ = batch.observe(games[:1], seats[:1], mode)
            assert mask.any() and all(np.isfinite(rows).all() for rows in observation.values())
            assert not batch.step(games[:1], seats[:1], [rng.choice(np.flatnonzero(mask))], mode).any()


def taken_up(game, view):
    with may_be_refused():
        return GameBatch.from_view(game, view, lexicon="everyday")


@families
@fuzz
@given(data=st.data())
def test_notation(game, data):
    batch, seat = draw_position(data, game)
    legal = batch.legal_moves(0, seat)
    text, move = data.draw(damaged_text(legal.notation(data.draw(st.integers(0, len(legal) - 1)))))[:200], None
    with may_be_refused():
        move = batch.read_move(0, seat, text)
    if move is not None:
        written = batch.write_move(0, seat, move)
        # LUCKY lists one choice of cards for each word, and a move may name another.
        plain = (lambda text: re.sub("[()]", "", text).upper()) if "lucky" in game else str
        assert plain(written) in set(map(plain, legal))
        assert batch.read_move(0, seat, written)["score"] == move["score"]
        if game == "dream_original":
            assert crossword.score_move(batch.view(0, seat)["board"], text) == move["score"]


@every_game
@fuzz
@given(data=st.data())
def test_views(game, data):
    batch, seat = draw_position(data, game)
    view = data.draw(damaged_data(batch.view(0, seat)))
    if taken := taken_up(game, view):
        seat = int(view.get("seat", 0))
        again = taken.view(0, seat)
        for key in view.keys() & {"grid", "board", "rack", "hand", "pile"}:
            assert sorted(re.findall("[A-Z?.]", "".join(view[key]).upper())) == sorted("".join(again[key]).upper())
        assert GameBatch.from_view(game, again, lexicon="everyday").view(0, seat) == again
        play_on(taken)


def short_forms(view):
    if "grid" in view:
        return [separator.join(view["grid"]) for separator in " /\n"]
    if "hand" in view:
        words = ",".join(view["words"][view["seat"]])
        return [f"{view['hand']} pile={view['pile']}" + f" words={words}" * bool(words) + " drawn" * view["drawn"]]
    rows = [re.sub(r"\.+", lambda gap: str(len(gap[0])), row) for row in view["board"]]
    return ["\n".join([*view["board"], view["rack"]]), f"{'/'.join(rows)} {view['rack']}/ 0/0 0 lex NWL20;"]


@families
@fuzz
@given(data=st.data())
def test_short_positions_and_cgp(game, data, tmp_path_factory):
    batch, seat = draw_position(data, game)
    view, path = batch.view(0, seat), tmp_path_factory.getbasetemp() / "position.txt"
    text = data.draw(st.sampled_from(short_forms(view)))
    path.write_bytes(data.draw(as_saved(text)))
    read = GameBatch.from_view(game, _read_view(game, str(path), {}), lexicon="everyday").view(0, 0)
    assert all(read[key] == view[key] for key in read.keys() & {"grid", "board", "rack", "hand", "pile"})
    damaged = None
    with may_be_refused():
        damaged = batch.parts.text.read_position(data.draw(damaged_text(text)))
    if damaged is not None and (taken := taken_up(game, damaged)):
        play_on(taken)


@every_game
@fuzz
@given(data=st.data())
def test_options(game, data):
    defaults = played(game)[0][0].options.model_dump(mode="json")
    name = data.draw(st.sampled_from(sorted(defaults)))
    change, batch = data.draw(damaged_data({name: defaults[name]}) | odd_values.map(lambda odd: {name: odd})), None
    with may_be_refused():
        batch = GameBatch(game, **defaults | change)
    if batch and batch.players < 1000:
        batch.reset([0])
        for game_index, seat in zip(*(rows[:1].tolist() for rows in batch.to_act()), strict=True):
            soak.audit(batch, game_index, seat, np.random.default_rng(0))
        play_on(batch)
