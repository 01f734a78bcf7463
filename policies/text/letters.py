"""Writing the words of a reply in the game's alphabet, as the words of its list were when that was read."""

import html
import re

from wordzoo.envs.lexicon.alphabet import Alphabet, composed

_ESCAPE = re.compile(r"\\u(?P<json>[0-9a-fA-F]{4})|&#?\w{2,10};")
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f]){1,64}")  # an accent may be a character of its own


def in_alphabet(text: str, alphabet: Alphabet) -> str:
    """Fold the letters that the alphabet lacks, but keep their case, since a small letter is a blank or a wild."""
    return _WORD.sub(lambda word: _folded(word[0], alphabet), _ESCAPE.sub(_unescaped_letter, text))


def _unescaped_letter(escape: re.Match[str]) -> str:
    """JSON and HTML often escape all but ASCII. Escaped signs stay, so that none is taken for markup."""
    character = chr(int(escape["json"], 16)) if escape["json"] else html.unescape(escape[0])
    return character if _WORD.fullmatch(character) else escape[0]


def _folded(word: str, alphabet: Alphabet) -> str:
    if word.isascii():
        return word
    letters = []
    for letter in composed(word):
        # A word in capitals often keeps its ß, which then means no blanks.
        small = word.islower() if letter == "ß" else letter.islower()
        folded = alphabet.fold(letter)
        letters.append((folded.lower() if small else folded) if alphabet.holds(folded) else letter)
    return "".join(letters)
