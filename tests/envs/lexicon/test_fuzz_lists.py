"""A damaged word list is refused or read rightly, however it was saved."""

import gzip

import pytest
from fuzzing import as_saved, damaged_text, fuzz, may_be_refused, utf8
from hypothesis import given
from hypothesis import strategies as st

from wordzoo.envs import Lexicon
from wordzoo.envs.lexicon.alphabet import ENGLISH
from wordzoo.envs.lexicon.reading import read_word_file

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WORDS = ["AA", "APPLE", "BE", "CAT", "DOGS", "E" * 32, "INF", "NAN", "NULL", "QI", "TRUE", "ZEBRA"]


def counts_in(path, columns=None):
    """The count of each word, or None if the file's tiers are not from counts."""
    listed = read_word_file(path, columns=columns)
    counts = listed.commonness if "count" in listed.columns else [None] * len(listed.spellings)
    return dict(zip(map(ENGLISH.read_spelling, listed.spellings), counts, strict=True))


@st.composite
def word_lists(draw):
    """A list's text, and the count of each word if it has counts."""
    words = draw(st.lists(st.sampled_from(WORDS), min_size=2, unique=True))
    case, gap = draw(st.sampled_from([str.upper, str.lower, str.title])), draw(st.sampled_from([" ", "\t", ",", "; "]))
    form = draw(st.sampled_from(["{word}", '"{word}"', "{word}{gap}{count}", "{count}{gap}{word}", "{word} # {count}"]))
    numbers = [draw(st.integers(2, 10**7)) for _ in words]
    counts = dict(zip(words, sorted(numbers, reverse=True) if draw(st.booleans()) else numbers, strict=True))
    lines = [form.format(word=case(word), gap=gap, count=counts[word]) for word in words]
    return "\n".join(lines), counts if "{gap}" in form and len(set(counts.values())) > 1 else dict.fromkeys(words)


@fuzz
@given(data=st.data())
def test_word_lists(saved, data):
    text, counts = data.draw(word_lists())
    pack = data.draw(st.sampled_from([bytes, gzip.compress]))
    path = saved("words", pack(data.draw(as_saved(text))))
    assert counts_in(path).keys() == counts.keys()
    if None not in counts.values():
        # Numbers that are drawn at random may behave as lengths or ranks do, unless they are large and fall.
        numbers = list(counts.values())
        falling = numbers == sorted(numbers, reverse=True) and min(numbers) > 80
        assert counts_in(path, None if falling else "count,word" if text[0].isdigit() else "word,count") == counts
    else:
        assert counts_in(path) == counts
    with may_be_refused():
        lexicon = Lexicon.load(saved("words", utf8(data.draw(damaged_text(text)))))
        assert all(word.isascii() and word.isalpha() and word.isupper() and len(word) > 1 for word in lexicon)
        assert 10 <= lexicon.tiers.min() <= lexicon.tiers.max() <= 80


@pytest.mark.parametrize("cell", ["", "NaN", "#N/A"])
def test_a_first_word_with_no_count_is_not_taken_for_a_title(saved, cell):
    text = f"Our list, 2024\nword,count\nyak,{cell}\ncat,40\ndog,30\nemu,20"
    assert counts_in(saved("words", text.encode())) == {"YAK": 0, "CAT": 40, "DOG": 30, "EMU": 20}
