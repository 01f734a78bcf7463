"""LUCKY's `spell` actions, and the unfinished move that a run of them makes."""

from numba import int64

from wordzoo.envs.arrays import Array, Record, record_type
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.letters import ALPHABET, LONGEST_WORD
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky.fitting import blank_move
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.records import EXTEND, MOVE, Q, U
from wordzoo.envs.lucky.supply import SUPPLY, WILD, gather, spend

# Actions 0, 1 and 2 are the kinds DRAW, TAKE and LAY.
FIRST_DISCARD = 3
FIRST_NATURAL = FIRST_DISCARD + 26
FIRST_WILD = FIRST_NATURAL + 26
Q_AS_QU = FIRST_WILD + 26
OLD_WORD = Q_AS_QU + 1
SUBMIT = OLD_WORD + 1
FIRST_EXTEND = SUBMIT + 1

DRAFT = record_type(
    ("supply", SUPPLY),
    ("move", MOVE),  # its length is the letters so far
    ("letters", "i1", LONGEST_WORD + 1),
    ("awaits_old_word", "?"),
)


def step_names(most_words: int) -> list[str]:
    discards, extensions = (f"discard {letter}" for letter in ALPHABET), (f"extend {n}" for n in range(most_words))
    return ["draw", "take", "lay", *discards, *ALPHABET, *ALPHABET.lower(), "(QU)", "laid word", "submit", *extensions]


@helper
def add_card(draft: Record, action: int) -> bool:
    """Returns whether the card is held."""
    move, letter = draft.move, Q if action == Q_AS_QU else (action - FIRST_NATURAL) % 26
    wild = FIRST_WILD <= action < Q_AS_QU
    draft.letters[move.length], draft.letters[move.length + 1] = letter, U
    move.wilds |= wild * (1 << move.length)
    move.qus |= (action == Q_AS_QU) * (1 << move.length)
    move.length += 2 if action == Q_AS_QU else 1
    return spend(draft.supply, WILD if wild else letter)


@helper
def read_steps(rules: Record, index: Index, state: Record, player: Record, words: Array, draft: Record) -> None:
    """The draft of the word that the player has begun."""
    move, kind = draft.move, EXTEND if player.steps[0] >= FIRST_EXTEND else player.steps[0]
    gather(rules, state, player, kind, int64(RAREST_TIER), draft.supply)
    blank_move(move, kind, 0, 0)
    move.target, draft.awaits_old_word = max(player.steps[0] - FIRST_EXTEND, 0), kind == EXTEND
    for action in player.steps[1 : player.spelled]:
        if action != OLD_WORD:
            add_card(draft, int64(action))
            continue
        old, move.offset, draft.awaits_old_word = words[move.target], move.length, False
        for place in range(old.length):
            draft.letters[move.offset + place] = index.spellings[old.word, place] - 65
        move.wilds, move.qus = move.wilds | old.wilds << move.offset, move.qus | old.qus << move.offset
        move.length, move.score = move.length + old.length, -old.score
