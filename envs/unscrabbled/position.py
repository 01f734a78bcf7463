"""A seat's view of Unscrabbled."""

from typing import Annotated, Any

from pydantic import BeforeValidator

from wordzoo.envs.core.views import Count, View
from wordzoo.envs.unscrabbled.notation import checked_rows


class UnscrabbledView(View):
    grid: Annotated[list[str], BeforeValidator(checked_rows)]
    turns: list[Count] | None = None
    words: list[Count] | None = None
    finished: list[bool] | None = None

    def implied_options(self) -> dict[str, Any]:
        by_seat = self.scores or self.turns or self.words or self.finished
        return {"size": len(self.grid), **({"players": len(by_seat)} if by_seat else {})}


class DuelView(UnscrabbledView):
    mover: Count | None = None
