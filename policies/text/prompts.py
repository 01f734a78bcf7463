"""What a text agent is asked. A change to any of its wording, or to the rules' wording, is a new `PROMPT_VERSION`."""

import numpy as np

from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.envs.lexicon.languages import LANGUAGES
from wordzoo.envs.seats import Seats

PROMPT_VERSION = 1
_ANSWER = "Think if you wish. Then end your reply with one line of this form:\nMOVE: <your move>"
_LEXICONS = {
    "standard": "Words come from a large English word list, with no names or abbreviations.",
    "everyday": "Words come from a list of everyday English, with no names or abbreviations.",
}


def write_prompt(seats: Seats, row: int, list_moves: bool | int) -> str:
    """Each prompt stands alone: it holds the rules, and all that the seat can see."""
    parts = [f"RULES\n{_rules(seats)}", f"POSITION\n{seats.observed.row(row)}"]
    if list_moves:
        parts.append(_listed(seats, row, list_moves))
    return "\n\n".join([*parts, _ANSWER])


def write_second_prompt(first: str, refusal: str) -> str:
    """It too stands alone, so it repeats the first prompt."""
    told = f"SECOND TRY\n{refusal}\nYou have one more try at this move."
    return "\n\n".join([first.removesuffix(_ANSWER).rstrip("\n"), told, _ANSWER])


def _rules(seats: Seats) -> str:
    options, lines = seats.options, seats.text.explain_rules()
    lines.append(_LEXICONS.get(options.lexicon.name, "Words come from the host's own word list."))
    if not options.lexicon.alphabet.is_english:
        lines.append(_language(options.lexicon.alphabet))
    if min(options.vocabulary) < options.lexicon.min_vocabulary.max():
        lines.append("Some seats may play only the commoner words of the list.")
    if options.max_cycles:
        lines.append(f"The game stops after {options.max_cycles} turns at the latest.")
    aim = "The highest total wins." if options.players > 1 else "Score as much as you can."
    return "\n".join([*lines, aim])


def _language(alphabet: Alphabet) -> str:
    language = f"The words are {LANGUAGES[alphabet.language].name}. " if alphabet.language else ""
    return (
        f"{language}The letters are {' '.join(alphabet.letters)}, and no two of them are interchangeable. "
        f"Write any other letter without its accent{', and ß as SS' if alphabet.language == 'de' else ''}."
    )


def _listed(seats: Seats, row: int, most: bool | int) -> str:
    """The moves are listed in alphabetical order, which gives no score away."""
    moves = sorted(seats.legal_moves(row))
    if most is True or len(moves) <= most:
        return "\n".join(["LEGAL MOVES", *moves])
    sample = [moves[place] for place in np.linspace(0, len(moves) - 1, most).astype(int)]
    return "\n".join([f"LEGAL MOVES ({most} of the {len(moves)}; you may play the others too)", *sample])
