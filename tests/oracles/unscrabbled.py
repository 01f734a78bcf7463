"""Unscrabbled's moves and whole games, found the slow and obvious way. Rules go by the options' names."""

import math
from fractions import Fraction

from wordzoo.envs.letters import LETTER_VALUES


def score(word, signs="", length_scores=(4, 8, 32), same_ends=2, letter_values=LETTER_VALUES, **_):
    """`signs` has the mark under each letter."""
    bases = list(length_scores)
    while len(bases) < len(word) - 1:
        bases.append(2 * bases[-1])
    values = [
        letter_values[letter] * (2 if sign == "d" else 1)
        for letter, sign in zip(word, signs.ljust(len(word)), strict=True)
    ]
    points = math.floor(Fraction(sum(values), len(word)) * bases[len(word) - 2] + Fraction(1, 2))
    return points * (same_ends if word[0] == word[-1] else 1) * 2 ** signs.count("D")


def turns_gained(word, signs="", long_word=5, turn_bonus="one", **_):
    if len(word) < long_word:
        return signs.count("+") - 1
    return signs.count("+") + (len(word) - long_word + 1 if turn_bonus == "scaled" else 0)


def touch(first, second):
    return max(abs(first[0] - second[0]), abs(first[1] - second[1])) == 1


def cells_of(grid):
    return [(row, column) for row in range(len(grid)) for column in range(len(grid))]


def signs_on(marks, path):
    return "".join(marks[row][column] for row, column in path) if marks else ""


def moves(grid, words, marks=None, min_letters=2, **rules):
    """The score of each (word, set of tile names)."""
    cells, found = cells_of(grid), {}
    for word in words:
        paths = [[cell] for cell in cells if grid[cell[0]][cell[1]] == word[0] and len(word) >= min_letters]
        for letter in word[1:]:
            paths = [
                [*path, (row, column)]
                for path in paths
                for row, column in cells
                if grid[row][column] == letter and (row, column) not in path and touch((row, column), path[-1])
            ]
        for path in paths:
            names = frozenset(f"{'abcdefgh'[column]}{row + 1}" for row, column in path)
            found[word, names] = score(word, signs_on(marks, path), **rules)
    return found


def identity(move):
    word, *tiles = move.split()
    return word, frozenset(tiles)


def path_of(move):
    return [(int(name[1]) - 1, "abcdefgh".index(name[0])) for name in move.split()[1:]]


def cleared(marks, move):
    path = path_of(move)
    blasts = [(row, column) for row, column in path if marks[row][column] == "*"]
    return {cell for cell in cells_of(marks) if cell in path or any(touch(cell, blast) for blast in blasts)}


def fallen(rows, gone):
    """Rows of letters or marks once these cells are cleared, with `?` where a new tile is to land."""
    columns = [[line[at] for row, line in enumerate(rows) if (row, at) not in gone] for at in range(len(rows))]
    return ["".join(line) for line in zip(*("".join(column).rjust(len(rows), "?") for column in columns), strict=True)]


class Game:
    """`streams` has an iterator of (letter, sign) for each column of each grid: one for each seat, or one in all."""

    def __init__(self, streams, words, players, turns=7, max_words=50, **rules):
        self.streams, self.words, self.max_words, self.rules = streams, words, max_words, rules
        self.scores, self.turns, self.played = [0] * players, [turns] * players, [0] * players
        self.finished, size = [False] * players, len(streams[0])
        self.grids, self.marks = ([["?" * size] * size for _ in streams] for _ in range(2))
        for grid in range(len(streams)):
            self._clear(grid, set())

    def grid_of(self, seat):
        return seat % len(self.grids)

    def moves(self, seat):
        """The moves of a seat whose turn has come. With none, it is finished."""
        grid = self.grid_of(seat)
        found = moves(self.grids[grid], self.words, self.marks[grid], **self.rules)
        self.finished[seat] |= not found
        return {} if self.finished[seat] else found

    def play(self, seat, move):
        word, marks = move.split()[0], self.marks[self.grid_of(seat)]
        signs = signs_on(marks, path_of(move))
        self.scores[seat] += score(word, signs, **self.rules)
        self.turns[seat] += turns_gained(word, signs, **self.rules)
        self.played[seat] += 1
        self.finished[seat] = self.turns[seat] <= 0 or self.played[seat] >= self.max_words
        self._clear(self.grid_of(seat), cleared(marks, move))

    def _clear(self, grid, gone):
        letters, signs = ([list(row) for row in fallen(rows[grid], gone)] for rows in (self.grids, self.marks))
        for row, column in reversed(cells_of(letters)):
            if letters[row][column] == "?":
                letters[row][column], signs[row][column] = next(self.streams[grid][column])
        self.grids[grid], self.marks[grid] = (["".join(row) for row in rows] for rows in (letters, signs))
