"""A bot for someone else's game: their word list and their positions in, a move out. No env is needed."""

from pathlib import Path

from wordzoo import policies

THEIR_WORDS = Path(__file__).with_name("their_words.txt")
THEIR_BOARDS = [
    [["t", "r", "a", "e"], ["o", "e", "i", "n"], ["d", "u", "e", "s"], ["k", "l", "m", "o"]],
    [list("xsxxx"), list("xtaxx"), list("xxrxx"), list("xxxxx"), list("xxxxx")],
]


def to_squares(move: str) -> list[tuple[int, int]]:
    """Our notation, `TAR b2 c2 c3`, as the (row, column) pairs that their game wants."""
    return [(int(tile[1]) - 1, ord(tile[0]) - ord("a")) for tile in move.split()[1:]]


def main() -> None:
    bot = policies.load("greedy", "unscrabbled", lexicon=THEIR_WORDS)
    for board in THEIR_BOARDS:
        move = bot.move({"grid": ["".join(row) for row in board]})
        print(move.split()[0], to_squares(move))


if __name__ == "__main__":
    main()
