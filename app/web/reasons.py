"""An adviser's candidate in a player's words: why it likes the move, and what the move is worth."""

from wordzoo.envs.arrays import Array
from wordzoo.envs.core.wording import counted
from wordzoo.policies.explaining import FINAL_SCORE, Candidate


def reason_for(candidate: Candidate, legal_points: Array) -> str:
    """Return one short sentence. `legal_points` holds the points of each legal move."""
    if len(legal_points) == 1:
        return "It is the only move."
    forgone = int(legal_points.max()) - candidate["points"]
    if prospect := candidate.get("prospect"):
        return f"It builds towards {prospect['word'].upper()}, worth {prospect['points']:,.0f}."
    if (paid := candidate.get("expected_points")) is not None:
        return f"A strong rival lists it {candidate['chance']:.0%} of the time, so it should pay about {paid:.0f}."
    if (lead := candidate.get("final_lead")) is not None:
        ending = f"{abs(lead):,.0f} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
        return f"Played to the end, it finishes {ending}."
    if candidate["unit"] == FINAL_SCORE:
        outlook = f"expects to finish on {candidate['value']:,.0f}"
    elif candidate["unit"] == "wins":
        outlook = f"rates its chance of winning at {_chance_of_winning(candidate):.0%}"
    else:
        return "" if forgone else "No move scores more."
    if leave := candidate.get("leave"):
        kept = " and ".join(filter(None, [leave.replace("?", ""), ("", "a blank", "blanks")[min(leave.count("?"), 2)]]))
        return f"It {f'gives up {forgone:,} to keep' if forgone else 'keeps'} {kept}, and {outlook}."
    if forgone:
        return f"It passes up {counted(forgone, 'point')} now, and {outlook}."
    return f"No move scores more, and it {outlook}." if candidate["points"] else f"With that move it {outlook}."


def worth_of(candidate: Candidate) -> float:
    """Return a candidate's value in its unit, with `wins` as a plain chance."""
    return _chance_of_winning(candidate) if candidate["unit"] == "wins" else float(candidate["value"])


def _chance_of_winning(candidate: Candidate) -> float:
    """A search's value has its first impression weighed in, so the games that it played out come first."""
    chance = candidate["value"] if candidate.get("win_rate") is None else candidate["win_rate"]
    return min(max(float(chance), 0), 1)
