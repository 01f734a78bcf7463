"""The crossword games on the page: it turns placed tiles into a move, and explains how a shared rack's turn paid."""

from collections import Counter
from typing import Any

from wordzoo.app.web.family import Family, MoveDraft, MoveInfo, SeatMove
from wordzoo.envs import GameBatch, IllegalMoveError
from wordzoo.envs.core.records import NO_LIMIT
from wordzoo.envs.crossword.shared_rack import COLUMNS, PASS, RACK_SIZE, SIDE, SQUARES, DreamOptions, square_name

_PLAIN_WORDS = {
    r"The first word must cover.*": "The first word needs two tiles or more, and must cover the star.",
    r".*touches no tile.*": "Your word must touch a tile that is already on the board.",
    r".*leaves a gap.*": "Your tiles must make one word, with no gap.",
    r"The cross word (\S+) is not.*": r"That also makes \1, which is not in the word list.",
    r"(\S+) is not in the lexicon.*": r"\1 is not in the word list.",
    r"(\S+) is in tier.*": r"\1 is too rare for this game's word list.",
    r"(\S+) for (\d+) has neither (\d+) letters nor (\d+).*": r"\1 scores \2. A word needs \3 letters or \4 points.",
}


class BoardFamily(Family):
    """What every game on a crossword board shares."""

    plain_words = _PLAIN_WORDS

    def rules(self, batch: GameBatch) -> dict[str, Any]:
        return {**super().rules(batch), "rack_size": RACK_SIZE}

    def preview(self, batch: GameBatch, seat: int, draft: MoveDraft) -> dict[str, Any]:
        try:
            return {"move": self.describe(batch, seat, _notation(_board(batch), draft.tiles))}
        except IllegalMoveError as error:
            return self._refused(error) | ({} if draft.tiles else {"cleared": True})

    def _pieces(self, batch: GameBatch, seat: int, move: str) -> MoveInfo:
        return {} if move == PASS else word_pieces(_board(batch), move)


class CrosswordFamily(BoardFamily):
    name = "crossword"
    end_of_list = PASS

    def rules(self, batch: GameBatch) -> dict[str, Any]:
        limit = self.list_limit(batch)
        return {**super().rules(batch), "words_per_turn": None if limit == NO_LIMIT else limit}

    def list_limit(self, batch: GameBatch) -> int:
        return batch.options.words_per_turn or NO_LIMIT if isinstance(batch.options, DreamOptions) else 1

    def describe_frame(self, before: GameBatch, after: GameBatch, moves: list[SeatMove]) -> list[MoveInfo]:
        """Add to each word the `ways` that its score was split (0 if it was not paid), and whether it was `placed`."""
        described = super().describe_frame(before, after, moves)
        words = [move for move in described if move.get("tiles")]
        top, groups = max((move["points"] for move in words), default=0), isinstance(before.options, DreamOptions)
        keys = [(move["word"].upper() if groups else "", move["points"]) for move in words]
        sharing, squares = Counter(keys), enumerate(zip(_board(before), _board(after), strict=True))
        new_tiles = {square: new for square, (old, new) in squares if old != new}
        for move, key in zip(words, keys, strict=True):
            ways = sharing[key] if groups or move["points"] == top else 0
            move.update(ways=ways, paid=move["points"] / ways if ways else 0, placed=move["tiles"] == new_tiles)
        return described


def word_pieces(board: str, move: str) -> MoveInfo:
    """Return a placement's word, place and direction, and its new tiles by square. `board` is its rows joined."""
    place, word = move.split()
    down = place[0] in COLUMNS
    column, row = (place[0], place[1:]) if down else (place[-1], place[:-1])
    squares = range((int(row) - 1) * SIDE + COLUMNS.index(column), SQUARES, SIDE if down else 1)
    tiles = {square: letter for square, letter in zip(squares, word, strict=False) if board[square] == "."}
    return {"word": word, "place": place, "down": down, "tiles": tiles}


def _board(batch: GameBatch) -> str:
    return "".join(batch.view(0, 0)["board"])


def _notation(board: str, tiles: dict[int, str]) -> str:
    """Write new tiles as a move, with the tiles that they join and a dot for each gap. The rules then judge it."""
    if not tiles or any(square >= SQUARES or board[square] != "." for square in tiles):
        raise IllegalMoveError("Put tiles on empty squares of the board.")
    row, column = divmod(min(tiles), SIDE)
    across, down = range(row * SIDE, (row + 1) * SIDE), range(column, SQUARES, SIDE)
    line = next((line for line in (across, down) if all(square in line for square in tiles)), None)
    if line is None:
        raise IllegalMoveError("The tiles must be in one row or one column.")
    first, last = line.index(min(tiles)), line.index(max(tiles))
    while first and board[line[first - 1]] != ".":
        first -= 1
    while last < SIDE - 1 and board[line[last + 1]] != ".":
        last += 1
    word = "".join(tiles.get(square, board[square]) for square in line[first : last + 1])
    return f"{f'{row + 1}{COLUMNS[first]}' if line is across else square_name(line[first])} {word}"
