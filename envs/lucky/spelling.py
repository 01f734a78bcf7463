"""LUCKY one card at a time. A step is allowed if some legal word can be finished after it."""

from numba import int64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.core.records import PLAYS, SPELLS, Choices, Plan
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, letter_at
from wordzoo.envs.lexicon.graph import WordGraph, walk, word_id
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.lucky.extensions import extension_at, is_repeat, next_entry
from wordzoo.envs.lucky.fitting import blank_move, complete, first_places
from wordzoo.envs.lucky.index import LENGTH, LONGER_WORD, OFFSET, Index
from wordzoo.envs.lucky.new_words import NOWHERE, WordSets, find_words, first_in_all, new_word_sets
from wordzoo.envs.lucky.scoring import word_value
from wordzoo.envs.lucky.state import DISCARD, DRAW, EXTEND, LAY, MOVE, TAKE, Arrays
from wordzoo.envs.lucky.step_rows import describe_steps
from wordzoo.envs.lucky.steps import DRAFT, FIRST_DISCARD, add_card, numbering, read_steps
from wordzoo.envs.lucky.supply import SUPPLY, gather

_NO_CARD = -1


@kernel
def fill_choices(
    start: int,
    stop: int,
    settings: Record,
    index: Index,
    graph: WordGraph,
    arrays: Arrays,
    games: Array,
    seats: Array,
    choices: Choices,
    spelled: Array,
) -> None:
    supply, draft, sets = stack_array(1, SUPPLY)[0], stack_array(1, DRAFT)[0], new_word_sets(index)
    for row in range(start, stop):
        state, player, mask = arrays.states[games[row]], arrays.players[games[row], seats[row]], choices.mask[row]
        if not player.to_act:
            continue
        words = arrays.words[games[row], seats[row], : player.word_count]
        if not player.spelled:
            _allow_beginnings(settings, index, state, player, words, supply, sets, mask)
        else:
            read_steps(settings, index, state, player, words, draft)
            gather(settings, state, player, int64(draft.move.kind), int64(RAREST_TIER), supply)
            if draft.move.kind == EXTEND:
                _allow_in_extension(settings, index, words[draft.move.target], supply, draft, mask)
            else:
                _allow_in_new_word(settings, index, graph, supply, sets, draft, mask)
        describe_steps(settings, index, state, player, words, draft, mask, choices.features[row], spelled[row])


@helper
def _allow_beginnings(
    settings: Record,
    index: Index,
    state: Record,
    player: Record,
    words: Array,
    supply: Record,
    sets: WordSets,
    mask: Array,
) -> None:
    numbers = numbering(settings)
    kind, move = int64(LAY if state.drawn else TAKE), stack_array(1, MOVE)[0]
    gather(settings, state, player, kind, int64(RAREST_TIER), supply)
    mask[DRAW], mask[kind] = not state.drawn, find_words(settings, index, supply, sets)[1] > 0
    if not state.drawn:
        return
    for card in range(settings.letters):
        mask[FIRST_DISCARD + card] = player.hand[card] > 0
    gather(settings, state, player, int64(EXTEND), int64(RAREST_TIER), supply)
    for target in range(len(words)):
        entry = -1
        while not (mask[numbers.first_extend + target] or is_repeat(words, target)):
            entry = next_entry(settings, index, supply, words[target], entry + 1)
            if entry < 0:
                break
            mask[numbers.first_extend + target] = extension_at(settings, index, supply, words, target, entry, move)


@helper
def _allow_in_new_word(
    settings: Record, index: Index, graph: WordGraph, supply: Record, sets: WordSets, draft: Record, mask: Array
) -> None:
    """For each next letter, try the legal words that start so, only until each card for that letter has one."""
    end, so_far, starts = find_words(settings, index, supply, sets)[0], draft.move.length, index.counts.length_starts
    word = word_id(graph, draft.letters, so_far)
    if word >= 0 and so_far >= supply.fewest_letters and index.min_vocabulary[word] <= supply.vocabulary:
        mask[numbering(settings).submit] = _leads_to(
            settings, index.spellings[word], int64(so_far), draft, int64(_NO_CARD), int64(0)
        )
    for letter in range(settings.letters if so_far < LONGEST_WORD else 0):
        draft.letters[so_far] = letter
        node, first_word = walk(graph, draft.letters, so_far + 1)
        for length in range(so_far + 1, LONGEST_WORD + 1 if node else 0):
            last = min(starts[length + 1], end)
            position = _first_from(index.counts.words, starts[length], last, first_word) - 1
            while _is_unsettled(settings, draft, letter, mask):
                position = first_in_all(sets.legal, sets.legal, sets.legal, position + 1, last)
                if position == NOWHERE or not _starts_with(
                    index.spellings[index.counts.words[position]], draft, so_far + 1
                ):
                    break
                _allow_cards(settings, index.spellings[index.counts.words[position]], length, draft, int64(0), mask)


@helper
def _allow_in_extension(
    settings: Record, index: Index, old: Record, supply: Record, draft: Record, mask: Array
) -> None:
    so_far, entry, numbers = draft.move.length, -1, numbering(settings)
    while True:
        entry = next_entry(settings, index, supply, old, entry + 1)
        if entry < 0:
            return
        found = index.entries[entry]
        spelling, length, offset = index.spellings[found[LONGER_WORD]], int64(found[LENGTH]), found[OFFSET]
        in_place = offset >= so_far if draft.awaits_old_word else offset == draft.move.offset
        if not (in_place and length >= so_far and _starts_with(spelling, draft, int64(so_far))):
            continue
        old_places = first_places(old.length) << offset
        if so_far == length or (draft.awaits_old_word and so_far == offset):
            action = numbers.old_word if draft.awaits_old_word else numbers.submit
            mask[action] = mask[action] or _leads_to(settings, spelling, length, draft, int64(_NO_CARD), old_places)
        else:
            _allow_cards(settings, spelling, length, draft, old_places, mask)


@helper
def _first_from(words: Array, low: int, high: int, word: int) -> int:
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if words[middle] < word else (low, middle)
    return low


@helper
def _starts_with(spelling: Array, draft: Record, count: int) -> bool:
    place = 0
    while place < count and letter_at(spelling, place) == draft.letters[place]:
        place += 1
    return place == count


@helper
def _is_unsettled(settings: Record, draft: Record, letter: int, mask: Array) -> bool:
    """Return whether a held card for this letter is not yet known to lead anywhere."""
    numbers = numbering(settings)
    by_natural = not mask[numbers.first_natural + letter] or (letter == settings.q and not mask[numbers.q_as_qu])
    return bool(
        (draft.supply.naturals[letter] and by_natural) or (draft.supply.wilds and not mask[numbers.first_wild + letter])
    )


@helper
def _allow_cards(settings: Record, spelling: Array, length: int, draft: Record, old_places: int, mask: Array) -> None:
    """Allow each card for the word's next letter after which the word can be finished."""
    place, numbers = draft.move.length, numbering(settings)
    letter = letter_at(spelling, place)
    pairs = (
        letter == settings.q
        and place + 1 < length
        and letter_at(spelling, place + 1) == settings.u
        and not (old_places >> (place + 1)) & 1
    )
    for action in (numbers.first_natural + letter, numbers.first_wild + letter, numbers.q_as_qu):
        if not mask[action] and (pairs or action != numbers.q_as_qu):
            mask[action] = _leads_to(settings, spelling, length, draft, action, old_places)


@helper
def _leads_to(settings: Record, spelling: Array, length: int, draft: Record, action: int, old_places: int) -> bool:
    trials = stack_array(1, DRAFT)
    trials[0] = draft
    trial = trials[0]
    if action != _NO_CARD and not add_card(settings, trial, action):
        return False
    filled, trial.move.length = first_places(trial.move.length) | old_places, length
    return complete(settings, trial.supply, spelling, filled, trial.move)


@kernel
def finish_spelling(settings: Record, index: Index, graph: WordGraph, arrays: Arrays, plan: Plan) -> None:
    draft, numbers = stack_array(1, DRAFT)[0], numbering(settings)
    for row in range(len(plan.games)):
        game, seat, action = plan.games[row], plan.seats[row], plan.actions[row]
        if plan.outcomes[row] != SPELLS:
            continue
        if action == DRAW or FIRST_DISCARD <= action < numbers.first_natural:
            blank_move(plan.moves[row], int64(DRAW if action == DRAW else DISCARD), int64(0), int64(0))
            plan.moves[row].card, plan.outcomes[row] = max(action - FIRST_DISCARD, int64(0)), PLAYS
        elif action == numbers.submit:
            words = arrays.words[game, seat, : arrays.players[game, seat].word_count]
            read_steps(settings, index, arrays.states[game], arrays.players[game, seat], words, draft)
            draft.move.word = word_id(graph, draft.letters, draft.move.length)
            draft.move.score += word_value(settings, index.spellings[draft.move.word], draft.move)
            plan.moves[row], plan.outcomes[row] = draft.move, PLAYS
