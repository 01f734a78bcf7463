import gzip
import os
import pickle
import subprocess
import sys
import warnings
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import run_python

from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.lexicon import reading, store

WORDS = ["AA", "CAFE", "CAT", "DOG", "EMU", "NAIVE", "QI", "WORD", "ZEBRA"]
PLAIN = "\n".join(WORDS) + "\n"
FORMS = {
    "lower case": PLAIN.lower().encode(),
    "title case": PLAIN.title().encode(),
    "crlf": PLAIN.replace("\n", "\r\n").encode(),
    "cr": PLAIN.replace("\n", "\r").encode(),
    "no final newline": PLAIN.strip().encode(),
    "spaces and empty lines": PLAIN.replace("\n", " \n\n\t ").encode(),
    "repeated and unsorted": "\n".join(WORDS[::-1] + WORDS).encode(),
    "bom": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.encode("utf-16"),
    "utf-16-le": PLAIN.encode("utf-16-le"),
    "utf-16-be": PLAIN.encode("utf-16-be"),
    "latin-1": PLAIN.replace("CAFE", "CAFÉ").encode("latin-1"),
    "accents": PLAIN.replace("CAFE", "CAFE\u0301").replace("NAIVE", "NAÏVE").encode(),
    "gzip": gzip.compress(PLAIN.encode("utf-16")),
    "title": f"Our Club Words (2019). 9 words. Words only.\n\n{PLAIN}".encode(),
    "title in the list's case": f"ENABLE word list\n{PLAIN}".encode(),
    "two title lines": f"Club words\nAs agreed in May\n{PLAIN.lower()}".encode(),
    "comments": f"# by the club\n{PLAIN.replace('DOG', 'DOG # woof')}# end".encode(),
    "definitions": PLAIN.replace("\n", " rough, cindery lava [n -S]\n").encode(),
    "one definition": PLAIN.replace("AA", "AA rough, cindery lava [n -S]").encode(),
    "title and definitions": ("Club words with definitions\n" + PLAIN.replace("\n", "\t2 of a kind\n")).encode(),
    "count first": "".join(f"{900 - 7 * rank} {word}\n" for rank, word in enumerate(WORDS)).encode(),
    "count last": PLAIN.replace("\n", "\t12\n").encode(),
    "csv": ("word,count\n" + PLAIN.lower().replace("\n", ",5\n")).encode(),
    "semicolons and quotes": ("Word;Count\n" + "".join(f'"{word}";"1,5"\n' for word in WORDS)).encode(),
    "unsorted, the first with a definition": ("AA rough lava [n -S]\n" + "\n".join(WORDS[:0:-1])).encode(),
    "unsorted definitions": "".join(f"{word} a thing\n" for word in WORDS[-1:] + WORDS[:-1]).encode(),
    "unsorted under a title": "\n".join(["OFFICIAL WORD LIST", *(f"{w} a thing" for w in WORDS[::-1])]).encode(),
    "unsorted under a header": "\n".join(["word,meaning", *(f"{w.lower()},a thing" for w in WORDS[::-1])]).encode(),
    "one-word title": f"Dictionary\n{PLAIN}".encode(),
    "one column": f"word\n{PLAIN}".encode(),
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="words.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def test_the_shipped_lists():
    standard, everyday = Lexicon.load("standard"), Lexicon.load("everyday")
    assert (len(standard), len(everyday)) == (255_021, 64_969)
    assert sum(len(word) == 2 for word in everyday) == 107
    assert (standard.tier("the"), standard.tier("vocab"), standard.tier("ok"), standard.tier("ew")) == (10, 50, 50, 70)
    assert "ZYZZYVA" in standard and "zyzzyva" not in everyday and "KCAL" not in standard and 5 not in standard


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.filterwarnings("error")
def test_every_form_loads_the_same_words(saved, form):
    assert list(Lexicon.load(saved(FORMS[form]))) == WORDS


def test_names_and_oddities_are_left_out_with_one_warning(saved):
    with pytest.warns(UserWarning, match=r"Left out 6 entries of .*words.txt: 3 with an apos.*2 capitalised") as caught:
        lexicon = Lexicon.load(saved(PLAIN.lower() + "Paris\nNASA\ncat's\nx-ray\nb2b\na\n"))
    assert list(lexicon) == WORDS and len(caught) == 1


@pytest.mark.parametrize(
    "text",
    [
        "0,yak\n1,the\n2,cat",
        "1 yak\n2 the\n5 cat",
        "word,rank\ncat,30\nthe,20\nyak,4",
        "word,count,pos\nyak,500,n\nthe,40,d\ncat,3,n",
        "word\tpos\tcount\nyak\tn\t500\nthe\td\t40\ncat\tn\t3",
        "rank,word,count\n1,yak,500\n2,the,40\n3,cat,3",
        "word;count\nyak;1 200 000\nthe;40 000\ncat;300",
        "word;count\nyak;1.200.000\nthe;40.000\ncat;300",
        'yak,"1,200"\nthe,900\ncat,3',
        "yak 7.25\nthe 6.125\ncat 1e-3",
    ],
)
def test_counts_and_ranks_in_any_form_order_the_tiers(saved, text):
    lexicon = Lexicon.load(saved(text))
    assert len(lexicon) == 3 and lexicon.tier("yak") < lexicon.tier("the") < lexicon.tier("cat")


@pytest.mark.parametrize("text", ["cat dog bird fish", "cat,dog,bird\nfish,zebra,ant"])
def test_several_words_on_a_line_in_no_order_need_the_keyword(saved, text):
    with pytest.raises(InputError, match=r"several words on a line.*columns='words'"):
        Lexicon.load(saved(text))
    assert set(Lexicon.load(saved(text), columns="words")) == set(text.upper().replace(",", " ").split())
    assert "DOG" not in Lexicon.load(saved(text), columns="word,skip")


def test_tiers_come_from_counts_then_from_the_standard_list(saved):
    counted = Lexicon.load(saved("zyzzyva 900\nthe 20\nqwerty 1\n"))
    assert counted.tier("zyzzyva") == 10 < counted.tier("the") < counted.tier("qwerty")
    ranked = Lexicon.load(saved("1. zyzzyva\n2. the\n3. qwerty\n"))
    assert ranked == counted
    assert list(Lexicon.load(saved("the\nzzzq\n")).tiers) == [10, 80]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no usable word"),
        (b"# nothing\n123\na\n", "no usable word"),
        (bytes(range(256)) * 4, "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("жил\nщит\nдлин\ncat\n".encode(), "mostly outside A-Z"),
        ("жил\nщит\nдлин\n".encode("cp1251"), "mostly outside A-Z"),
        (b"3\ncat/S\ndog/SM\nemu\n", "Hunspell"),
        (gzip.compress(PLAIN.encode(), mtime=0)[:-12], "damaged gzip"),
    ],
)
def test_refusals_name_the_file_and_the_cause(saved, content, cause):
    with pytest.raises(InputError, match=f"words.txt .*{cause}"):
        Lexicon.load(saved(content))


def test_limits(saved, monkeypatch):
    monkeypatch.setattr(reading, "MOST_WORDS", 5)
    with pytest.raises(InputError, match="9 words, over the limit of 5"):
        Lexicon.load(saved(PLAIN))
    monkeypatch.setattr(reading, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        Lexicon.load(saved(gzip.compress(b"AA\n" * 10_000)))


@given(st.binary(max_size=200) | st.text('aAé1,;. \t\n"#/-', max_size=60).map(str.encode))
def test_any_file_loads_or_is_refused(tmp_path_factory, content):
    path = tmp_path_factory.mktemp("fuzz") / "words"
    path.write_bytes(content)
    with warnings.catch_warnings(action="ignore"):
        try:
            assert all(word.isascii() and word.isalpha() and word.isupper() for word in Lexicon.load(path))
        except InputError as error:
            assert str(path) in str(error)


def test_from_words():
    lexicon = Lexicon.from_words(["dog", "Cat", "emu", "cat"], tiers={"DOG": 33}, exclude=["EMU", "yak"])
    assert (list(lexicon), list(lexicon.tiers), lexicon[1], lexicon.find("dog")) == (["CAT", "DOG"], [10, 33], "DOG", 1)
    assert "THE" not in Lexicon.load("everyday", exclude=["the"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["cat"], "list of words"),
        ([[]], "from 1 to"),
        ([["x-ray"]], "X-RAY"),
        ([["A" * 33]], "2 to 32 letters"),
        ([["cat"], [10, 20]], "1 words but 2 tiers"),
        ([["cat"], 35], "`tiers` must"),
        ([["cat"], [99]], "tier of CAT"),
        ([["cat"], None, ["cat"]], "No word is left"),
    ],
)
def test_from_words_refuses(arguments, message):
    with pytest.raises(InputError, match=message):
        Lexicon.from_words(*arguments)


@given(st.lists(st.text("AEIQSTZ?", max_size=12), min_size=1, max_size=3), st.sampled_from([None, 20]))
def test_the_batch_query_equals_counting_letters(hands, vocabulary):
    lexicon = Lexicon.from_words(list(Lexicon.load("everyday"))[::20])
    wanted = [
        [
            (Counter(word) - Counter(hand)).total() <= hand.count("?")
            and (len(word) == 2 or tier <= (vocabulary or 80))
            for word, tier in zip(lexicon, lexicon.tiers, strict=True)
        ]
        for hand in hands
    ]
    assert lexicon.spellable(hands, vocabulary).tolist() == wanted


def test_the_batch_query_takes_counts():
    lexicon = Lexicon.load("everyday")
    assert lexicon.spellable(np.full((30, 26), 99)).all()
    assert np.array_equal(lexicon.spellable([[1] + [0] * 25 + [2]]), lexicon.spellable(["a??"]))
    for hands in ("CAT", ["C4T"], [[1, 2]], np.full((1, 26), -1)):
        with pytest.raises(InputError, match=r"[Hh]and"):
            lexicon.spellable(hands)


def test_a_pickle_names_the_lexicon_and_opens_in_another_process(saved):
    lexicons = [Lexicon.load("standard"), Lexicon.load(saved(PLAIN)), Lexicon.from_words(["pickled", "onion"])]
    pickled = pickle.dumps(lexicons)
    assert len(pickled) < 600
    assert run_python(f"import pickle; print(*map(len, pickle.loads({pickled})))").stdout == "255021 9 2\n"


def use_index(words):
    lexicon = Lexicon.from_words(words)
    return (
        len(GameBatch.from_view("unscrabbled", {"grid": ["CATS"] * 4}, lexicon=lexicon).legal_moves(0, 0)),
        int(lexicon.spellable(["TAC"]).sum()),
        len(lexicon.gaddag),
    )


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-7], lambda data: data[:-1] + bytes([data[-1] ^ 1])]
)
@pytest.mark.parametrize("suffix", [".npy", ".json"])
def test_a_damaged_cache_is_rebuilt(tmp_path, monkeypatch, damage, suffix):
    use_index(WORDS)
    monkeypatch.setenv("WORDZOO_CACHE", str(tmp_path))
    wanted = use_index(WORDS)
    whole = {path: path.read_bytes() for path in (tmp_path / "lexicons").iterdir()}
    assert len([path for path in whole if path.suffix == ".json"]) == 5
    for path, data in whole.items():
        path.unlink()
        path.write_bytes(damage(data) if path.suffix == suffix else data)
    assert use_index(WORDS) == wanted
    assert {path: path.read_bytes() for path in whole} == whole


def test_cached_arrays_are_mapped_from_their_files_and_keep_their_types(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDZOO_CACHE", str(tmp_path))
    built = [np.array([b"ab", b"c"], "S32"), np.empty((0, 4), np.int32), np.arange(6.0).reshape(2, 3)]
    store.cached("digest", "part", lambda: built)
    for array, wanted in zip(store.load("digest", "part"), built, strict=True):
        assert array.dtype == wanted.dtype and np.array_equal(array, wanted)
        assert isinstance(array.base, np.memmap) and not array.flags.writeable


def test_an_unwritable_cache_still_works(saved, monkeypatch):
    wanted = use_index(WORDS)
    monkeypatch.setenv("WORDZOO_CACHE", str(saved("a file, so no folder can be made under it") / "cache"))
    assert use_index(WORDS) == wanted
    pickled = pickle.dumps(Lexicon.from_words(["only", "here"]))
    assert run_python(f"import pickle; print(*pickle.loads({pickled}))").stdout == "HERE ONLY\n"


def test_processes_that_start_together_all_succeed(tmp_path):
    code = "from wordzoo.envs import Lexicon; print(len(Lexicon.load('everyday').graph.edges))"
    environment = os.environ | {"WORDZOO_CACHE": str(tmp_path)}
    started = [
        subprocess.Popen([sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE) for _ in range(2)
    ]
    assert [int(process.communicate()[0]) for process in started] == [len(Lexicon.load("everyday").graph.edges)] * 2
