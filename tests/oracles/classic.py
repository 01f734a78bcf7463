"""A plain referee for the classic game, and its endgame by brute force. The referee is told what each seat draws."""

import functools
import itertools
from collections import Counter

from oracles import crossword

from wordzoo.envs.letters import LETTER_VALUES

EMPTY = ("." * 15,) * 15


def worth(tiles):
    return sum(LETTER_VALUES.get(tile, 0) for tile in tiles)


def text(tiles):
    return "".join(sorted(Counter(tiles).elements(), key=lambda tile: (tile == "?", tile)))


def laid(before, after):
    pairs = zip("".join(before), "".join(after), strict=True)
    return Counter(new if new.isupper() else "?" for old, new in pairs if old != new)


class Referee:
    def __init__(self, words, tiles, racks, going_out="double", exchange_limit=7, max_idle_turns=None):
        self.words, self.going_out, self.exchange_limit = words, going_out, exchange_limit
        self.racks, self.idle_limit = [Counter(rack) for rack in racks], max_idle_turns or 3 * len(racks)
        self.bag = Counter(tiles) - Counter("".join(racks))
        assert [len(rack) for rack in racks] == [7] * len(racks) and self.bag.total() == len(tiles) - 7 * len(racks)
        self.board, self.scores, self.mover, self.idle, self.over = list(EMPTY), [0] * len(racks), 0, 0, False

    def moves(self):
        """The score of each legal move, by its notation."""
        rack, most = text(self.racks[self.mover]), self.bag.total() * (self.bag.total() >= self.exchange_limit)
        given = {"".join(tiles) for size in range(1, most + 1) for tiles in itertools.combinations(rack, size)}
        return crossword.moves(self.board, rack, self.words) | {f"exchange {tiles}": 0 for tiles in given} | {"pass": 0}

    def play(self, move, points, rack_after):
        rack, is_word = self.racks[self.mover], not move.startswith(("pass", "exchange"))
        used = Counter(move.partition(" ")[2])
        if is_word:
            before, self.board = self.board, crossword.play(self.board, move)
            used = laid(before, self.board)
        drawn = Counter(rack_after) - (rack - used)
        assert rack - used + drawn == Counter(rack_after), "the leave was not kept"
        assert drawn <= self.bag and drawn.total() == min(used.total(), self.bag.total()), "a wrong draw"
        self.bag = self.bag - drawn + (Counter() if is_word else used)
        self.racks[self.mover], self.idle = Counter(rack_after), 0 if is_word else self.idle + 1
        self.scores[self.mover] += points
        left = [worth(rack.elements()) for rack in self.racks]
        self.over = not rack_after or self.idle == self.idle_limit
        if not rack_after:
            self.scores[self.mover] += sum(left) * (2 if self.going_out == "double" else 1)
        if self.over and (rack_after or self.going_out == "transfer"):
            self.scores = [score - cost for score, cost in zip(self.scores, left, strict=True)]
        self.mover = (self.mover + 1) % len(self.racks)


def endgame(board, own, other, words_of, idle, idle_limit):
    """The margin that each first move gains with best play. `words_of(board, rack)` gives each word's score."""

    @functools.cache
    def values(board, own, other, idle):
        ends = idle + 1 == idle_limit
        found = {"pass": worth(other) - worth(own) if ends else -max(values(board, other, own, idle + 1).values())}
        for move, score in words_of(board, own).items():
            after = tuple(crossword.play(board, move))
            leave = text(Counter(own) - laid(board, after))
            found[move] = score - max(values(after, other, leave, 0).values()) if leave else score + 2 * worth(other)
        return found

    words_of = functools.cache(words_of)
    return values(tuple(board), text(own), text(other), idle)
