"""What the log is made of."""

from __future__ import annotations

from typing import Literal

from ..board import Square
from ..records import Record


class Event(Record):
    """A line of the log. `detail` has the sums, which like `secret` lines are for the GM alone.

    `flash` is a word to float over the last of `units`, and `route` the way that the first walked.
    """

    text: str
    detail: str = ""
    units: tuple[str, ...] = ()
    kind: Literal["deed", "round", "turn", "roll", "gm", "override", "outcome", "notice"] = "deed"
    rule: str = ""
    flash: str = ""
    route: tuple[Square, ...] = ()
    secret: bool = False
