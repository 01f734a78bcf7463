"""A seat's view of Unscrabbled."""

from typing import Annotated, Any

from pydantic import BeforeValidator

from wordzoo.envs.core.options import alphabet_of
from wordzoo.envs.core.views import Count, View
from wordzoo.envs.unscrabbled.notation import checked_rows


class UnscrabbledView(View):
    grid: Annotated[list[str], BeforeValidator(lambda rows, info: checked_rows(rows, alphabet_of(info)))]
    turns: list[Count] | None = None
    words: list[Count] | None = None
    finished: list[bool] | None = None
    seat_lists = ("scores", "turns", "words", "finished")

    def implied_options(self) -> dict[str, Any]:
        return {**super().implied_options(), "size": len(self.grid)}


class DuelView(UnscrabbledView):
    mover: Count | None = None
