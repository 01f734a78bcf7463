"""LUCKY one card at a time. A step is allowed if some legal word can be finished after it."""

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.core.records import PLAYS, SPELLS, Choices
from wordzoo.envs.letters import LONGEST_WORD
from wordzoo.envs.lexicon.graph import WordGraph, walk, word_id
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky.extensions import extension_at, is_repeat, next_entry
from wordzoo.envs.lucky.fitting import blank_move, complete, first_places
from wordzoo.envs.lucky.index import LENGTH, LONGER_WORD, OFFSET, Index
from wordzoo.envs.lucky.new_words import NOWHERE, WordSets, find_words, first_in_all, new_word_sets
from wordzoo.envs.lucky.picking import Table
from wordzoo.envs.lucky.records import DISCARD, DRAW, EXTEND, LAY, MOVE, TAKE, Q, U
from wordzoo.envs.lucky.scoring import word_value
from wordzoo.envs.lucky.step_rows import describe_steps
from wordzoo.envs.lucky.steps import (
    DRAFT,
    FIRST_DISCARD,
    FIRST_EXTEND,
    FIRST_NATURAL,
    FIRST_WILD,
    OLD_WORD,
    Q_AS_QU,
    SUBMIT,
    add_card,
    read_steps,
)
from wordzoo.envs.lucky.supply import SUPPLY, gather

_NO_CARD = -1


@kernel
def fill_choices(
    start: int,
    stop: int,
    rules: Record,
    index: Index,
    graph: WordGraph,
    table: Table,
    games: Array,
    seats: Array,
    choices: Choices,
    spelled: Array,
) -> None:
    supply, draft, sets = stack_array(1, SUPPLY)[0], stack_array(1, DRAFT)[0], new_word_sets(index)
    for row in range(start, stop):
        state, player, mask = table.states[games[row]], table.players[games[row], seats[row]], choices.mask[row]
        if not player.to_act:
            continue
        words = table.words[games[row], seats[row], : player.word_count]
        if not player.spelled:
            _allow_beginnings(rules, index, state, player, words, supply, sets, mask)
        else:
            read_steps(rules, index, state, player, words, draft)
            gather(rules, state, player, int64(draft.move.kind), int64(RAREST_TIER), supply)
            if draft.move.kind == EXTEND:
                _allow_in_extension(rules, index, words[draft.move.target], supply, draft, mask)
            else:
                _allow_in_new_word(rules, index, graph, supply, sets, draft, mask)
        describe_steps(rules, index, state, player, words, draft, mask, choices.features[row], spelled[row])


@helper
def _allow_beginnings(
    rules: Record,
    index: Index,
    state: Record,
    player: Record,
    words: Array,
    supply: Record,
    sets: WordSets,
    mask: Array,
) -> None:
    kind, move = int64(LAY if state.drawn else TAKE), stack_array(1, MOVE)[0]
    gather(rules, state, player, kind, int64(RAREST_TIER), supply)
    mask[DRAW], mask[kind] = not state.drawn, find_words(rules, index, supply, sets)[1] > 0
    if not state.drawn:
        return
    for card in range(26):
        mask[FIRST_DISCARD + card] = player.hand[card] > 0
    gather(rules, state, player, int64(EXTEND), int64(RAREST_TIER), supply)
    for target in range(len(words)):
        entry = -1
        while not (mask[FIRST_EXTEND + target] or is_repeat(words, target)):
            entry = next_entry(index, supply, words[target], entry + 1)
            if entry < 0:
                break
            mask[FIRST_EXTEND + target] = extension_at(rules, index, supply, words, target, entry, move)


@helper
def _allow_in_new_word(
    rules: Record, index: Index, graph: WordGraph, supply: Record, sets: WordSets, draft: Record, mask: Array
) -> None:
    """For each next letter, try the legal words that start so, only until each card for that letter has one."""
    end, so_far, starts = find_words(rules, index, supply, sets)[0], draft.move.length, index.counts.length_starts
    word = word_id(graph, draft.letters, so_far)
    if word >= 0 and so_far >= supply.fewest_letters and index.needed[word] <= supply.vocabulary:
        mask[SUBMIT] = _leads_to(rules, index.spellings[word], int64(so_far), draft, int64(_NO_CARD), int64(0))
    for letter in range(26 if so_far < LONGEST_WORD else 0):
        draft.letters[so_far] = letter
        node, first_word = walk(graph, draft.letters, so_far + 1)
        for length in range(so_far + 1, LONGEST_WORD + 1 if node else 0):
            last = min(starts[length + 1], end)
            position = _first_from(index.counts.words, starts[length], last, first_word) - 1
            while _is_unsettled(draft, letter, mask):
                position = first_in_all(sets.legal, sets.legal, sets.legal, position + 1, last)
                if position == NOWHERE or not _starts_with(
                    index.spellings[index.counts.words[position]], draft, so_far + 1
                ):
                    break
                _allow_cards(rules, index.spellings[index.counts.words[position]], length, draft, int64(0), mask)


@helper
def _allow_in_extension(rules: Record, index: Index, old: Record, supply: Record, draft: Record, mask: Array) -> None:
    so_far, entry = draft.move.length, -1
    while True:
        entry = next_entry(index, supply, old, entry + 1)
        if entry < 0:
            return
        found = index.entries[entry]
        spelling, length, offset = index.spellings[found[LONGER_WORD]], int64(found[LENGTH]), found[OFFSET]
        in_place = offset >= so_far if draft.awaits_old_word else offset == draft.move.offset
        if not (in_place and length >= so_far and _starts_with(spelling, draft, int64(so_far))):
            continue
        old_places = first_places(old.length) << offset
        if so_far == length or (draft.awaits_old_word and so_far == offset):
            action = OLD_WORD if draft.awaits_old_word else SUBMIT
            mask[action] = mask[action] or _leads_to(rules, spelling, length, draft, int64(_NO_CARD), old_places)
        else:
            _allow_cards(rules, spelling, length, draft, old_places, mask)


@helper
def _first_from(words: Array, low: int, high: int, word: int) -> int:
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if words[middle] < word else (low, middle)
    return low


@helper
def _starts_with(spelling: Array, draft: Record, count: int) -> bool:
    place = 0
    while place < count and spelling[place] - 65 == draft.letters[place]:
        place += 1
    return place == count


@helper
def _is_unsettled(draft: Record, letter: int, mask: Array) -> bool:
    """Whether a held card for this letter is not yet known to lead anywhere."""
    by_natural = not mask[FIRST_NATURAL + letter] or (letter == Q and not mask[Q_AS_QU])
    return bool(
        (draft.supply.naturals[letter] and by_natural) or (draft.supply.wilds and not mask[FIRST_WILD + letter])
    )


@helper
def _allow_cards(rules: Record, spelling: Array, length: int, draft: Record, old_places: int, mask: Array) -> None:
    """Allow each card for the word's next letter after which the word can be finished."""
    place = draft.move.length
    letter = spelling[place] - 65
    pairs = letter == Q and place + 1 < length and spelling[place + 1] - 65 == U and not (old_places >> (place + 1)) & 1
    for action in (FIRST_NATURAL + letter, FIRST_WILD + letter, int64(Q_AS_QU)):
        if not mask[action] and (pairs or action != Q_AS_QU):
            mask[action] = _leads_to(rules, spelling, length, draft, action, old_places)


@helper
def _leads_to(rules: Record, spelling: Array, length: int, draft: Record, action: int, old_places: int) -> bool:
    trials = stack_array(1, DRAFT)
    trials[0] = draft
    trial = trials[0]
    if action != _NO_CARD and not add_card(trial, action):
        return False
    filled, trial.move.length = first_places(trial.move.length) | old_places, length
    return complete(rules, trial.supply, spelling, filled, trial.move)


@kernel
def finish_spelling(
    rules: Record,
    index: Index,
    graph: WordGraph,
    table: Table,
    games: Array,
    seats: Array,
    actions: Array,
    moves: Array,
    outcomes: Array,
) -> None:
    draft = stack_array(1, DRAFT)[0]
    for row in range(len(games)):
        game, seat, action = games[row], seats[row], actions[row]
        if outcomes[row] != SPELLS:
            continue
        if action == DRAW or FIRST_DISCARD <= action < FIRST_NATURAL:
            blank_move(moves[row], DRAW if action == DRAW else DISCARD, 0, 0)
            moves[row].card, outcomes[row] = max(action - FIRST_DISCARD, 0), PLAYS
        elif action == SUBMIT:
            words = table.words[game, seat, : table.players[game, seat].word_count]
            read_steps(rules, index, table.states[game], table.players[game, seat], words, draft)
            draft.move.word = word_id(graph, draft.letters, draft.move.length)
            draft.move.score += word_value(rules, index.spellings[draft.move.word], draft.move)
            moves[row], outcomes[row] = draft.move, PLAYS
