"""The classic crossword game on the page: exchanges, and the racks that only a spectator sees."""

from typing import Any

from wordzoo.app.web.crossword import BoardFamily
from wordzoo.app.web.family import MoveInfo
from wordzoo.envs import GameBatch
from wordzoo.envs.crossword.classic import EXCHANGE, ClassicOptions


class ClassicFamily(BoardFamily):
    name = "classic"

    def rules(self, batch: GameBatch) -> dict[str, Any]:
        assert isinstance(batch.options, ClassicOptions)
        return {**super().rules(batch), "max_idle_turns": batch.options.idle_limit}

    def secrets(self, batch: GameBatch) -> dict[str, Any]:
        return {"racks": [batch.view(0, seat)["rack"] for seat in range(batch.players)]}

    def _pieces(self, batch: GameBatch, seat: int, move: str) -> MoveInfo:
        keyword, _, tiles = move.partition(" ")
        return {"exchanged": len(tiles)} if keyword == EXCHANGE else super()._pieces(batch, seat, move)
