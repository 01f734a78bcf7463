"""What is wrong with a reply whose move is illegal."""

from wordzoo.envs import IllegalMoveError
from wordzoo.envs.recorded.records import IllegalKind
from wordzoo.envs.seats import Seats


def illegal_kind(seats: Seats, row: int, move: str) -> IllegalKind | None:
    """Return why the move that was read from a reply is illegal, or None if it is legal."""
    if seats.is_legal(row, move):
        return None
    if _unknown_words(seats, move):
        return "no_word"
    return "not_playable" if seats.text.words_in(move) or seats.text.find_moves(move) else "unreadable"


def refusal(seats: Seats, row: int, move: str, cut_off: bool) -> str:
    """Return what an agent is told about its illegal move. It is judged in a resampled world, so no secret shows."""
    kind = illegal_kind(seats, row, move)
    if kind == "unreadable":
        return "Your reply was cut off before it stated a move." if cut_off else "No move could be read in your reply."
    if kind == "no_word":
        return f"You played {move}, but {_unknown_words(seats, move)[0].upper()} is not in the word list."
    if seats.text.find_moves(move):  # The rules cannot say what is wrong with a short form.
        try:
            seats.worlds().read_move(row, int(seats.numbers[row]), move)
        except IllegalMoveError as error:
            return f"You played {move}, which is not legal here. {error}"
    return f"You played {move}, which is not legal here."


def _unknown_words(seats: Seats, move: str) -> list[str]:
    return [word for word in seats.text.words_in(move) if word not in seats.options.lexicon]
