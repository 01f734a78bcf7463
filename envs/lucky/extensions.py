"""The ways in which a seat may extend its laid words."""

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import count_bits, new_array, prefetch
from wordzoo.envs.compiled.jit import allocating, helper, inlined
from wordzoo.envs.lexicon.alphabet import ALL_LETTERS
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky.fitting import blank_extension, complete
from wordzoo.envs.lucky.index import ADDED_LETTERS, LENGTH, LONGER_WORD, OFFSET, Index
from wordzoo.envs.lucky.state import MOVE

_ENTRIES_AHEAD = 16  # the longer words lie far apart in memory


@helper
def is_repeat(words: Array, target: int) -> bool:
    """Return whether the same word was laid before with the same cards: extending either is one move."""
    word, repeats = words[target], False
    for other in words[:target]:
        repeats |= (other.word == word.word) & (other.wilds == word.wilds) & (other.qus == word.qus)
    return repeats


@inlined
def next_entry(settings: Record, index: Index, supply: Record, old: Record, entry: int) -> int:
    """Return the first of the old word's entries from this one on that passes the quick tests, or -1."""
    held = supply.letters | (supply.naturals[settings.q] > 0) * (1 << settings.u)
    lacking = ALL_LETTERS & ~held  # an entry is int32, so the last letter's bit reads as a sign
    longest = old.length + supply.total - 1 + supply.naturals[settings.q]
    for place in range(max(entry, index.first_entry[old.word]), index.first_entry[old.word + 1]):
        found = index.entries[place]
        if found[LENGTH] > longest:
            break
        if count_bits(found[ADDED_LETTERS] & lacking) <= supply.wilds and (
            supply.vocabulary >= RAREST_TIER or index.min_vocabulary[found[LONGER_WORD]] <= supply.vocabulary
        ):
            return place
    return -1


@inlined
def extension_at(
    settings: Record, index: Index, supply: Record, words: Array, target: int, entry: int, move: Record
) -> bool:
    found = index.entries[entry]
    filled = blank_extension(move, words[target], target, found[LONGER_WORD], found[LENGTH], found[OFFSET])
    return complete(settings, supply, index.spellings[move.word], filled, move)


@allocating
def list_extensions(settings: Record, index: Index, supply: Record, words: Array) -> Array:
    """Return one move for each laid word and longer word."""
    most = 1
    for old in words:
        most += index.first_entry[old.word + 1] - index.first_entry[old.word]
    moves, count = new_array(most, MOVE), 0
    for target in range(len(words)):
        if is_repeat(words, target):
            continue
        entry, latest = -1, -1
        while True:
            entry = next_entry(settings, index, supply, words[target], entry + 1)
            if entry < 0:
                break
            prefetch(
                index.spellings[index.entries[min(entry + _ENTRIES_AHEAD, len(index.entries) - 1), LONGER_WORD]], 0
            )
            longer = index.entries[entry, LONGER_WORD]
            if longer != latest and extension_at(settings, index, supply, words, target, entry, moves[count]):
                count, latest = count + 1, longer
    return moves[:count]  # type: ignore[no-any-return]
