"""A seat's view of Unscrabbled."""

from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationInfo

from wordzoo.envs.core.options import alphabet_of
from wordzoo.envs.core.views import Count, View
from wordzoo.envs.unscrabbled.marks import KINDS
from wordzoo.envs.unscrabbled.notation import checked_marks, checked_rows


def _marks_of_the_grid(rows: Any, info: ValidationInfo) -> list[str] | None:
    """A grid that was refused has its own error."""
    return checked_marks(rows, len(info.data["grid"])) if rows is not None and "grid" in info.data else None


class UnscrabbledView(View):
    grid: Annotated[list[str], BeforeValidator(lambda rows, info: checked_rows(rows, alphabet_of(info)))]
    marks: Annotated[list[str] | None, BeforeValidator(_marks_of_the_grid)] = None
    turns: list[Count] | None = None
    words: list[Count] | None = None
    finished: list[bool] | None = None
    seat_lists = ("scores", "turns", "words", "finished")

    def implied_options(self) -> dict[str, Any]:
        return {**super().implied_options(), "size": len(self.grid)}

    def options_over(self, defaults: dict[str, Any]) -> dict[str, Any]:
        """Marks turn special tiles on. A view does not say how often they come, so no new ones do."""
        options = super().options_over(defaults)
        if self.marks is not None and not options.get("special_tiles"):
            return options | {"special_tiles": dict.fromkeys(KINDS, 0)}
        return options


class DuelView(UnscrabbledView):
    mover: Count | None = None
