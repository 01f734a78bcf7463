"""What is counted of a text agent's calls and replies."""

from collections import Counter
from typing import NamedTuple

Usage = Counter[str]
COUNTS = (
    *("calls", "input_tokens", "output_tokens", "rate_limits", "dropped_calls", "cut_off_replies"),
    *("illegal_unreadable", "illegal_no_word", "illegal_not_playable", "second_tries"),
)
"""The keys of a `Usage`, as reports name them."""


class Reply(NamedTuple):
    """A text agent's reply, with what a model's server says about it."""

    text: str
    input_tokens: int | None = None
    output_tokens: int | None = None
    cut_off: bool = False
