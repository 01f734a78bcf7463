"""`wordzoo lexicon` shows how a file is read."""

import json

from support import ROOT

TOP = "Club words, 2024\nword;rank;count\n"
CLUB = TOP + "adze;7;2\ncafé;4;80\nhouse;2;900\nParis;5;50\nstone;3;400\nthe;1;9000\nzebra;6;9\n"


def test_the_report_is_the_one_in_the_docs(wordzoo, tmp_path):
    (tmp_path / "club.csv").write_bytes(CLUB.encode("cp1252"))
    code, out, err = wordzoo("lexicon", "club.csv")
    assert (code, err) == (0, "")
    assert f"$ wordzoo lexicon club.csv\n{out}```" in (ROOT / "docs" / "lexicon.md").read_text()


def test_the_flags_settle_what_a_file_leaves_open(wordzoo, tmp_path):
    (tmp_path / "words").write_bytes('{"a": [["łódka", 2], ["yak", 1]], "others": ["emu"]}'.encode("cp1250"))
    code, _, err = wordzoo("lexicon", "words", "--encoding", "cp1250")
    assert code == 2 and "several lists" in err
    _, out, _ = wordzoo("lexicon", "words", "--encoding", "cp1250", "--key", "a", "--columns", "word,rank", "--json")
    report = json.loads(out)
    assert (report["commonest"], report["rarest"], report["columns"]) == (["YAK"], ["LODKA"], ["word", "rank"])


def test_a_missing_file_is_named(wordzoo):
    code, _, err = wordzoo("lexicon", "gone.txt")
    assert code == 2 and "Cannot read the word list gone.txt" in err
