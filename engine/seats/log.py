"""The log as a player's device shows it: the public lines, with the dice and sums of the party's own rolls."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..history.moments import Moment
from ..history.reading import Cells, cells, with_tables, worth_telling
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
    table: Cells = ()


def latest_lines(state: Encounter, moments: Sequence[Moment]) -> Iterator[Line]:
    """Yield the lines of these moments that players may read in this state, the latest first."""
    shown = shown_units(state)
    party = _party_names(state.layout)

    def is_public(event: Event) -> bool:
        if event.audience != "everyone" or event.is_routine:
            return False
        named = set(event.units)
        return named <= shown.keys() if event.kind in _TOLD else bool(named) and named <= party.keys()

    for moment in reversed(moments):
        # Tables are made of the public events alone, so that not even their shape can tell of an unseen unit.
        for entry in reversed(with_tables([*filter(is_public, worth_telling(moment.events))])):
            names = [shown[row.unit].name for row in entry.table]
            table = cells(entry, names, lambda throw: throw.unit in party) if names else ()
            yield _line(entry.event, table, *(party.get(throw.unit, "") for throw in _throws(entry.event)))


@cached
def _party_names(layout: Encounter) -> dict[str, str]:
    return {key: unit.name for key, unit in shown_units(layout).items() if unit.side == PARTY}


@cached
def _line(event: Event, table: Cells, *throwers: str) -> Line:
    """Return an event's line. `throwers` has a name for each throw by the party, and "" for any other."""
    own = tuple([(name, throw) for name, throw in zip(throwers, _throws(event), strict=True) if name])
    return Line(event.text, event.kind, _sums(event, own), table)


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
