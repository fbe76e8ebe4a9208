"""Dice as they fell, for events to carry."""

from __future__ import annotations

from typing import Literal

from ..dice import Face
from ..records import Record

Verdict = Literal["hit", "critical", "miss", "success", "failure", "backfire"]


class Throw(Record):
    """One roll of `unit`'s, or with none the GM's. `total` is what `dice` came to, and `bonus` is added to that.

    Of real dice only the total is known, unless there was just the one die. A `pool` counts its successes.
    """

    TERSE = True

    unit: str
    dice: str
    total: int
    faces: tuple[Face, ...] = ()
    bonus: int = 0
    real: bool = False
    pool: bool = False


class Contest(Record):
    """The roll for `what`: against another roll, against a number that it `needs`, or only not to backfire."""

    TERSE = True

    what: str
    verdict: Verdict
    own: Throw
    against: Throw | None = None
    needs: int | None = None
    # The unit whose number it needs, which may be a secret.
    needs_of: str = ""
