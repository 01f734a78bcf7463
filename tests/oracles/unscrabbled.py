"""Unscrabbled's moves, found the slow and obvious way."""

from fractions import Fraction

from wordzoo.envs.letters import LETTER_VALUES


def score(word):
    base = {2: 4, 3: 8}.get(len(word)) or 32 * 2 ** (len(word) - 4)
    points = round(Fraction(sum(LETTER_VALUES[letter] for letter in word), len(word)) * base)
    return points * 2 if word[0] == word[-1] else points


def moves(grid, words):
    """The score of each (word, set of tile names)."""
    cells = [(row, column) for row in range(len(grid)) for column in range(len(grid))]
    found = {}
    for word in words:
        paths = [[cell] for cell in cells if grid[cell[0]][cell[1]] == word[0]]
        for letter in word[1:]:
            paths = [
                [*path, (row, column)]
                for path in paths
                for row, column in cells
                if grid[row][column] == letter
                and (row, column) not in path
                and max(abs(row - path[-1][0]), abs(column - path[-1][1])) == 1
            ]
        for path in paths:
            found[word, frozenset(f"{'abcdefgh'[column]}{row + 1}" for row, column in path)] = score(word)
    return found


def identity(move):
    word, *tiles = move.split()
    return word, frozenset(tiles)
