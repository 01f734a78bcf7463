"""What a seat of LUCKY sees of each `spell` action, and of the word that it has begun."""

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.letters import VOWEL_MASK
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.observation import write_word
from wordzoo.envs.lucky.records import DISCARD, EXTEND, TAKE, Q
from wordzoo.envs.lucky.rules import freezes
from wordzoo.envs.lucky.scoring import BONUS_LETTERS
from wordzoo.envs.lucky.steps import FIRST_DISCARD, FIRST_EXTEND, FIRST_NATURAL, FIRST_WILD, OLD_WORD, Q_AS_QU, SUBMIT
from wordzoo.envs.lucky.supply import is_wild

CHOICE_FEATURES = (
    "draws",
    "takes",
    "lays",
    "extends",
    "discards",
    "adds_card",
    "adds_laid_word",
    "submits",
    "length",
    "wild",
    "bonus_card",
    "vowel",
    "commonness",
    "copies",
    "freezes",
    "cards_gained",
)


@helper
def describe_steps(
    rules: Record,
    index: Index,
    state: Record,
    player: Record,
    words: Array,
    draft: Record,
    mask: Array,
    rows: Array,
    spelled: Array,
) -> None:
    """The draft means something only if the player has begun a word."""
    length = draft.move.length if player.spelled else 0
    if player.spelled:
        write_word(draft.letters, 0, draft.move, spelled[0])
    for action in range(len(mask)):
        if not mask[action]:
            continue
        row = rows[action]
        if action < FIRST_DISCARD:
            row[action], row[15] = 1, state.pile_size / 10 if action == TAKE else 0
        elif action < FIRST_NATURAL:
            card = action - FIRST_DISCARD
            row[DISCARD], row[14] = 1, freezes(rules, card)
            _describe_card(index, card, is_wild(rules, card), player.hand[card], row)
        elif action < OLD_WORD:
            letter, wild = Q if action == Q_AS_QU else (action - FIRST_NATURAL) % 26, FIRST_WILD <= action < Q_AS_QU
            row[5], row[8] = 1, (length + 1 + (action == Q_AS_QU)) / 10
            _describe_card(index, letter, wild, draft.supply.wilds if wild else draft.supply.naturals[letter], row)
        elif action == OLD_WORD:
            row[6], row[8] = 1, (length + words[draft.move.target].length) / 10
        elif action == SUBMIT:
            row[7], row[8] = 1, length / 10
        else:
            row[EXTEND], row[8] = 1, words[action - FIRST_EXTEND].length / 10


@helper
def _describe_card(index: Index, letter: int, wild: bool, copies: int, row: Array) -> None:
    row[9], row[10] = wild, (BONUS_LETTERS >> letter) & (not wild)
    row[11], row[12], row[13] = (VOWEL_MASK >> letter) & 1, index.commonness[letter] / 2, copies / 2
