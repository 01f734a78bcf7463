"""What a seat of LUCKY sees of each `spell` action, and of a word's cards."""

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper
from wordzoo.envs.lucky.features import CHOICES
from wordzoo.envs.lucky.index import Index
from wordzoo.envs.lucky.rules import freezes
from wordzoo.envs.lucky.state import DRAW, LAY, TAKE
from wordzoo.envs.lucky.steps import FIRST_DISCARD, card_of, numbering
from wordzoo.envs.lucky.supply import is_wild

_write = CHOICES.writer()


@helper
def show_word(settings: Record, letters: Array, first_code: int, word: Record, row: Array) -> None:
    """Write a word's cards, given `letters` whose codes start at `first_code`.

    With `n` letters, a natural card shows as 1 to `n`, a wild as `n` more, and the U of a Q used as QU as `2n + 1`.
    """
    for place in range(word.length):
        code = letters[place] - first_code + 1 + settings.letters * ((word.wilds >> place) & 1)
        row[place] = 2 * settings.letters + 1 if (word.qus << 1 >> place) & 1 else code


@helper
def describe_steps(
    settings: Record,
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
    numbers, length = numbering(settings), draft.move.length if player.spelled else 0
    if player.spelled:
        show_word(settings, draft.letters, 0, draft.move, spelled[0])
    for action in range(len(mask)):
        if not mask[action]:
            continue
        row = rows[action]
        if action < FIRST_DISCARD:
            _write(row, "draws", action == DRAW)
            _write(row, "takes", action == TAKE)
            _write(row, "lays", action == LAY)
            _write(row, "cards_gained", state.pile_size * (action == TAKE))
        elif action < numbers.first_natural:
            card = action - FIRST_DISCARD
            _write(row, "discards", 1)
            _write(row, "freezes", freezes(settings, card))
            _describe_card(settings, index, card, is_wild(settings, card), player.hand[card], row)
        elif action < numbers.old_word:
            letter, wild = card_of(settings, action)
            _write(row, "adds_card", 1)
            _write(row, "length", length + 1 + (action == numbers.q_as_qu))
            copies = draft.supply.wilds if wild else draft.supply.naturals[letter]
            _describe_card(settings, index, letter, wild, copies, row)
        elif action == numbers.old_word:
            _write(row, "adds_laid_word", 1)
            _write(row, "length", length + words[draft.move.target].length)
        elif action == numbers.submit:
            _write(row, "submits", 1)
            _write(row, "length", length)
        else:
            _write(row, "extends", 1)
            _write(row, "length", words[action - numbers.first_extend].length)


@helper
def _describe_card(settings: Record, index: Index, letter: int, wild: bool, copies: int, row: Array) -> None:
    _write(row, "wild", wild)
    _write(row, "bonus_card", (settings.bonus_letters >> letter) & (not wild))
    _write(row, "vowel", (settings.vowels >> letter) & 1)
    _write(row, "commonness", index.commonness[letter])
    _write(row, "copies", copies)
