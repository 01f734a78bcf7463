"""Strategies that damage good input a little, so that it gets past a parser's first line."""

import contextlib
import copy
import functools
import json
import os

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st

from wordzoo.envs import GameBatch, InputError, unscrabbled

fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "15")))

ODD_TEXT = [
    *" \t\n\r,;/.?()#=@\"'[]{}-0189AaQquUeEhHzZ\0\x1c\xa0\u2028ßıÉİK٣²\ud800",  # noqa: RUF001
    *["(QU)", "15", "99", "1e999", "nan", "true", "null", "pass", "forfeit", "9" * 5000],
]
ODD_NUMBERS = [-1, 0, 1, 2, 3, 7, 100, 127, 2**15, 2**31, 10**9, 2**63, 2**64, 10**400, 0.5, 1e-320, 1e15, 1e308]
_scalars = (
    st.sampled_from([*ODD_NUMBERS, float("nan"), float("inf"), None, True, False, ""])
    | st.integers(0, 12)
    | st.sampled_from(ODD_TEXT)
)
odd_values = _scalars | st.lists(_scalars, max_size=3) | st.dictionaries(st.sampled_from("Aeß?1"), _scalars, max_size=2)


@st.composite
def damaged_text(draw, text):
    """With up to three pieces replaced, dropped, put in or changed in case."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        stop = start + draw(st.sampled_from([0, 1, 1, 2, 6]))
        piece = text[start:stop]
        text = text[:start] + draw(st.sampled_from(["", piece.swapcase(), piece * 2]) | _pieces(text)) + text[stop:]
    return text


def _pieces(text):
    return st.sampled_from(ODD_TEXT) | st.sampled_from(sorted(set(text)) or [""])


@st.composite
def damaged_data(draw, data):
    """With one or two values, at any depth, dropped, damaged or replaced."""
    data = copy.deepcopy(data)
    for _ in range(draw(st.integers(1, 2))):
        holder, key = None, None
        inner = data
        while isinstance(inner, dict | list) and inner and (holder is None or draw(st.integers(0, 3))):
            holder, key = inner, draw(st.sampled_from(list(inner if isinstance(inner, dict) else range(len(inner)))))
            inner = holder[key]
        if holder is None:
            break
        way = draw(st.sampled_from(["drop", "replace", "nudge"]))
        if way == "drop":
            del holder[key]
        elif way == "nudge" and isinstance(inner, str):
            holder[key] = draw(damaged_text(inner))
        elif way == "nudge" and isinstance(inner, int | float):
            holder[key] = not inner if isinstance(inner, bool) else inner + draw(st.sampled_from([-1, 1]))
        else:
            holder[key] = copy.deepcopy(draw(odd_values))
    return data


@st.composite
def as_saved(draw, text):
    """The bytes of a text file, as one editor or another leaves them."""
    ending = draw(st.sampled_from(["", " ", "\t "])) + draw(st.sampled_from(["\n", "\r\n", "\r"]))
    lines = draw(st.sampled_from(["", " "])) + ending.join(text.splitlines()) + ending * draw(st.integers(0, 3))
    return lines.encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])))


def utf8(text):
    return text.encode(errors="surrogatepass")


@contextlib.contextmanager
def may_be_refused():
    """A refusal is an InputError that says something, in a line that fits a screen."""
    try:
        yield
    except InputError as error:
        assert 10 < len(str(error)) < 700 and "\n" not in str(error), error


families = pytest.mark.parametrize("game", ["unscrabbled_duel", "dream_original", "lucky_long", "classic"])


@functools.cache
def played(game):
    """Positions along one game, some in mid-spelling, each as a batch and the seat that is to act."""
    batch, rng, found = GameBatch(game, players=2, lexicon="everyday"), np.random.default_rng(0), []
    batch.reset([0])
    while len(found) < 30 and len((rows := batch.to_act())[0]):
        seat, mode = int(rows[1][0]), "spell" if len(found) % 5 == 4 else "menu"
        found.append((batch.clone(), seat))
        allowed = np.flatnonzero(batch.observe([0], [seat], mode).action_mask[0])
        batch.step([0], [seat], [allowed[0] if rng.random() < 0.7 else allowed[-1]], mode)
    return found


def draw_position(data, game):
    return played(game)[data.draw(st.integers(0, len(played(game)) - 1))]


GRID = ["CATSROEN"] * 8


def damaged_json(data):
    return damaged_data(data).map(json.dumps) | damaged_text(json.dumps(data))


@functools.cache
def grid_moves():
    return set(unscrabbled.legal_moves(GRID))
