"""What `Controller.submit` can answer."""

from __future__ import annotations

from engine.kernel.step import Request
from engine.records import Record


class Done(Record):
    pass


class Refused(Record):
    """`text` gives every reason and any warning. If it `can_force`, the GM may submit it again with `force`."""

    text: str
    rule: str = ""
    can_force: bool = False


class NeedsRoll(Record):
    """Submit it again with the total after the `rolls` given so far."""

    request: Request


class NeedsConfirm(Record):
    """Submit it again with the warning as `warned`."""

    warning: str


Answer = Done | Refused | NeedsRoll | NeedsConfirm

READ_ONLY = Refused("Nothing was changed, as another tab has this encounter.")
