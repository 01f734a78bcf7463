"""The public `Lexicon`: a word list with its tiers, and the views of its index."""

import functools
import hashlib
import os
import warnings
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.threads import run_sliced
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted, suggestion
from wordzoo.envs.files import existing_path
from wordzoo.envs.lexicon import store
from wordzoo.envs.lexicon.alphabet import ENGLISH, LONGEST_WORD, Alphabet
from wordzoo.envs.lexicon.anagrams import build_anagram_filter
from wordzoo.envs.lexicon.commonness import tiers_without_counts
from wordzoo.envs.lexicon.file_requests import Request, request_for
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.lexicon.graph_building import build_gaddag, build_word_graph
from wordzoo.envs.lexicon.languages import chosen_alphabet, name_of
from wordzoo.envs.lexicon.letter_counts import LetterCounts, build_letter_counts, mark_spellable
from wordzoo.envs.lexicon.reading import MOST_LINES, MOST_WORDS
from wordzoo.envs.lexicon.shipped import shipped_list
from wordzoo.envs.lexicon.tiers import COMMONEST_TIER, RAREST_TIER, min_vocabulary
from wordzoo.envs.lexicon.tile_sets import TileSet, set_from_frequencies, standard_set
from wordzoo.envs.limits import require_memory

LexiconSource: TypeAlias = "str | os.PathLike[str] | Lexicon"

SHIPPED = ("standard", "everyday")
# A digest is taken with each letter's code counted from the byte for "A", which for English is the word in ASCII.
_DIGESTED_BYTES = bytes([0, *((ord("A") + code) % 256 for code in range(255))])
_in_memory: "weakref.WeakValueDictionary[str, Lexicon]" = weakref.WeakValueDictionary()


class Lexicon:
    """An immutable set of words in upper case. A word's id is its place in alphabetical order.

    Make one with `load` or `from_words`. Each view of the index is built on first use and cached on disk.
    """

    def __init__(self, words: Array, tiers: Array, name: str, alphabet: Alphabet = ENGLISH) -> None:
        """`words` are sorted spellings, and `tiers` has an int8 for each."""
        self.name, self.alphabet = name, alphabet
        content = hashlib.sha256(words.tobytes().translate(_DIGESTED_BYTES))
        content.update(tiers.tobytes())
        if alphabet != ENGLISH:
            content.update(f"{alphabet.letters} {alphabet.vowels} {alphabet.language}".encode())
        self.digest = content.hexdigest()[:32]
        self._words, self.tiers = store.cached(self.digest, "words", lambda: (words, tiers))
        _in_memory.setdefault(self.digest, self)

    @staticmethod
    def load(
        source: LexiconSource,
        exclude: Iterable[str] = (),
        *,
        language: str | None = None,
        alphabet: str | Alphabet | None = None,
        vowels: str | None = None,
        counts: str | os.PathLike[str] | None = None,
        encoding: str | None = None,
        columns: str | Sequence[str] | None = None,
        key: str | None = None,
    ) -> "Lexicon":
        """Return the lexicon `"standard"` or `"everyday"`, or that of a word list's path, less any excluded words.

        A file is English, unless `language` is "de", "fr", "es", "pl" or "no", or `alphabet` gives other letters, with
        their `vowels`. `counts` is a second file, which says how common the words are.

        The other keywords settle what a file leaves open. `encoding` is a name such as `"cp1250"`. `columns` gives each
        column a role, as in `"skip,word,rank"`, or is `"words"` if every cell is a word. `key` names a list in JSON.
        """
        if not all(isinstance(name, str | None) for name in (encoding, key)):
            raise InputError(f"`encoding` and `key` must be text, not {quoted(encoding)} and {quoted(key)}.")
        if not isinstance(source, Lexicon | str | os.PathLike):
            raise InputError(f"A lexicon is a name, a path or a Lexicon, not {quoted(source)}. See Lexicon.from_words.")
        letters = chosen_alphabet(language, alphabet, vowels, over=getattr(source, "alphabet", None))
        if isinstance(source, Lexicon) or source in SHIPPED:
            if any(keyword is not None for keyword in (encoding, columns, key, counts)):
                keywords = "`counts`, `encoding`, `columns` and `key`"
                raise InputError(f"{keywords} apply only to a file, not to {quoted(source)}.")
            lexicon = (source if isinstance(source, Lexicon) else _shipped(source))._written_in(letters)
        elif (path := existing_path(source)) is None:
            hint = suggestion(source, SHIPPED)
            raise InputError(f"The lexicon {quoted(str(source))} is neither a file nor a shipped list. {hint}")
        else:
            lexicon = _from_file(request_for(path, letters, counts, encoding, columns, key))
        return lexicon._without(exclude)

    @staticmethod
    def from_words(
        words: Iterable[str],
        tiers: Mapping[str, int] | Sequence[int] | None = None,
        exclude: Iterable[str] = (),
        *,
        language: str | None = None,
        alphabet: str | Alphabet | None = None,
        vowels: str | None = None,
    ) -> "Lexicon":
        """Return a lexicon of these words, less any that are excluded. The keywords are those of `load`.

        `tiers` is a mapping by word, or a list in the words' order. An English word with no tier gets `standard`'s, or
        80. In another language its tier is guessed from its spelling.
        """
        alphabet = chosen_alphabet(language, alphabet, vowels)
        listed = _checked_words(words, "words", alphabet)
        if not 0 < len(listed) <= MOST_WORDS:
            raise InputError(f"A lexicon needs from 1 to {MOST_WORDS:,} words, not {len(listed):,}.")
        for word in listed:
            if not (alphabet.holds(word) and 2 <= len(word) <= LONGEST_WORD):
                span = alphabet.span.replace("-", " to ")
                raise InputError(f"The word {quoted(word)} is not 2 to {LONGEST_WORD} letters from {span}.")
        unique = np.unique(alphabet.spell_all(listed))
        levels = tiers_without_counts(unique, alphabet.is_english)[0]
        if tiers is not None:
            given = _checked_tiers(listed, tiers, alphabet)
            in_order = map(alphabet.read_spelling, unique)
            levels = np.array([given.get(word, tier) for word, tier in zip(in_order, levels, strict=True)], "i1")
        return Lexicon(unique, levels, "custom", alphabet)._without(exclude)

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return map(self.alphabet.read_spelling, self._words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word) is not None

    def __getitem__(self, word_id: int) -> str:
        return self.alphabet.read_spelling(self._words[word_id])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}: {len(self):,} words>"

    def __deepcopy__(self, memo: dict[int, Any]) -> "Lexicon":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        if self.name == "custom" and store.load(self.digest, "words") is None:  # no other process could find it
            return Lexicon, self.contents()
        return _find_again, (self.name, self.digest, self.alphabet)

    def contents(self) -> tuple[Array, Array, str, Alphabet]:
        """Return the constructor's arguments, from which a process on another machine can make this lexicon."""
        return self._words, self.tiers, self.name, self.alphabet

    def find(self, word: str) -> int | None:
        """Return the word's id, or None if the lexicon lacks it."""
        if not self.alphabet.holds(letters := self.alphabet.fold(word)):
            return None
        key = self.alphabet.spell(letters)
        place = int(self._words.searchsorted(key[:LONGEST_WORD]))
        return place if place < len(self) and self._words[place] == key else None

    def playable_id(self, word: str, vocabulary: int) -> int:
        """Return a word's id, or raise `IllegalMoveError` if a seat with this vocabulary may not play it."""
        word_id = self.find(word)
        if word_id is None:
            raise IllegalMoveError(f"{word} is not in the lexicon.")
        if self.min_vocabulary[word_id] > vocabulary:
            raise IllegalMoveError(
                f"{word} is in tier {self.tiers[word_id]}, above the seat's vocabulary of {vocabulary}."
            )
        return word_id

    def tier(self, word: str) -> int:
        """Return how rare a word is, from 10 to 80."""
        word_id = self.find(word)
        if word_id is None:
            raise InputError(f"{quoted(word)} is not in the lexicon {self.name}.")
        return int(self.tiers[word_id])

    def spellable(self, hands: Sequence[str] | Array, vocabulary: int | None = None) -> Array:
        """Return which words each hand spells, as bools `(hands, words)` whose columns are word ids.

        A hand is a string with `?` for a blank, or a count for each letter and then, optionally, a count of blanks.
        """
        require_memory(len(hands) * len(self), f"A mask of {len(hands):,} hands by {len(self):,} words")
        counts = _hand_counts(hands, self.alphabet)
        mask = np.zeros((len(counts), len(self)), bool)
        run_sliced(mark_spellable, len(counts), self.letter_counts, counts, mask)
        return mask if vocabulary is None else mask & (self.min_vocabulary <= checked_tier(vocabulary, "vocabulary"))

    @functools.cached_property
    def graph(self) -> WordGraph:
        """The word graph, which is walked from the first letter on."""
        return WordGraph(*store.cached(self.digest, "graph", lambda: build_word_graph(self._words)))

    @functools.cached_property
    def gaddag(self) -> Array:
        """The graph that grows a word outward from any of its letters, as int64 `(edges,)`."""
        return store.cached(self.digest, "gaddag", lambda: [build_gaddag(self._words)])[0]

    @functools.cached_property
    def anagram_filter(self) -> Array:
        """A filter that rules out most sets of letters that spell no word."""
        return store.cached(self.digest, "anagram-filter", lambda: [build_anagram_filter(self.spellings)])[0]

    @functools.cached_property
    def letter_counts(self) -> LetterCounts:
        """The bit planes that say which words a hand can spell."""
        build = functools.partial(build_letter_counts, self._words, len(self.alphabet))
        return LetterCounts(*store.cached(self.digest, "counts", build))

    @functools.cached_property
    def min_vocabulary(self) -> Array:
        """The least vocabulary that may play each word, as int8 `(words,)`."""
        return store.cached(self.digest, "min_vocabulary", lambda: [min_vocabulary(self._words, self.tiers)])[0]

    @functools.cached_property
    def spellings(self) -> Array:
        """Each word's letter codes plus one, with zeros after its end, as int8 `(words, 32)`."""
        return self._words.view(np.int8).reshape(len(self), LONGEST_WORD)

    @functools.cached_property
    def tile_set(self) -> TileSet:
        """The language's standard tiles, or else tiles that follow from how often each letter occurs in the words."""
        return standard_set(self.alphabet) or set_from_frequencies(self.spellings, self.alphabet)

    def _written_in(self, alphabet: Alphabet) -> "Lexicon":
        """Words that are read already can take other vowels, but no other letters."""
        if alphabet == self.alphabet:
            return self
        if (alphabet.letters, alphabet.language) != (self.alphabet.letters, self.alphabet.language):
            raise InputError(
                f"The lexicon {self.name} is in {name_of(self.alphabet)}. "
                f"To play in {name_of(alphabet)}, give the path of such a word list as `lexicon`."
            )
        return Lexicon(self._words, self.tiers, self.name, alphabet)

    def _without(self, exclude: Iterable[str]) -> "Lexicon":
        words = _checked_words(exclude, "exclude", self.alphabet)
        excluded = [word_id for word in words if (word_id := self.find(word)) is not None]
        if not excluded:
            return self
        if len(set(excluded)) == len(self):
            raise InputError("No word is left once those in `exclude` are taken out.")
        return Lexicon(np.delete(self._words, excluded), np.delete(self.tiers, excluded), "custom", self.alphabet)


def checked_tier(tier: object, subject: str) -> int:
    if not isinstance(tier, int | np.integer) or not COMMONEST_TIER <= tier <= RAREST_TIER:
        raise InputError(f"{subject} must be a tier from {COMMONEST_TIER} to {RAREST_TIER}, not {quoted(tier)}.")
    return int(tier)


@functools.cache
def _shipped(name: str) -> Lexicon:
    return Lexicon(*shipped_list(name), name)


@functools.lru_cache(maxsize=8)
def _from_file(request: Request) -> Lexicon:
    spellings, tiers, warning = request.read()
    if warning:
        warnings.warn(warning, stacklevel=3)
    return Lexicon(spellings, tiers, request.name, request.alphabet)


def _find_again(name: str, digest: str, alphabet: Alphabet) -> Lexicon:
    """Return the lexicon that a pickle names."""
    if (loaded := _in_memory.get(digest)) is not None:
        return loaded
    if arrays := store.load(digest, "words"):
        return Lexicon(arrays[0], arrays[1], name, alphabet)
    findable = name in SHIPPED or Path(name).is_file()
    if findable and (lexicon := Lexicon.load(name, alphabet=alphabet)).digest == digest:
        return lexicon
    raise InputError(f"This pickle needs the lexicon {name} ({digest}), which is gone or has changed. Load it first.")


def _checked_words(words: Iterable[str], subject: str, alphabet: Alphabet) -> list[str]:
    listed = list(islice(words, MOST_LINES + 1)) if isinstance(words, Iterable) and not isinstance(words, str) else None
    if listed is None or not all(isinstance(word, str) for word in listed):
        raise InputError(f"`{subject}` must be a list of words, not {quoted(words)}.")
    if len(listed) > MOST_LINES:
        raise InputError(f"`{subject}` is over the limit of {MOST_LINES:,} entries.")
    return [alphabet.fold(word.strip()) for word in listed]


def _checked_tiers(words: list[str], tiers: Mapping[str, int] | Sequence[int], alphabet: Alphabet) -> dict[str, int]:
    if isinstance(tiers, Mapping):
        words, tiers = _checked_words(tiers, "tiers", alphabet), list(tiers.values())
    if not isinstance(tiers, Sequence | np.ndarray):
        raise InputError(f"`tiers` must be a mapping by word, or a list in the words' order, not {quoted(tiers)}.")
    if len(tiers) != len(words):
        raise InputError(f"There are {len(words):,} words but {len(tiers):,} tiers.")
    lowest: dict[str, int] = {}
    for word, tier in zip(words, tiers, strict=True):
        lowest[word] = min(checked_tier(tier, f"The tier of {word}"), lowest.get(word, RAREST_TIER))
    return lowest


def _hand_counts(hands: Sequence[str] | Array, alphabet: Alphabet) -> Array:
    if isinstance(hands, str):
        raise InputError(f"`hands` must be a list of hands, such as [{quoted(hands)}].")
    size = len(alphabet)
    counts = np.zeros((len(hands), size + 1), np.int64)
    for row, hand in enumerate(hands):
        if isinstance(hand, str):
            if not alphabet.holds(letters := hand.replace("?", "")):
                raise InputError(
                    f"The hand {quoted(hand)} may hold only the letters {alphabet.span}, and ? for a blank."
                )
            counts[row] = *alphabet.to_counts(letters.upper())[:size], hand.count("?")
            continue
        numbers = np.asarray(hand)
        if numbers.shape not in ((size,), (size + 1,)) or numbers.dtype.kind not in "iu" or numbers.min() < 0:
            forms = f"a string, or {size} or {size + 1} whole counts from 0 up"
            raise InputError(f"Hand {row} must be {forms}, not {quoted(hand)}.")
        counts[row, : len(numbers)] = np.minimum(numbers, LONGEST_WORD)
    return counts
