"""Bytes become the same text, whichever way an editor saved them."""

import io

import pytest

from wordzoo.envs import InputError
from wordzoo.envs.files import decode, text_lines

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
TEXTS = [
    "ÉTÉ\nÉLÈVE\n",
    "cœur\nnaïve\n",
    "# José\u2019s board\n" + ".,.,.,.,.,.,.,A,.,.,.,.,.,.,.\n" * 15,
    "# coding: cp1252\nname = 'crêpe'\n",
]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_text_is_decoded(text, encoding, ending):
    for padded in (text, text + "\n"):  # only an even number of bytes can pass for UTF-16
        assert decode(padded.replace("\n", ending).encode(encoding), "It").text == padded


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("shift", range(4))
def test_lines_are_decoded_wherever_the_sample_ends(encoding, shift):
    text = " " * shift + '{"name": "Zoë Œuf née Été"}\n' * 300
    assert "".join(text_lines(io.BytesIO(text.encode(encoding)), "It", 100)) == text


def test_a_late_byte_in_another_encoding_is_warned_of():
    with pytest.warns(UserWarning, match="not utf_8 text"):
        list(text_lines(io.BytesIO(b"plain\n" * 1000 + "Zoë\n".encode("cp1252")), "It", 100))


@pytest.mark.parametrize("content", [b"\x01\x02\x03", "cat\ndog\n".encode("utf-16")[:-1], b"cat\x81\n"])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(InputError, match="binary file"):
        decode(content, "It")
