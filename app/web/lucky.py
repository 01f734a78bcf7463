"""LUCKY on the page."""

from typing import Any

from wordzoo.app.web.family import Family, MoveDraft, MoveInfo
from wordzoo.envs import GameBatch, IllegalMoveError


class LuckyFamily(Family):
    name = "lucky"

    def secrets(self, batch: GameBatch) -> dict[str, Any]:
        return {"hands": [batch.view(0, seat)["hand"] for seat in range(batch.players)]}

    def preview(self, batch: GameBatch, seat: int, draft: MoveDraft) -> dict[str, Any]:
        try:
            return {"move": self.describe(batch, seat, draft.move)}
        except IllegalMoveError as error:
            return {"refusal": str(error)}

    def _pieces(self, batch: GameBatch, seat: int, move: str) -> MoveInfo:
        kind, *words = move.split()
        return {"kind": kind, "word": words[-1] if words else "", "old": words[0] if len(words) > 1 else ""}
