"""A word list is read by its structure, and what cannot be told is refused or warned of."""

import itertools
import json
import pickle
import random

import numpy as np
import pytest

from wordzoo.envs import InputError, Lexicon
from wordzoo.envs.lexicon.reading import read_word_file
from wordzoo.envs.lexicon.tiers import tiers_from_counts

pytestmark = pytest.mark.filterwarnings("error")

STANDARD = Lexicon.load("standard")
_CHANCE = random.Random(5)
BY_USE = [
    STANDARD[word_id].lower()
    for tier in (10, 20, 35, 50, 70)
    for word_id in _CHANCE.sample(np.flatnonzero(STANDARD.tiers == tier).tolist(), 12)
]
ALPHABETICAL, SHUFFLED = sorted(BY_USE), _CHANCE.sample(BY_USE, len(BY_USE))
FACTS = {
    word: {"w": word, "rank": rank, "count": 900_000 // rank**2, "length": len(word), "tier": STANDARD.tier(word)}
    for rank, word in enumerate(BY_USE, 1)
}
RANKED = tiers_from_counts(np.array([-FACTS[word]["rank"] for word in ALPHABETICAL]), STANDARD.tiers).tolist()
UNRANKED = [STANDARD.tier(word) for word in ALPHABETICAL]
ORDERS = pytest.mark.parametrize(
    "order", [ALPHABETICAL, BY_USE, BY_USE[::-1], SHUFFLED], ids=["abc", "use", "back", "any"]
)


@pytest.fixture
def load(tmp_path):
    def load(content, **keywords):
        (tmp_path / "words").write_bytes(content.encode() if isinstance(content, str) else content)
        return Lexicon.load(tmp_path / "words", **keywords)

    return load


def table(top, line, order):
    return "\n".join([top, *(line.format(line=number, **FACTS[word]) for number, word in enumerate(order, 1))])


def tiers(lexicon):
    assert [word.lower() for word in lexicon] == ALPHABETICAL
    return lexicon.tiers.tolist()


@ORDERS
@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("Rank;Word;Count", "{rank};{w};{count}"),
        ("term\tletter count\tFREQcount", "{w}\t{length}\t{count}"),
        ("word,freq_rank", "{w},{rank}"),
        (",word,FrequencyRank", "{line},{w},{rank}"),
        ("meaning,word,count", '"a thing, or\nthe #1 thing",{w},"{count:,}"'),
        ("Counts of my words\nYear,2024\nword,rank", "{w},{rank}"),
        ("sep=;\nWord;Count;;", "{w};{count},5;;"),
        ("Words, by rank", "{w},{count}"),
        ("Word frequency list", "{w} {rank}"),
        ("word,frequency (no. of hits)", "{w},{count}"),
        ("Wort;Anzahl", "{w};{count}"),
        ("", "{rank}) {w}"),
        ("", "{line}\t{w}\t{length}\t{count}"),
        ("", "noun|{w}|{count}"),
        ("", "{w},{count:,}"),
        ("", "{w} some kind of thing\t{count}"),
        ("", "{w}\t-{rank}.25"),
    ],
)
def test_counts_and_ranks_give_the_tiers(load, top, line, order):
    assert tiers(load(table(top, line, order))) == RANKED


@ORDERS
@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("index,word", "{line},{w}"),
        ("word,year", "{w},{count}"),
        ("word;word length", "{w};{length}"),
        ("", "{w} {length}"),
        ("", "{w}\t1"),
        ("Ranked words", "{w}"),
        ("", '{w}\t"an open quote'),
    ],
)
def test_other_numbers_decide_nothing(load, top, line, order):
    assert tiers(load(table(top, line, order))) == UNRANKED


@pytest.mark.parametrize("order", [ALPHABETICAL, sorted(ALPHABETICAL, key=len)])
@pytest.mark.parametrize(
    "labels", [range(1, 61), range(500, 560), [*map("".join, itertools.product("1234", repeat=3))]]
)
def test_line_numbers_and_dice_on_an_alphabetical_list_decide_nothing(load, labels, order):
    assert tiers(load("\n".join(f"{label} {word}" for label, word in zip(labels, order, strict=False)))) == UNRANKED


@pytest.mark.parametrize(("lowest", "reason"), [(1, "say nothing"), (1900, "look like years")])
def test_numbers_that_do_not_behave_are_ignored_aloud_unless_named(load, lowest, reason):
    numbers = random.Random(0).sample(range(lowest, lowest + 60), 60)
    text = "\n".join(f"{word},{number}" for word, number in zip(ALPHABETICAL, numbers, strict=True))
    with pytest.warns(UserWarning, match=f"{reason}.*columns='word,rank'"):
        assert tiers(load(text)) == UNRANKED
    assert tiers(load(text, columns="word,count")) == tiers_from_counts(np.array(numbers), STANDARD.tiers).tolist()


@pytest.mark.parametrize("top", ["", "word tier"])
def test_tiers_are_kept_as_they_are(load, top):
    lexicon = load(table(top, "{w} {tier}", ALPHABETICAL) + "\nzzzq 20")
    assert lexicon.tiers.tolist() == [*UNRANKED, 20]


def test_a_word_with_no_rank_is_the_rarest_and_a_spoilt_number_is_named(load):
    with pytest.warns(UserWarning, match="1 are not numbers, such as '#REF!'"):
        lexicon = load("word,rank\nthe,\nyak,1\nand,#REF!\nemu,2")
    assert lexicon.tier("yak") < lexicon.tier("emu") < lexicon.tier("the") == lexicon.tier("and")
    with pytest.warns(UserWarning, match="such as 'about 7'"):
        assert "YAK" in load("yak\tabout 7\nthe\t900\ncat\t50\nemu\t3")


def test_what_a_spreadsheet_adds_is_not_read_as_words(load):
    lexicon = load("word,count\ncat,40\nTRUE,30\nword,count\nemu,5\nyak,2\nTotal,77")
    assert list(lexicon) == ["CAT", "EMU", "TRUE", "YAK"]
    assert "TOTAL" in load("word,count\ncat,40\nemu,30\ntotal,5")


def test_entries_that_are_also_names_of_columns_stay_words(load):
    assert list(load("word\tmeaning\nterm\ta name\ncount\tto number\ncat\ta pet")) == ["CAT", "COUNT", "TERM"]
    assert list(load("word 900\ncount 50\nrank 7")) == ["COUNT", "RANK", "WORD"]


def test_runs_of_tabs_that_line_up_the_counts(load):
    lines = [word + "\t" * (1 + (len(word) < 8)) + str(FACTS[word]["count"]) for word in ALPHABETICAL]
    assert tiers(load("\n".join(lines))) == RANKED


@pytest.mark.parametrize("mark", [" ", "\t", ", ", ";"])
@pytest.mark.parametrize("width", [2, 6])
def test_several_words_on_a_line(load, mark, width):
    def across(words):
        return "\n".join(mark.join(words[start : start + width]) for start in range(0, len(words), width))

    down = "\n".join(mark.join(ALPHABETICAL[row :: 60 // width]) for row in range(60 // width))
    assert tiers(load(across(ALPHABETICAL))) == tiers(load(down)) == tiers(load(mark.join(SHUFFLED))) == UNRANKED
    with pytest.raises(InputError, match="several words on a line"):
        load(across(SHUFFLED + [word.lower() for word in list(STANDARD)[::2000]]))
    assert tiers(load(across(SHUFFLED), columns="words")) == UNRANKED


def test_phrases_among_single_words_are_warned_of(load):
    text = "cat\ndog\nemu\nhong kong\nyak"
    with pytest.warns(UserWarning, match="'hong kong'.*columns='word'"):
        load(text)
    with pytest.warns(UserWarning, match="Left out 1 entries .*1 with a space"):
        assert list(load(text, columns="word")) == ["CAT", "DOG", "EMU", "YAK"]


@pytest.mark.parametrize(
    ("text", "doubt"),
    [("yak\ncat 40\ndog 30\nemu 2", "'yak' was taken for a title"), ("word\nthe\nof\nand\nto\nin", "header")],
)
def test_a_doubtful_first_line_is_warned_of(load, text, doubt):
    with pytest.warns(UserWarning, match=doubt):
        load(text)


COUNTS = {word: FACTS[word]["count"] for word in SHUFFLED}


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    ("data", "wanted"),
    [
        (SHUFFLED, UNRANKED),
        ({"title": "Mine", "version": 2, "list": SHUFFLED}, UNRANKED),
        ({"tags": ["big"], "words": COUNTS}, RANKED),
        ({word: count / 1000 for word, count in COUNTS.items()}, RANKED),
        (dict.fromkeys(SHUFFLED, 1), UNRANKED),
        (dict.fromkeys(SHUFFLED, "a definition"), UNRANKED),
        (list(COUNTS.items()), RANKED),
        ([{"id": place, "rank": FACTS[word]["rank"], "word": word} for place, word in enumerate(SHUFFLED)], RANKED),
        ({word: {"length": len(word), "count": count} for word, count in COUNTS.items()}, RANKED),
        ({"word": dict(enumerate(COUNTS)), "count": dict(enumerate(COUNTS.values()))}, RANKED),
        ({letter: list(words) for letter, words in itertools.groupby(ALPHABETICAL, lambda word: word[0])}, UNRANKED),
    ],
)
def test_json(load, data, wanted, indent):
    assert tiers(load("# mine\n" + json.dumps(data, indent=indent))) == wanted


def test_json_lines_and_the_choice_of_a_key(load):
    assert tiers(load("\n".join(json.dumps({"word": word, "n": count}) for word, count in COUNTS.items()))) == RANKED
    text = json.dumps({"answers": ["cat"], "guesses": ["dog", "emu"]})
    with pytest.raises(InputError, match=r"several lists.*`key`"):
        load(text)
    assert list(load(text, key="guesses")) == ["DOG", "EMU"]


PROSE = """It was late in the day when we came to the town,
and the shops had all shut for the night. We had
no bread and no bed, so we sat by the well.
A man came by with a dog and a lamp in his hand,
and he asked us what we had come there to do.
We told him the whole of it, from start to end,
and he took us home and gave us some soup.
That was the last kind word that we heard.
"""


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("404: Not Found", "failed download"),
        ("Too Many Requests\n", "failed download"),
        ('{"error": {"code": 403, "text": "no"}}', "failed download"),
        ("\n<!DOCTYPE html>\n<html>\n<body>\nsign in\n</body>", "web page"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 5\n", "Git LFS"),
        ("{\\rtf1\\ansi\ncat\\\ndog}", "rich text"),
        (b"PK\x03\x04\x14\0", "workbook"),
        ('[\n"cat",\n"dog",\n"em', "not JSON"),
        ('{"name": "mine", "version": "1.0.0"}', "no list of words"),
        (PROSE, "prose"),
        ("word,count\n", "no usable word"),
        ("word,count,word,count\ncat,5,dog,4", "several columns of words"),
        ("word,tier\ncat,1\nemu,3", "tier 1.*columns='word,rank'"),
    ],
)
def test_what_is_no_word_list_is_refused(load, content, cause):
    with pytest.raises(InputError, match=cause):
        load(content)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"columns": "word,cuont"}, "Did you mean 'count'"),
        ({"columns": ["count", "rank"]}, "needs one word"),
        ({"columns": 3}, "must name each column"),
        ({"encoding": "klingon"}, "Unknown encoding"),
        ({"encoding": "ascii"}, "is not ascii text"),
        ({"encoding": ["utf8"]}, "must be text"),
        ({"key": "words"}, "not JSON"),
    ],
)
def test_a_wrong_keyword_is_refused(load, keywords, message):
    with pytest.raises(InputError, match=message):
        load("café\n", **keywords)
    with pytest.raises(InputError):
        Lexicon.load("standard", **keywords)


def test_another_code_page_is_never_folded_into_wrong_words(load):
    content = "apple\ncafé\nzebra\n".encode("mac_roman")
    with pytest.warns(UserWarning, match="1 garbled by another encoding"):
        assert list(load(content)) == ["APPLE", "ZEBRA"]
    named = load(content, encoding="mac_roman")
    assert list(named) == ["APPLE", "CAFE", "ZEBRA"] and named.name == "custom"
    assert pickle.loads(pickle.dumps(named)) == named


def test_every_entry_is_counted_once(tmp_path):
    (tmp_path / "words").write_text("word,count\ncat,9\ncat,2\ndog,4\nice cream,3\nRome,2\n,7\nx-ray,1\nemu,1\nyak,1")

    listed = read_word_file(tmp_path / "words")
    assert (len(listed.spellings), listed.repeats, list(listed.left_out.values())) == (4, 1, [1, 1, 1, 1])
