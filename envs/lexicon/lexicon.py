"""The public `Lexicon`: a word list with its tiers, and the views of its index."""

import functools
import gzip
import hashlib
import os
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.threads import run_sliced
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted, suggestion
from wordzoo.envs.files import existing_path, read_bytes
from wordzoo.envs.letters import LONGEST_WORD, is_letters, to_counts
from wordzoo.envs.lexicon import store
from wordzoo.envs.lexicon.anagrams import build_anagram_filter
from wordzoo.envs.lexicon.graph import WordGraph
from wordzoo.envs.lexicon.graph_building import build_gaddag, build_word_graph
from wordzoo.envs.lexicon.letter_counts import LetterCounts, build_letter_counts, mark_spellable
from wordzoo.envs.lexicon.reading import MOST_BYTES, MOST_LINES, MOST_WORDS, plain_word, read_word_file
from wordzoo.envs.lexicon.tiers import COMMONEST_TIER, EVERYDAY_TIER, RAREST_TIER, tiers_from_counts, vocabulary_needed
from wordzoo.envs.limits import require_memory

LexiconSource: TypeAlias = "str | os.PathLike[str] | Lexicon"

SHIPPED = ("standard", "everyday")
_SHIPPED_FILE = Path(__file__).parent / "data" / "standard.txt.gz"
_WORD = f"S{LONGEST_WORD}"
_in_memory: "weakref.WeakValueDictionary[str, Lexicon]" = weakref.WeakValueDictionary()


class Lexicon:
    """An immutable set of words in upper case. A word's id is its place in alphabetical order.

    Make one with `load` or `from_words`. Each view of the index is built on first use and cached on disk.
    """

    def __init__(self, words: Array, tiers: Array, name: str) -> None:
        self.name = name
        self.digest = hashlib.sha256(words.tobytes() + tiers.tobytes()).hexdigest()[:32]
        self._words, self.tiers = store.cached(self.digest, "words", lambda: (words, tiers))
        _in_memory.setdefault(self.digest, self)

    @staticmethod
    def load(source: LexiconSource, exclude: Iterable[str] = ()) -> "Lexicon":
        """`"standard"`, `"everyday"` or the path of a word list, less any excluded words."""
        if isinstance(source, Lexicon):
            lexicon = source
        elif not isinstance(source, str | os.PathLike):
            raise InputError(f"A lexicon is a name, a path or a Lexicon, not {quoted(source)}. See Lexicon.from_words.")
        elif source in SHIPPED:
            lexicon = _shipped(source)
        elif (path := existing_path(source)) is None:
            hint = suggestion(source, SHIPPED)
            raise InputError(f"The lexicon {quoted(str(source))} is neither a file nor a shipped list. {hint}")
        else:
            content_hash = hashlib.sha256(read_bytes(path, "word list", MOST_BYTES)).digest()
            lexicon = _from_file(path.absolute(), content_hash)
        return lexicon._without(exclude)

    @staticmethod
    def from_words(
        words: Iterable[str], tiers: Mapping[str, int] | Sequence[int] | None = None, exclude: Iterable[str] = ()
    ) -> "Lexicon":
        """A lexicon of these words. `tiers` is by word or in the words' order; any other is `standard`'s, or 80."""
        listed = _checked_words(words, "words")
        if not 0 < len(listed) <= MOST_WORDS:
            raise InputError(f"A lexicon needs from 1 to {MOST_WORDS:,} words, not {len(listed):,}.")
        for word in listed:
            if not (is_letters(word) and 2 <= len(word) <= LONGEST_WORD):
                raise InputError(f"The word {quoted(word)} is not 2 to {LONGEST_WORD} letters from A to Z.")
        unique = np.unique(np.array(listed, _WORD))
        levels = _standard_tiers(unique)
        if tiers is not None:
            given = _checked_tiers(listed, tiers)
            levels = np.array([given.get(word.decode(), tier) for word, tier in zip(unique, levels, strict=True)], "i1")
        return Lexicon(unique, levels, "custom")._without(exclude)

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return (word.decode() for word in self._words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.find(word) is not None

    def __getitem__(self, word_id: int) -> str:
        return str(self._words[word_id].decode())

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
            return Lexicon, (self._words, self.tiers, self.name)
        return _find_again, (self.name, self.digest)

    def find(self, word: str) -> int | None:
        """The word's id, or None if it is not here."""
        key = plain_word(word).encode(errors="replace")
        place = int(self._words.searchsorted(key[:LONGEST_WORD]))
        return place if place < len(self) and self._words[place] == key else None

    def playable_id(self, word: str, vocabulary: int) -> int:
        """The id of a word that a seat with this vocabulary may play."""
        word_id = self.find(word)
        if word_id is None:
            raise IllegalMoveError(f"{word} is not in the lexicon.")
        if self.vocabulary_needed[word_id] > vocabulary:
            raise IllegalMoveError(
                f"{word} is in tier {self.tiers[word_id]}, above the seat's vocabulary of {vocabulary}."
            )
        return word_id

    def tier(self, word: str) -> int:
        word_id = self.find(word)
        if word_id is None:
            raise InputError(f"{quoted(word)} is not in the lexicon {self.name}.")
        return int(self.tiers[word_id])

    def spellable(self, hands: Sequence[str] | Array, vocabulary: int | None = None) -> Array:
        """Which words each hand spells: a boolean mask, one row a hand and one column a word id.

        A hand is a string with `?` for a blank, or a row of 26 letter counts and, optionally, a count of blanks.
        """
        require_memory(len(hands) * len(self), f"A mask of {len(hands):,} hands by {len(self):,} words")
        counts = _hand_counts(hands)
        mask = np.zeros((len(counts), len(self)), bool)
        run_sliced(mark_spellable, len(counts), self.letter_counts, counts, mask)
        return mask if vocabulary is None else mask & (self.vocabulary_needed <= checked_tier(vocabulary, "vocabulary"))

    @functools.cached_property
    def graph(self) -> WordGraph:
        return WordGraph(*store.cached(self.digest, "graph", lambda: build_word_graph(self._words)))

    @functools.cached_property
    def gaddag(self) -> Array:
        return store.cached(self.digest, "gaddag", lambda: [build_gaddag(self._words)])[0]

    @functools.cached_property
    def anagram_filter(self) -> Array:
        return store.cached(self.digest, "anagrams", lambda: [build_anagram_filter(self.spellings)])[0]

    @functools.cached_property
    def letter_counts(self) -> LetterCounts:
        return LetterCounts(*store.cached(self.digest, "counts", lambda: build_letter_counts(self._words)))

    @functools.cached_property
    def vocabulary_needed(self) -> Array:
        return store.cached(self.digest, "needed", lambda: [vocabulary_needed(self._words, self.tiers)])[0]

    @functools.cached_property
    def spellings(self) -> Array:
        """One row of ASCII codes for each word, padded with zeros."""
        return self._words.view(np.int8).reshape(len(self), LONGEST_WORD)

    def _without(self, exclude: Iterable[str]) -> "Lexicon":
        excluded = [word_id for word in _checked_words(exclude, "exclude") if (word_id := self.find(word)) is not None]
        if not excluded:
            return self
        if len(set(excluded)) == len(self):
            raise InputError("No word is left once those in `exclude` are taken out.")
        return Lexicon(np.delete(self._words, excluded), np.delete(self.tiers, excluded), "custom")


def checked_tier(tier: object, subject: str) -> int:
    if not isinstance(tier, int | np.integer) or not COMMONEST_TIER <= tier <= RAREST_TIER:
        raise InputError(f"{subject} must be a tier from {COMMONEST_TIER} to {RAREST_TIER}, not {quoted(tier)}.")
    return int(tier)


@functools.cache
def _shipped(name: str) -> Lexicon:
    packed = _SHIPPED_FILE.read_bytes()

    def unpack() -> tuple[Array, Array]:
        fields = gzip.decompress(packed).split()
        words, tiers = np.array(fields[::2], _WORD), np.array(list(map(int, fields[1::2])), np.int8)
        kept = vocabulary_needed(words, tiers) <= (EVERYDAY_TIER if name == "everyday" else RAREST_TIER)
        return words[kept], tiers[kept]

    words, tiers = store.cached(hashlib.sha256(packed).hexdigest()[:32], name, unpack)
    return Lexicon(words, tiers, name)


@functools.lru_cache(maxsize=8)
def _from_file(path: Path, content_hash: bytes) -> Lexicon:
    counts = read_word_file(path)
    listed = sorted(counts)
    words, frequencies = np.array(listed, _WORD), [counts[word] for word in listed]
    if len(set(frequencies)) == 1:
        return Lexicon(words, _standard_tiers(words), str(path))
    return Lexicon(words, tiers_from_counts(np.array(frequencies), _shipped("standard").tiers), str(path))


def _find_again(name: str, digest: str) -> Lexicon:
    """The lexicon that a pickle names."""
    if (loaded := _in_memory.get(digest)) is not None:
        return loaded
    if arrays := store.load(digest, "words"):
        return Lexicon(arrays[0], arrays[1], name)
    if (name in SHIPPED or Path(name).is_file()) and (lexicon := Lexicon.load(name)).digest == digest:
        return lexicon
    raise InputError(f"This pickle needs the lexicon {name} ({digest}), which is gone or has changed. Load it first.")


def _standard_tiers(words: Array) -> Array:
    standard = _shipped("standard")
    places = np.minimum(standard._words.searchsorted(words), len(standard) - 1)
    return np.where(standard._words[places] == words, standard.tiers[places], RAREST_TIER).astype(np.int8)


def _checked_words(words: Iterable[str], subject: str) -> list[str]:
    listed = list(islice(words, MOST_LINES + 1)) if isinstance(words, Iterable) and not isinstance(words, str) else None
    if listed is None or not all(isinstance(word, str) for word in listed):
        raise InputError(f"`{subject}` must be a list of words, not {quoted(words)}.")
    if len(listed) > MOST_LINES:
        raise InputError(f"`{subject}` is over the limit of {MOST_LINES:,} entries.")
    return [plain_word(word.strip()) for word in listed]


def _checked_tiers(words: list[str], tiers: Mapping[str, int] | Sequence[int]) -> dict[str, int]:
    if isinstance(tiers, Mapping):
        words, tiers = _checked_words(tiers, "tiers"), list(tiers.values())
    if not isinstance(tiers, Sequence | np.ndarray):
        raise InputError(f"`tiers` must be a mapping by word, or a list in the words' order, not {quoted(tiers)}.")
    if len(tiers) != len(words):
        raise InputError(f"There are {len(words):,} words but {len(tiers):,} tiers.")
    lowest: dict[str, int] = {}
    for word, tier in zip(words, tiers, strict=True):
        lowest[word] = min(checked_tier(tier, f"The tier of {word}"), lowest.get(word, RAREST_TIER))
    return lowest


def _hand_counts(hands: Sequence[str] | Array) -> Array:
    if isinstance(hands, str):
        raise InputError(f"`hands` must be a list of hands, such as [{quoted(hands)}].")
    counts = np.zeros((len(hands), 27), np.int64)
    for row, hand in enumerate(hands):
        if isinstance(hand, str):
            if not is_letters(hand.replace("?", "A") or "A"):
                raise InputError(f"The hand {quoted(hand)} may hold only the letters A-Z, and ? for a blank.")
            counts[row] = *to_counts(hand.upper().replace("?", "")), hand.count("?")
            continue
        numbers = np.asarray(hand)
        if numbers.shape not in ((26,), (27,)) or numbers.dtype.kind not in "iu" or numbers.min() < 0:
            raise InputError(f"Hand {row} must be a string, or 26 or 27 whole counts from 0 up, not {quoted(hand)}.")
        counts[row, : len(numbers)] = np.minimum(numbers, LONGEST_WORD)
    return counts
