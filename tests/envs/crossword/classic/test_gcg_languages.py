"""GCG in other languages."""

import unicodedata
from pathlib import Path

import pytest
from gcg_games import careless_record

from wordzoo import evaluation
from wordzoo.envs import InputError, Lexicon
from wordzoo.envs.recorded.replay import positions

pytestmark = pytest.mark.filterwarnings("ignore:.*cut short")

RUSSIAN = "".join(map(chr, range(0x410, 0x430)))
POLISH_MOVES = ">a: ĆŁÓŻAAE 8G ŻÓŁĆ +38 38\n>b: AŹ?EEII I8 .źA +6 6\n"
SPANISH_MOVE = ">a: AÑOEEII 8G AÑO +20 20\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "game.gcg").write_text(text, encoding)
        return tmp_path / "game.gcg"

    return save


@pytest.mark.parametrize(
    ("keywords", "letters", "rules", "header"),
    [
        ({"language": "de"}, "AÄENRSÜ", {}, "#tile-distribution german\n#player1"),
        ({"language": "pl"}, "AĄEŁNZŻ", {"tiles": {"Ż": 4}}, "#tile-distribution polish\n#player1"),
        ({"language": "fr", "vowels": "AE"}, "AEKNRSW", {}, '{"language": "fr", "vowels": "AE"}'),
        ({"language": "es"}, "AENÑOS", {}, '{"language": "es", "letter_values": {'),
        ({"alphabet": RUSSIAN}, RUSSIAN[-7:], {"bonus": 9}, f'"alphabet": "{RUSSIAN}"'),
    ],
)
def test_our_games_read_back_without_their_word_list(keywords, letters, rules, header, tmp_path):
    words = [one + two + three for one in letters for two in letters for three in ["", *letters]]
    lexicon, path = Lexicon.from_words(words, **keywords), tmp_path / "ours.gcg"
    record = careless_record(1, words=6, lexicon=lexicon, **rules)
    evaluation.write_gcg(record, path, lexicon)
    game = evaluation.read_gcg(path)
    assert header in path.read_text("utf-8") and game == evaluation.read_gcg(path, lexicon)
    assert (game.scores, game.disagreements, game.finished) == (record.scores, [], True)
    assert game.options.items() >= keywords.items() and min(turn.points for turn in game.turns) < game.turns[0].points
    for turn, batch in zip(game.turns, positions(record, lexicon), strict=False):
        assert turn.view == batch.view(0, turn.seat)


@pytest.mark.parametrize(
    ("header", "keywords"),
    [
        ("#tile-distribution polish\n", {}),
        ("#title A game\n#lexicon OSPS49\n", {}),
        ("#lexicon CSW21\n#tile-distribution Polish\n", {}),
        ("", {"language": "pl"}),
        ("#tile-distribution english\n", {"language": "pl"}),
        ("", {"lexicon": Lexicon.from_words(["ŁZA"], language="pl")}),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_another_programs_file_is_read_by_its_header_or_the_callers_word(header, keywords, form, saved):
    game = evaluation.read_gcg(saved(unicodedata.normalize(form, header + POLISH_MOVES)), **keywords)
    assert [(turn.move, turn.points) for turn in game.turns] == [("8G ŻÓŁĆ", 38), ("I8 ŁźA", 4)]
    assert game.options == {"players": 2, "language": "pl"}


def test_a_german_file_may_be_latin_1(saved):
    assert evaluation.read_gcg(saved("#lexicon RD28\n>a: ÄBREEII 8G BÄR +20 20\n", "latin-1")).scores == [20, 0]


@pytest.mark.parametrize(
    ("text", "keywords", "message"),
    [
        (POLISH_MOVES, {}, "line 1: Ć is not a letter in English.* `language`"),
        (f"#lexicon RD28\n{POLISH_MOVES}", {}, "line 2: Ć is not a letter in German"),
        (">a: ZZAAEEI 8G ZZ +40 40\n", {}, "the tile set has 1.* `language`"),
        (f"#tile-distribution catalan\n{SPANISH_MOVE}", {}, "the tiles 'catalan', which WordZoo lacks"),
        (SPANISH_MOVE, {"language": "es"}, "no standard set for Spanish"),
        (SPANISH_MOVE, {"language": "spanish"}, "Unknown language"),
        ('#description WordZoo rules: {"language": 1}\n', {}, "line 1: Unknown language"),
        ("#lexicon OSPS\n", {"lexicon": Lexicon.from_words(["AB"])}, "in Polish, but the lexicon is in English"),
    ],
)
def test_a_wrong_language_is_named(text, keywords, message, saved):
    with pytest.raises(InputError, match=message):
        evaluation.read_gcg(saved(text), **keywords)


def test_replay_takes_the_language(wordzoo, saved):
    path = saved(POLISH_MOVES)
    assert "--language" in wordzoo("replay", path)[2]
    code, out, _ = wordzoo("replay", path, "--language", "pl", "--gif", "game.gif")
    assert code == 0 and "8G ŻÓŁĆ  +38" in out and Path("game.gif").exists()
    assert "for GCG files" in wordzoo("replay", "games.jsonl", "--language", "pl")[2]


def test_a_word_list_is_read_in_the_files_language_to_learn_from_it(saved, tmp_path):
    (tmp_path / "words.txt").write_text("żółć\nłza\n", "utf-8")
    with pytest.warns(UserWarning, match="guessed|cut short"):
        path = saved(f"#lexicon OSPS\n{POLISH_MOVES}")
        first, second = evaluation.load_trajectories(path, lexicon=tmp_path / "words.txt")
    assert first.actions[0] >= 0 and first.rewards.tolist() == [38] and second.actions.tolist() == [-1]
