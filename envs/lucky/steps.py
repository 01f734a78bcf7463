"""LUCKY's `spell` actions, and the unfinished move that a run of them makes.

With `n` letters, the actions are: draw, take and lay, which equal their kinds; `n` discards; `n` natural cards; `n`
wilds; a Q as QU; the laid word; submit; and an extension of each laid word.
"""

from typing import NamedTuple

from numba import int64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, Alphabet, letter_at
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky.fitting import blank_move
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.state import EXTEND, MOVE
from wordzoo.envs.lucky.supply import SUPPLY, WILD, gather, spend

FIRST_DISCARD = 3
_AFTER_CARDS = ("(QU)", "laid word", "submit")

DRAFT = record_type(
    ("supply", SUPPLY),
    ("move", MOVE),  # its length is the letters so far
    ("letters", "i1", LONGEST_WORD + 1),
    ("awaits_old_word", "?"),
)


class Numbering(NamedTuple):
    """The actions whose numbers depend on the alphabet."""

    first_natural: int
    first_wild: int
    q_as_qu: int
    old_word: int
    submit: int
    first_extend: int


@inlined
def numbering(settings: Record) -> Numbering:
    naturals = FIRST_DISCARD + settings.letters
    end = naturals + 2 * settings.letters
    return Numbering(naturals, naturals + settings.letters, end, end + 1, end + 2, end + 3)


def step_names(alphabet: Alphabet, most_words: int) -> list[str]:
    discards = (f"discard {letter}" for letter in alphabet.letters)
    extensions = (f"extend {place}" for place in range(most_words))
    return ["draw", "take", "lay", *discards, *alphabet.either_case, *_AFTER_CARDS, *extensions]


@helper
def card_of(settings: Record, action: int) -> tuple[int, bool]:
    """Return the letter that a card's action shows, and whether the card is wild."""
    numbers = numbering(settings)
    if action == numbers.q_as_qu:
        return settings.q, False
    return (action - numbers.first_natural) % settings.letters, action >= numbers.first_wild


@helper
def add_card(settings: Record, draft: Record, action: int) -> bool:
    """Return whether the card is held."""
    move, (letter, wild), as_qu = draft.move, card_of(settings, action), action == numbering(settings).q_as_qu
    draft.letters[move.length], draft.letters[move.length + 1] = letter, settings.u
    move.wilds |= wild * (1 << move.length)
    move.qus |= as_qu * (1 << move.length)
    move.length += 1 + as_qu
    return spend(draft.supply, WILD if wild else letter)


@helper
def read_steps(settings: Record, index: Index, state: Record, player: Record, words: Array, draft: Record) -> None:
    """Fill in the draft of the word that the player has begun."""
    numbers = numbering(settings)
    move, kind = draft.move, EXTEND if player.steps[0] >= numbers.first_extend else player.steps[0]
    gather(settings, state, player, kind, int64(RAREST_TIER), draft.supply)
    blank_move(move, kind, int64(0), int64(0))
    move.target, draft.awaits_old_word = max(player.steps[0] - numbers.first_extend, 0), kind == EXTEND
    for action in player.steps[1 : player.spelled]:
        if action != numbers.old_word:
            add_card(settings, draft, int64(action))
            continue
        old, move.offset, draft.awaits_old_word = words[move.target], move.length, False
        for place in range(old.length):
            draft.letters[move.offset + place] = letter_at(index.spellings[old.word], place)
        move.wilds, move.qus = move.wilds | old.wilds << move.offset, move.qus | old.qus << move.offset
        move.length, move.score = move.length + old.length, -old.score
