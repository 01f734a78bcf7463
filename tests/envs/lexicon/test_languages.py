"""Word lists, tiles, records and checkpoints in other languages."""

import itertools
import json
import pickle
import shlex
import string
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from support import GAMES, aec, needs_torch, positions

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, InputError, Lexicon, crossword
from wordzoo.envs.lexicon import file_requests

pytestmark = pytest.mark.filterwarnings("ignore:Left out|Check how")

GREEK = "".join(chr(code) for code in range(0x391, 0x3AA) if code != 0x3A2)
RUSSIAN = "".join(map(chr, range(0x410, 0x430)))
DEBIAN_LISTS = {"de": "ngerman", "fr": "french", "es": "spanish", "no": "bokmaal", "pl": "polish"}


@pytest.fixture
def listed(tmp_path):
    def write(text, encoding="utf-8", name="words.txt"):
        (tmp_path / name).write_bytes(text.replace(" ", "\n").encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    """English words with umlauts put in, which is enough to play with."""
    words = [word.lower().replace("ea", "ä").replace("oo", "ü") for word in Lexicon.load("everyday") if len(word) < 7]
    path = tmp_path_factory.mktemp("german") / "my words.txt"
    path.write_text("\n".join(words), "utf-8")
    return {"language": "de", "lexicon": str(path)}


@pytest.mark.parametrize(
    ("keywords", "text", "words"),
    [
        ({"language": "de"}, "gehen und Bär Bar Straße Café STRAẞEN", "BAR BÄR CAFE GEHEN STRASSE STRASSEN UND"),
        ({"language": "fr"}, "été œuf çà Paris garçon", "CA ETE GARCON OEUF"),
        ({"language": "es"}, "año ano an\u0303os pingüino azul Madrid", "ANO AZUL AÑO AÑOS PINGUINO"),
        ({"language": "no"}, "øl år ære idé zoo", "IDE ZOO ÆRE ØL ÅR"),
        ({"language": "pl"}, "żółć łza lat mak taxi ząb źle", "LAT ŁZA MAK ZĄB ŹLE ŻÓŁĆ"),
        ({"alphabet": GREEK.lower()}, "λόγος φως word", "ΛΟΓΟΣ ΦΩΣ"),
        ({"alphabet": RUSSIAN}, "ёж йод иод", "ЕЖ ИОД ЙОД"),
        ({"alphabet": "T, A, C"}, "cat act tat dog", "TAT ACT CAT"),
    ],
)
def test_words_fold_and_sort_by_their_alphabet(keywords, text, words, listed):
    assert list(Lexicon.load(listed(text), **keywords)) == words.split()


def test_a_code_page_is_never_taken_for_another(listed):
    assert list(Lexicon.load(listed("blåbær søt", "latin-1"), language="no")) == ["BLÅBÆR", "SØT"]
    path = listed("ręka być koń", "cp1250")
    with pytest.raises(InputError, match="Name its `encoding`, which may be cp1250 or iso8859_2"):
        Lexicon.load(path, language="pl")
    assert list(Lexicon.load(path, language="pl", encoding="cp1250")) == ["BYĆ", "KOŃ", "RĘKA"]


def test_the_wrong_one_of_two_code_pages_is_noticed(listed):
    path = listed(" ".join(map("".join, itertools.product("ąćęłńóśźż", repeat=3))), "iso8859_2")
    with pytest.warns(UserWarning, match="No word has Ą, Ś, Ź, so its `encoding` may not be cp1250"):
        Lexicon.load(path, language="pl", encoding="cp1250")
    with pytest.warns(UserWarning, match=r"was read\. The list has no counts"):
        assert len(Lexicon.load(path, language="pl", encoding="iso8859_2")) == 9**3


def test_a_greek_blank_may_be_a_final_sigma():
    lexicon = Lexicon.from_words(["φως"], alphabet=GREEK)
    scores = [crossword.score_move(["." * 15] * 15, f"8H ΦΩ{end}", "ΦΩ?", lexicon) for end in "ςσ"]
    assert scores[0] == scores[1] > 0


def test_a_foreign_list_that_is_read_as_english_gets_a_hint(listed):
    path = listed(" ".join(f"zü{''.join(end)}" for end in itertools.product("kwxyz", repeat=3)))
    with pytest.warns(UserWarning, match="give its `language`"):
        Lexicon.load(path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"language": "sv"}, "Unknown language 'sv'.*`alphabet`"),
        ({"language": "de"}, "is in English. To play in German, give the path"),
        ({"alphabet": f"{RUSSIAN}Ё"}, "1 to 32 .* has 33"),
        ({"alphabet": "ABA"}, "has A twice"),
        ({"alphabet": "AB?"}, "no letter"),
        ({"alphabet": "ABß"}, "'ß', which is not a capital"),
        ({"alphabet": ["A", "B", "C", "CH"]}, "'CH', but each letter"),
        ({"alphabet": 26}, "must be a string of letters"),
        ({"vowels": "AÄ"}, "lacks the vowel 'Ä'"),
        ({"lexicon": Lexicon.from_words(["ŁZA"], language="pl"), "language": "de"}, "is in Polish"),
        ({"lexicon": Lexicon.from_words(["ŁZA"], language="pl"), "tiles": {"Q": 1}}, "tiles: 'Q' is not one of AĄB"),
        ({"lexicon": Lexicon.from_words(["ŁZA"], language="pl"), "letter_values": [1] * 26}, "list 32 numbers"),
    ],
)
def test_bad_options_name_their_cause(options, message):
    with pytest.raises(InputError, match=message):
        GameBatch("classic", **options)


@pytest.mark.parametrize(
    ("language", "tiles", "points", "letter", "count", "value"),
    [
        ("de", 102, 202, "Ö", 1, 8),
        ("fr", 102, 197, "W", 1, 10),
        ("pl", 100, 190, "Ź", 1, 9),
        ("no", 100, 202, "Ø", 2, 5),
    ],
)
def test_the_standard_tile_sets(language, tiles, points, letter, count, value):
    lexicon = Lexicon.from_words([letter * 2], language=language)
    options = GameBatch("classic", lexicon=lexicon).options
    assert sum(options.tiles.values()) == tiles and options.language == language
    assert sum(options.tiles[each] * worth for each, worth in options.letter_values.items()) == points
    assert (options.tiles[letter], options.letter_values[letter]) == (count, value)
    assert crossword.score_move(["." * 15] * 15, f"8H {letter * 2}", lexicon=lexicon) == 4 * value
    changed = GameBatch("classic", lexicon=lexicon, tiles={letter.lower(): 5}).options
    assert changed.tiles == options.tiles | {letter: 5}


@pytest.fixture(scope="module")
def english_as_foreign():
    return Lexicon.from_words(Lexicon.load("standard"), alphabet=f"{string.ascii_uppercase}Ä")


def test_tiles_from_frequencies_come_near_the_english_set(english_as_foreign):
    derived, standard = english_as_foreign.tile_set, Lexicon.load("standard").tile_set
    assert sum(derived.counts.values()) == 98 and derived.counts["Ä"] == 0 and derived.counts["Q"] == 1
    for ours, theirs in zip(derived, standard, strict=True):
        assert np.corrcoef([ours[letter] for letter in theirs], list(theirs.values()))[0, 1] > 0.85


def test_guessed_tiers_favour_truly_common_words(english_as_foreign):
    common = Lexicon.load("standard").tiers <= 20
    assert common[english_as_foreign.tiers == 10].mean() > 6 * common.mean()


def test_a_second_file_gives_the_tiers(listed, wordzoo):
    words, counts = listed("Haus Hausboot Bär Öl Ulme"), listed("öl,900 der,5000 hausboot,20 bär,300", name="n.csv")
    with pytest.warns(UserWarning, match="guessed from their spelling"):
        assert Lexicon.load(words, language="de").tier("Haus") == 10
    lexicon = Lexicon.load(words, language="de", counts=counts)
    assert sorted(lexicon, key=lexicon.tier)[:2] == ["ÖL", "BÄR"] and "DER" not in lexicon
    assert lexicon.tier("Hausboot") <= lexicon.tier("Haus")
    arguments = "lexicon", words, "--language", "de", "--counts", counts, "--save", "saved.csv", "--json"
    assert json.loads(wordzoo(*arguments)[1])["commonest"] == ["ÖL", "BÄR", "HAUSBOOT"]
    assert Lexicon.load("saved.csv", language="de") == lexicon
    assert "exists already" in wordzoo(*arguments)[2]
    names = listed("Ulme,ÖL haus\u00a0Köln", name="names.txt")
    assert json.loads(wordzoo("lexicon", words, "--language", "de", "--exclude", names, "--json")[1])["words"] == 2
    others = " ".join(f"ab{letter},{count}" for count, letter in enumerate("abcdefg"))
    with pytest.warns(UserWarning, match="has only 1 of the words"):
        many = listed("aba ee ff gg hh ii jj", name="many.txt")
        Lexicon.load(many, language="de", counts=listed(f"word,count {others}", name="n.csv"))
    for text, message in (("öl bär", "no column of counts"), ("word,count der,9 die,8", "none of the list's words")):
        with pytest.raises(InputError, match=message):
            Lexicon.load(words, language="de", counts=listed(text, name="n.csv"))


def test_a_large_list_is_read_once_for_all_processes(listed, monkeypatch, tmp_path):
    monkeypatch.setenv("WORDZOO_CACHE", str(tmp_path))
    monkeypatch.setattr(file_requests, "_LEAST_BYTES_KEPT", 0)
    path, alphabet = listed("año ano a"), Lexicon.from_words(["AÑO"], language="es").alphabet
    request = file_requests.request_for(path, alphabet, None, None, None, None)
    first = request.read()
    monkeypatch.delattr(file_requests, "read_word_file")
    assert request.read()[0].tolist() == first[0].tolist() and "1 single letters" in request.read()[2]
    with pytest.raises(NameError):
        file_requests.request_for(listed("año"), alphabet, None, None, None, None).read()


def test_other_vowels_suit_a_shipped_list():
    options = GameBatch("lucky", vowels="aeiouy").options
    assert options.lexicon.alphabet.vowels == "AEIOUY" and options.cards == GameBatch("lucky").options.cards
    assert pickle.loads(pickle.dumps(options)) == options


@pytest.mark.parametrize("game", ["classic", "unscrabbled", "lucky"])
def test_a_record_replays_with_only_its_word_list(game, german, wordzoo):
    settings = [f"--set={name}={value}" for name, value in german.items()]
    assert wordzoo("evaluate", game, "--policy", "greedy", "--games", 2, "--records", "games.jsonl", *settings)[0] == 0
    assert next(evaluation.read_records("games.jsonl")).options["language"] == "de"
    assert "no rule is broken" in wordzoo("replay", "games.jsonl", "--lexicon", german["lexicon"])[1]
    assert "Name that word list" in wordzoo("replay", "games.jsonl")[2]


@pytest.mark.parametrize("game", GAMES)
def test_an_accent_may_be_a_character_of_its_own(game, german):
    tables = {*GameBatch(game).options.model_dump()} & {"tiles", "cards", "letter_weights"}
    options = german | {name: {"Ä": 60} for name in tables}
    env, tried = aec(game, actions="text", **options), 0
    for agent in positions(env, 0, most=4):
        view = env.view(agent)
        apart = json.loads(unicodedata.normalize("NFD", json.dumps(view, ensure_ascii=False)))
        batch = GameBatch.from_view(game, apart, **options)
        assert batch.view(0, view["seat"]) == view
        moves = [move for move in env.legal_moves(agent) if "Ä" in move]
        for move in moves[:2] + moves[-2:]:
            read = batch.read_move(0, view["seat"], unicodedata.normalize("NFD", move))
            assert batch.write_move(0, view["seat"], read) == move
        tried += len(moves)
    assert tried


@pytest.mark.parametrize("game", GAMES)
def test_an_english_checkpoint_is_refused(game, german):
    with pytest.raises(InputError, match=r"trained for English, and cannot play in German.*wordzoo train \w+ --set"):
        policies.load("trained", game, **german)


def test_an_english_checkpoint_plays_french_by_the_french_values():
    options, view = {"lexicon": Lexicon.from_words(["KA"], language="fr")}, {"grid": ["KAZZ", *["ZZZZ"] * 3]}
    with pytest.warns(UserWarning, match="may play worse"):
        bot = policies.load("trained", "unscrabbled", **options)
        assert bot.move(view) == "KA a1 b1"
    batch = GameBatch.from_view_over(bot.default_options("wordzoo/unscrabbled-v0"), "unscrabbled", view, 0, options)
    assert batch.options.letter_values["K"] == 10


@needs_torch
@pytest.mark.slow
def test_the_refusal_names_a_command_that_trains_an_opponent(german, wordzoo):
    with pytest.raises(InputError) as refusal:
        policies.load("trained", "lucky_long", **german)
    _, *command = shlex.split(str(refusal.value).split("run: ")[1])
    brief = "steps=0", "expert.steps=64", "evaluation.games=2", "evaluation.baselines=[]"
    code, out, _ = wordzoo(*command, *(f"--set={setting}" for setting in brief), "--out", "run")
    assert code == 0 and wordzoo(*shlex.split(out.split("Play it again:")[1])[1:], "--games", 2)[0] == 0
    env = aec("lucky_long", **german)
    view = env.view(next(positions(env, 0)))
    assert policies.load("./run", "lucky_long").move(view) in env.legal_moves("player_0")
    with pytest.raises(InputError, match=r"trained for German, .* plays with --set language=de --set .*my words"):
        policies.load("./run", "lucky_long", lexicon="standard")
    assert "init was trained for English" in wordzoo(*command, "--set=init=trained")[2]


@pytest.mark.slow
@pytest.mark.parametrize("language", DEBIAN_LISTS)
def test_debians_short_words_play_every_game_to_the_end(language, tmp_path):
    if not (path := Path("/usr/share/dict", DEBIAN_LISTS[language])).exists():
        pytest.skip("needs Debian's word list")
    (tmp_path / "words").write_bytes(b"\n".join(line for line in path.read_bytes().split() if len(line) <= 7))
    for game in GAMES:
        summary, _ = evaluation.evaluate(game, "greedy", "random", 2, lexicon=tmp_path / "words", language=language)
        assert summary["mean"] > 50
