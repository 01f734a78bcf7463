"""Finding a record's word list among those that the server has. A path in a record is never opened."""

from wordzoo.app.web.catalogue import Catalogue
from wordzoo.envs import InputError, Lexicon
from wordzoo.envs.errors import quoted
from wordzoo.envs.lexicon.languages import KEYWORDS
from wordzoo.envs.recorded.records import GameRecord


def lexicon_for(record: GameRecord, catalogue: Catalogue, subject: str) -> Lexicon:
    if (lexicon := catalogue.lexicon_with(record.lexicon_digest.strip().lower())) is not None:
        return lexicon
    letters = [f"{name}={quoted(record.options[name])}" for name in KEYWORDS if record.options.get(name)]
    settings = "".join(f" --set {setting}" for setting in letters)
    raise InputError(
        f"{subject} was played with the word list {quoted(record.lexicon)}, which this server does not have. "
        f"Start wordzoo play with that list as --lexicon{f', and with{settings}' if settings else ''}."
    )
