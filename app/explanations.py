"""Candidates and analyses as text, for `solve` and `replay`."""

from collections.abc import Iterator
from typing import Any

from wordzoo.app.display import printable
from wordzoo.envs import GameBatch
from wordzoo.envs.core.wording import counted
from wordzoo.policies.explaining import UNITS, Candidate

_SHOWN_APART = {"move", "points", "value", "unit", "phony"}
_LEAST_SHOWN = 0.001
_SHARES = {"chance", "rivals_chance", "win_rate"}


def candidate_lines(batch: GameBatch, view: dict[str, Any], candidates: list[Candidate]) -> Iterator[str]:
    """Yield a table of the candidates, what its values mean, and a drawing of what the first is after."""
    yield from _table(candidates)
    yield _meaning(candidates[0]["unit"])
    yield from _drawing(batch, view, candidates[0])


def analysis_lines(batch: GameBatch, report: dict[str, Any], boards: bool) -> Iterator[str]:
    """Yield every move with its loss, each seat's total, and then the marked moves in their positions."""
    ranks, rows = {number: rank for rank, number in enumerate(report["worst"], 1)}, report["moves"]
    yield f"{report['env']}, by the values of {printable(report['policy'])}"
    yield f"{'move':>4}  {'loss':>9}  mark"
    for row in rows:
        loss, mark = "-" if row["loss"] is None else _number(row["loss"]), ranks.get(row["number"])
        remarks = [f"better: {row['best']['move']}"] if row["loss"] else []
        remarks += [row["note"]] if row["note"] else []
        what = f"player_{row['seat']}  {row['move']}" + (f"  ({printable('; '.join(remarks))})" if remarks else "")
        yield f"{row['number']:>4}  {loss:>9}  {f'?{mark}' if mark else '':<4}  {what}"
        if boards and row["best"]:
            yield from [*_position(batch, row), ""]
    yield ""
    for seat in report["seats"]:
        valued = f"{seat['valued']:,} of {counted(seat['moves'], 'move')} valued"
        yield f"player_{seat['seat']} ({printable(seat['player'])}): {valued}, {_number(seat['loss'])} lost in all"
    if report["unit"] is None:
        yield "No move could be valued."
        return
    yield f"{_meaning(report['unit'])} A loss is the best value less the played move's."
    if not ranks:
        yield "No move is marked."
    for row in sorted((row for row in rows if row["number"] in ranks), key=lambda row: ranks[row["number"]]):
        number = row["number"]
        yield f"\n?{ranks[number]}  Move {number:,}, by player_{row['seat']}, loses {_number(row['loss'])}."
        yield from _position(batch, row)


def _position(batch: GameBatch, row: dict[str, Any]) -> Iterator[str]:
    yield f"\n{batch.describe(row['view'])}\n"
    heading, best, played = _table([row["best"], row["played"]])
    yield from (f"{'':8}{heading}", f"{'best':8}{best}", f"{'played':8}{played}")
    yield from _drawing(batch, row["view"], row["best"])


def _drawing(batch: GameBatch, view: dict[str, Any], candidate: Candidate) -> list[str]:
    lines = batch.parts.text.draw_candidate(view, candidate)
    return ["", f"{candidate['move'].split()[0]}: {lines[0]}", *lines[1:]] if lines else []


def _table(candidates: list[Candidate]) -> list[str]:
    width = max(len(candidate["move"]) for candidate in candidates)
    rows = [("value", "points", "move", "")]
    rows += [(_number(each["value"]), f"{each['points']:,}", each["move"], _details(each)) for each in candidates]
    return [f"{value:>9}  {points:>7}  {move:<{width}}  {more}".rstrip() for value, points, move, more in rows]


def _details(candidate: Candidate) -> str:
    """Return what else the policy knows. It may be a user's own, with any keys."""
    facts = {key: fact for key, fact in candidate.items() if key not in _SHOWN_APART and fact is not None}
    if isinstance(prospect := facts.get("prospect"), dict) and "word" in prospect:
        facts["prospect"] = prospect["word"]
    if isinstance(line := facts.get("line"), list) and all(isinstance(move, str) for move in line):
        del facts["line"]
        facts |= {"then": " ".join(move.partition(" ")[0] for move in line[1:])} if line[1:] else {}
    return ", ".join(f"{printable(key.replace('_', ' '))} {_fact(key, fact)}" for key, fact in facts.items())


def _fact(key: str, fact: Any) -> str:
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    if isinstance(fact, int | float):
        return f"{fact:.1%}" if key in _SHARES else _number(fact)
    if isinstance(fact, dict):
        return " ".join(f"{_fact(name, each)} in {printable(name)}" for name, each in fact.items())
    return printable(str(fact)) or "none"


def _meaning(unit: str) -> str:
    return f"A value is {UNITS[unit]}." if unit in UNITS else f"Values are in {printable(unit)}."


def _number(value: float | None) -> str:
    if value is None:
        return "-"
    if 0 < value < _LEAST_SHOWN:
        return f"<{_LEAST_SHOWN}"
    decimals = 0 if value == round(value) or abs(value) >= 1000 else 1 if abs(value) >= 10 else 3
    return f"{round(value, decimals) + 0:,.{decimals}f}"
