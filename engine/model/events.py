"""Events: what has happened, as data. The log, animations and players' caption read their fields, not their text."""

from __future__ import annotations

from typing import ClassVar, Literal, dataclass_transform

from ..board import Square, Template
from ..records import Record
from ..words import signed
from .powers import Nature
from .throws import Contest, Throw

Audience = Literal["everyone", "gm"]
# The style of a line in the log.
Kind = Literal["deed", "round", "turn", "roll", "gm", "override", "outcome", "notice"]
Tone = Literal["", "good", "bad"]


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Event(Record):
    """A line of the log. `detail` has the sums, which are for the GM alone whatever the `audience`."""

    KIND: ClassVar[Kind] = "deed"

    text: str
    detail: str = ""
    rule: str = ""
    audience: Audience = "everyone"

    @property
    def kind(self) -> Kind:
        return self.KIND

    @property
    def units(self) -> tuple[str, ...]:
        """The ids of the units involved: first the one that acts, and last the one acted on."""
        return ()

    @property
    def flash(self) -> str:
        """A word to float over the last of `units`."""
        return ""

    @property
    def is_routine(self) -> bool:
        """True if captions leave the event out, as the mat shows it well enough."""
        return False

    @property
    def tone(self) -> Tone:
        return ""


class _OfUnit(Event):
    unit: str

    @property
    def units(self) -> tuple[str, ...]:
        return (self.unit,) if self.unit else ()


class RoundBegan(Event, tag="event/round-began"):
    """The start of a round. `round` is None in a log of format 1, which did not store it."""

    KIND = "round"

    round: int | None = None


class TurnBegan(_OfUnit, tag="event/turn-began"):
    KIND = "turn"


class Rolled(_OfUnit, tag="event/rolled"):
    """A roll by `unit`, or by the GM if that is "". `total` is None in a log of format 1."""

    KIND = "roll"

    total: int | None = None


class Moved(_OfUnit, tag="event/moved"):
    """A move. Off the mat, its route is empty. With `follows`, the unit is following the party's leader (X16)."""

    route: tuple[Square, ...]
    follows: bool = False

    @property
    def is_routine(self) -> bool:
        return self.follows


class Acted(_OfUnit, tag="event/acted"):
    """A deed that has no event of its own.

    `contest` holds the dice that decided it, if any. `throw` holds a roll that is left to the GM to judge.
    """

    target: str = ""
    contest: Contest | None = None
    throw: Throw | None = None

    @property
    def units(self) -> tuple[str, ...]:
        return tuple(unit for unit in (self.unit, self.target) if unit)


class Used(Acted, tag="event/used"):
    """The release of a spell or a power, with the units that it is `aimed` at and any `areas` that it covers."""

    aimed: tuple[str, ...] = ()
    areas: tuple[Template, ...] = ()
    # The power's name, if a trigger has set it off (R1).
    reaction: str = ""
    nature: Nature = ""


class Flourished(Acted, tag="event/flourished"):
    """An attempt at a flourish. A `level` of 0 means that it failed."""

    level: int = 0


class Hit(Acted, tag="event/hit"):
    pass


class Missed(Acted, tag="event/missed"):
    @property
    def flash(self) -> str:
        return "miss" if self.target else "fails"


class HpChanged(_OfUnit):
    """A change of HP by `amount`, which is 0 or more. It is `capped` if it was cut short at 0 or at full HP.

    `after` names what changed the rolled total into that amount, such as "armour".
    """

    amount: int
    capped: bool = False
    by_gm: bool = False
    throws: tuple[Throw, ...] = ()
    after: tuple[str, ...] = ()

    @property
    def change(self) -> int:
        raise NotImplementedError

    @property
    def kind(self) -> Kind:
        return "gm" if self.by_gm else "deed"

    @property
    def flash(self) -> str:
        return "" if self.capped and not self.amount else signed(self.change)

    @property
    def tone(self) -> Tone:
        return "bad" if self.change < 0 else "good"


class Damaged(HpChanged, tag="event/damaged"):
    @property
    def change(self) -> int:
        return -self.amount


class Healed(HpChanged, tag="event/healed"):
    @property
    def change(self) -> int:
        return self.amount


class StatChanged(_OfUnit, tag="event/stat-changed"):
    """A change to one of a game's own running numbers, such as sanity."""

    stat: str
    change: int

    @property
    def flash(self) -> str:
        return f"{signed(self.change)} {self.stat}" if self.change else ""

    @property
    def tone(self) -> Tone:
        return "bad" if self.change < 0 else "good"


class Fell(_OfUnit, tag="event/fell"):
    KIND = "notice"


class Revived(_OfUnit, tag="event/revived"):
    KIND = "notice"


class EffectGained(_OfUnit, tag="event/effect-gained"):
    effect: str

    @property
    def flash(self) -> str:
        return self.effect


class EffectEnded(_OfUnit, tag="event/effect-ended"):
    effect: str


class _OfAny(Event):
    about: tuple[str, ...] = ()

    @property
    def units(self) -> tuple[str, ...]:
        return self.about


class TieBroken(_OfAny, tag="event/tie-broken"):
    KIND = "roll"


class Announced(_OfAny, tag="event/announced"):
    """A notice that has no event of its own."""

    KIND = "notice"


class Entwined(Announced, tag="event/entwined"):
    """A notice that the casts of the units in `about` have joined."""


class Sprung(_OfUnit, tag="event/sprung"):
    """The springing of a trap by a unit. `trap` is the trap's name."""

    trap: str

    @property
    def flash(self) -> str:
        return f"{self.trap}!"

    @property
    def tone(self) -> Tone:
        return "bad"


class Decided(Event, tag="event/decided"):
    """The deciding of a fight. `outcome` is `Encounter.outcome`, or None in a log of format 1."""

    KIND = "outcome"

    outcome: str | None = None


class GmNote(Event, tag="event/gm-note"):
    """An edit by the GM, or something else that only the GM is told."""

    KIND = "gm"

    audience: Audience = "gm"


class MapEdited(GmNote, tag="event/map-edited"):
    """An edit of the map. It is said aloud, but the log leaves it out, as the mat shows it."""

    rule: str = "T16"


class LeftToGm(_OfUnit, tag="event/left-to-gm"):
    """A reminder, as a `power` is used, of the part of it that the rules do not run (R16)."""

    KIND = "gm"

    power: str
    audience: Audience = "gm"


class Rested(_OfUnit, tag="event/rested"):
    """One unit's rest: the `hp` that it regained, the hit dice that it `spent`, and in words all that came `back`."""

    short: bool = False
    hp: int = 0
    spent: int = 0
    back: tuple[str, ...] = ()


class Overridden(Event, tag="event/overridden"):
    """A note that the GM has allowed what a rule refused (T18)."""

    KIND = "override"

    audience: Audience = "gm"
