"""A word list past a limit is refused before it is parsed."""

import gzip
import itertools

import pytest

from wordzoo.envs import InputError, Lexicon
from wordzoo.envs.lexicon import lexicon, reading


def test_a_gzip_of_ten_gigabytes_is_not_unpacked(tmp_path):
    (tmp_path / "words.gz").write_bytes(gzip.compress(b"AA\n" * 2**20) * 3200)
    with pytest.raises(InputError, match="unpacks to more than the limit of 268,435,456 bytes"):
        Lexicon.load(tmp_path / "words.gz")


def test_too_many_lines_are_not_parsed(tmp_path, monkeypatch):
    (tmp_path / "words").write_bytes(b"\n" * 8_000_001)
    monkeypatch.delattr(reading, "read_table")
    with pytest.raises(InputError, match="8,000,000 lines"):
        Lexicon.load(tmp_path / "words")


def test_words_without_end(monkeypatch):
    monkeypatch.setattr(lexicon, "MOST_LINES", 1000)
    with pytest.raises(InputError, match="`words` is over the limit of 1,000"):
        Lexicon.from_words(itertools.repeat("AA"))


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_too_many_words_are_not_parsed_but_repeats_and_names_do_not_count(tmp_path, monkeypatch, case):
    monkeypatch.setattr(reading, "MOST_WORDS", 100)
    words = ["".join(word) for word in itertools.product("abcde", repeat=3)]
    (tmp_path / "words").write_text("\n".join([*words[:100] * 2, *map(str.title, words)]))
    with pytest.warns(UserWarning, match="125 capitalised names"):
        assert len(Lexicon.load(tmp_path / "words")) == 100
    (tmp_path / "words").write_text("\n".join(map(case, words)))
    monkeypatch.delattr(reading, "read_table")
    with pytest.raises(InputError, match="over the limit of 100 words"):
        reading.read_word_file(tmp_path / "words")
