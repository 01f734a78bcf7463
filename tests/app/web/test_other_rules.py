"""What the page's server does with options that it cannot draw."""

import json

import pytest
from support import ROOT

from wordzoo.app.web.catalogue import Catalogue
from wordzoo.app.web.uploads import open_upload
from wordzoo.envs import InputError, Lexicon

REFUSED = [
    ({"language": "de"}, "only the letters A-Z, and cannot show a game in German"),
    ({"alphabet": "ΦΩΣ"}, "in the alphabet ΦΩΣ"),
    ({"special_tiles": {"blast": 0.1}}, "cannot show a game with special_tiles"),
]


@pytest.mark.parametrize(("options", "message"), REFUSED)
def test_the_command_refuses_them(options, message, wordzoo):
    settings = [f"--set={name}={json.dumps(value)}" for name, value in options.items()]
    code, _, errors = wordzoo("play", "unscrabbled", "--no-browser", "--port", 0, *settings)
    assert code == 2 and message in errors


def test_a_record_with_them_is_refused():
    catalogue = Catalogue()
    record = json.loads((ROOT / "tests/recorded/records-format-1.jsonl").read_text().splitlines()[0])
    for options, message in REFUSED:
        with pytest.raises(InputError, match=message):
            open_upload(catalogue, json.dumps(record | {"options": options}).encode() + b"\n", 0)


def test_french_needs_no_other_letters():
    lexicon = Lexicon.from_words(["ÉTÉ"], language="fr")
    catalogue = Catalogue("lucky", {"language": "fr"}, lexicon)
    assert catalogue.sample("unscrabbled").options.letter_values["K"] == 10
