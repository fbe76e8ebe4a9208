"""The log as a player's device shows it: the public lines, with the dice and sums of the party's own rolls."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..history.moments import Moment
from ..history.reading import worth_telling
from ..model.events import Acted, Event, HpChanged, Kind, Rolled
from ..model.state import Encounter
from ..model.throws import Throw
from ..model.units import PARTY
from ..records import Record, cached
from ..visibility.players import shown_units
from ..words import listed, signed

_TOLD: tuple[Kind, ...] = ("deed", "notice", "round", "turn", "outcome")


class Line(Record):
    """A line of the players' log. `sums` is rebuilt from the party's dice, as `Event.detail` may hold foes' numbers."""

    text: str
    kind: Kind
    sums: str = ""


def latest_lines(state: Encounter, moments: Sequence[Moment]) -> Iterator[Line]:
    """Yield the lines of these moments that players may read in this state, the latest first."""
    shown = shown_units(state)
    party = _party_names(state.layout)
    for moment in reversed(moments):
        for event in reversed(worth_telling(moment.events)):
            if event.audience == "everyone" and not event.is_routine:
                named = set(event.units)
                if named <= shown.keys() if event.kind in _TOLD else named and named <= party.keys():
                    yield _line(event, *(party.get(throw.unit, "") for throw in _throws(event)))


@cached
def _party_names(layout: Encounter) -> dict[str, str]:
    return {key: unit.name for key, unit in shown_units(layout).items() if unit.side == PARTY}


@cached
def _line(event: Event, *throwers: str) -> Line:
    """Return an event's line. `throwers` has a name for each throw by the party, and "" for any other."""
    own = tuple([(name, throw) for name, throw in zip(throwers, _throws(event), strict=True) if name])
    return Line(event.text, event.kind, _sums(event, own))


def _throws(event: Event) -> Sequence[Throw]:
    if isinstance(event, Acted):
        contest = (event.contest.own, event.contest.against) if event.contest else ()
        return [throw for throw in (*contest, event.throw) if throw]
    return event.throws if isinstance(event, HpChanged) else ()


def _sums(event: Event, own: Sequence[tuple[str, Throw]]) -> str:
    if isinstance(event, Rolled):
        # Only the party's own initiative rolls get here, and their sums hold no foe's numbers.
        return event.detail
    rolls = [f"{name} rolled {_sum(throw)}" for name, throw in own if throw.faces or throw.real]
    if rolls and isinstance(event, HpChanged) and event.after:
        rolls.append(f"{event.amount} after {listed(event.after)}")
    return " · ".join(rolls)


def _sum(throw: Throw) -> str:
    """Return a throw in words, such as "9 (2d6: 6 3) +2 = 11"."""
    faces = " ".join(f"({number})" if mark == "out" else str(number) for _, number, mark in throw.faces)
    dice = throw.dice if faces in ("", str(throw.total)) else f"{throw.dice}: {faces}"
    bonus = f" {signed(throw.bonus)} = {throw.total + throw.bonus}" if throw.bonus else ""
    return f"{throw.total} ({dice}){bonus}"
