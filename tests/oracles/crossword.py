"""Crossword moves, found by trying every word on every square."""

import itertools
from collections import Counter

from wordzoo.envs.crossword.board.options import PREMIUMS
from wordzoo.envs.letters import LETTER_VALUES

ACROSS, DOWN = (0, 1), (1, 0)


def run_through(tiles, square, way):
    while (before := (square[0] - way[0], square[1] - way[1])) in tiles:
        square = before
    squares = ((square[0] + step * way[0], square[1] + step * way[1]) for step in range(15))
    return list(itertools.takewhile(tiles.__contains__, squares))


def judge(old, new, words, premiums, values=LETTER_VALUES):
    """The notation and score of a placement in one line, or None if it is illegal."""
    tiles = old | new
    runs = {
        tuple(run): way for square in new for way in (ACROSS, DOWN) if len(run := run_through(tiles, square, way)) > 1
    }
    touches = any(square in old for run in runs for square in run) if old else (7, 7) in new
    if not touches or any("".join(map(tiles.get, run)).upper() not in words for run in runs):
        return None
    score = 50 if len(new) == 7 else 0
    for run in runs:
        points, factor = 0, 1
        for row, column in run:
            premium = premiums[row][column] if (row, column) in new else "."
            points += values.get(tiles[row, column], 0) * {"d": 2, "t": 3}.get(premium, 1)
            factor *= {"D": 2, "T": 3}.get(premium, 1)
        score += points * factor
    main = max((run for run in runs if set(new) <= set(run)), key=lambda run: (len(run), runs[run] == ACROSS))
    row, column = str(main[0][0] + 1), "ABCDEFGHIJKLMNO"[main[0][1]]
    return f"{row + column if runs[main] == ACROSS else column + row} {''.join(map(tiles.get, main))}", score


def moves(board, rack, words, premiums=PREMIUMS, values=LETTER_VALUES):
    """The score of each move, by its notation."""
    old = {(row, column): tile for row, line in enumerate(board) for column, tile in enumerate(line) if tile != "."}
    found = {}
    for word, row, column, way in itertools.product(words, range(15), range(15), (ACROSS, DOWN)):
        letters = {(row + step * way[0], column + step * way[1]): letter for step, letter in enumerate(word)}
        gaps = {square: letter for square, letter in letters.items() if square not in old}
        if not gaps or max(map(max, letters)) > 14 or any(old.get(s, x).upper() != x for s, x in letters.items()):
            continue
        if not judge(old, gaps, words, premiums):
            continue
        for faces in itertools.product(*((letter, letter.lower()) for letter in gaps.values())):
            if not Counter(face if face.isupper() else "?" for face in faces) - Counter(rack):
                move, score = judge(old, dict(zip(gaps, faces, strict=True)), words, premiums, values)
                found[move] = score
    return found


def play(board, move):
    """The board after a move."""
    place, word = move.split()
    down, rows = place[0].isalpha(), [list(line) for line in board]
    row, column = int(place.strip("ABCDEFGHIJKLMNO")) - 1, ord(place.strip("0123456789")) - 65
    for step, tile in enumerate(word):
        rows[row + step * down][column + step * (not down)] = tile
    return ["".join(line) for line in rows]
