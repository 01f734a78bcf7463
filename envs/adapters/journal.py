"""What a seat has seen. Steps are only noted as they happen, and replayed into events when someone asks."""

import copy
from dataclasses import dataclass, field
from typing import Any

from wordzoo.envs.arrays import indices
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.core.records import FORFEITS, PLAYS, SPELLS
from wordzoo.envs.core.views import FORFEIT

Event = dict[str, Any]
Actions = tuple[list[int], list[Any]]
"""The seats that acted at once, and their actions."""

_TOLD_BY_OTHER_EVENTS = ("chosen", "spelled")


@dataclass
class _Replay:
    """One seat's events so far, and the copy of the game that they have reached."""

    batch: GameBatch
    seat: int
    events: list[Event]
    steps_done: int = 0
    unrevealed: list[Event] = field(default_factory=list)

    def advance(self, steps: list[Actions], limits: dict[int, int | None]) -> None:
        for number, (seats, actions) in enumerate(steps[self.steps_done :], self.steps_done):
            self.batch.max_cycles = limits.get(number, self.batch.max_cycles)
            before = self.batch.view(0, self.seat)
            modes = [self.batch.mode(self.batch.options.mode_of(seat)) for seat in seats]
            plans = [mode.plan(indices(0), indices(s), [a]) for mode, s, a in zip(modes, seats, actions, strict=True)]
            for plan in plans:
                self._note(int(plan.seats[0]), int(plan.outcomes[0]), int(plan.actions[0]), plan.moves[0])
                self.batch.commit(plan)
            self._note_changes(before, self.batch.view(0, self.seat))
        self.steps_done = len(steps)

    def _note(self, seat: int, outcome: int, action: int, move: Any) -> None:
        batch = self.batch
        if outcome == SPELLS and seat == self.seat:
            self.events.append({"event": "step", "step": batch.parts.observer.step_names[action]})
        elif outcome in (PLAYS, FORFEITS):
            text = batch.write_move(0, seat, move, viewer=self.seat) if outcome == PLAYS else FORFEIT
            event = {"event": "move", "seat": seat, "move": text}
            if seat == self.seat or batch.game.others_moves_seen == "at once":
                self.events.append(event)
            elif batch.game.others_moves_seen == "at the reveal":
                self.unrevealed.append(event)

    def _note_changes(self, before: dict[str, Any], after: dict[str, Any]) -> None:
        if after["turn"] != before["turn"]:
            self.events += sorted(self.unrevealed, key=lambda event: event["seat"])
            self.unrevealed = []
        changes = {key: new for key, new in after.items() if new != before[key] and key not in _TOLD_BY_OTHER_EVENTS}
        if changes:
            self.events.append({"event": "change", "view": changes})


class Journal:
    def __init__(self, batch: GameBatch, earlier: dict[int, list[Event]] | None = None) -> None:
        """Start from the batch's one game as it is now. `earlier` has the events of seats that saw it get there."""
        self._start, self._earlier = batch.clone(), earlier or {}
        self._steps: list[Actions] = []
        self._limits: dict[int, int | None] = {}
        """Each new `max_cycles`, by the number of the first step that it applied to."""
        self._replays: dict[int, _Replay] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_steps": self._steps.copy(), "_limits": self._limits.copy(), "_replays": {}}

    def note_number(self, seat: int, action: int) -> None:
        self._steps.append(([seat], [action]))

    def note(self, seats: list[int], actions: list[Any]) -> None:
        # Arrays and tensors could be changed by their owner later.
        self._steps.append((seats, [action.item() if hasattr(action, "item") else action for action in actions]))

    def note_limit(self, max_cycles: int | None) -> None:
        self._limits[len(self._steps)] = max_cycles

    def events(self, seat: int) -> list[Event]:
        if seat not in self._replays:
            opening = self._earlier.get(seat) or [{"event": "start", "view": self._start.view(0, seat)}]
            self._replays[seat] = _Replay(self._start.clone(), seat, list(opening))
        self._replays[seat].advance(self._steps, self._limits)
        return copy.deepcopy(self._replays[seat].events)
