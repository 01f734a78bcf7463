"""LUCKY on the page."""

from typing import Any

from wordzoo.app.web.family import Family, MoveDraft, MoveInfo, SeatMove
from wordzoo.envs import GameBatch, IllegalMoveError
from wordzoo.envs.arrays import indices
from wordzoo.envs.lucky import laid_points
from wordzoo.envs.translation import play_move

_PLAIN_WORDS = {
    r"(\w+) is not in the lexicon\.": r"\1 is not in the word list.",
    r"(\w+) is in tier .*": r"\1 is too rare for this game's word list.",
    r"A word needs (\d+) cards or more, .*": r"A word needs \1 cards or more, and Qu is only one.",
    r"Taking a frozen pile needs (\d+) .*": r"The pile is frozen, so taking it needs a word of \1 letters or more.",
    r"A turn starts by drawing, .*": "Draw first. Only a new word can take the pile.",
    r"A move must leave a card .*": "You must keep a card to discard.",
    r".* go out without a word of (\d+) letters .*": r"Keep two cards: you cannot go out without a word of \1 letters.",
    r".* go out while the stock holds more than 0 .*": "Keep two cards: you cannot go out until the stock is empty.",
    r".* go out while the stock holds more than (\d+) .*": (
        r"Keep two cards: you cannot go out until the stock is down to \1."
    ),
}


class LuckyFamily(Family):
    name = "lucky"
    plain_words = _PLAIN_WORDS

    def secrets(self, batch: GameBatch) -> dict[str, Any]:
        return {"hands": [batch.view(0, seat)["hand"] for seat in range(batch.players)]}

    def preview(self, batch: GameBatch, seat: int, draft: MoveDraft) -> dict[str, Any]:
        try:
            return {"move": self.describe(batch, seat, draft.move)}
        except IllegalMoveError as error:
            return self._refused(error)

    def describe_frame(self, before: GameBatch, after: GameBatch, moves: list[SeatMove]) -> list[MoveInfo]:
        """A move that ends a round also has its `ending`, since the next deal has already cleared the table."""
        described = super().describe_frame(before, after, moves)
        if not moves:
            return described
        if after.view(0, 0)["round"] > before.view(0, 0)["round"]:
            after = _without_the_next_deal(before, moves[0])
        if after.terminated[0] or after.truncated[0]:
            described[0]["ending"] = _ending(before, after)
        return described

    def _pieces(self, batch: GameBatch, seat: int, move: str) -> MoveInfo:
        kind, *words = move.split()
        return {"kind": kind, "word": words[-1] if words else "", "old": words[0] if len(words) > 1 else ""}


def _without_the_next_deal(before: GameBatch, move: SeatMove) -> GameBatch:
    """Play a round's last move in a game that has no later round."""
    options: dict[str, Any] = dict(before.options) | {"rounds": before.view(0, 0)["round"] + 1}
    last = GameBatch(before.game.label, **options)
    last.overwrite(indices(0), before)
    play_move(last, 0, *move)
    return last


def _ending(before: GameBatch, end: GameBatch) -> dict[str, Any]:
    """Return why a round ended, what was public on its last table, and what each seat earned in it.

    The `cause` is "out", "stock", or "limit" if `max_cycles` stopped the game, in which case only the words count.
    """
    view, settled = end.view(0, 0), (end.scores[0] - before.scores[0]).tolist()
    table = {key: view[key] for key in ("round", "pile", "frozen", "stock_size", "hand_sizes", "known", "words")}
    earned = [
        {"words": laid_points(end, 0, seat), "bonus": 0 if left else gain, "cards_left": gain if left else 0}
        for seat, (left, gain) in enumerate(zip(view["hand_sizes"], settled, strict=True))
    ]
    cause = "limit" if not view["over"] else "stock" if all(view["hand_sizes"]) else "out"
    return {"cause": cause, "table": table, "earned": earned}
