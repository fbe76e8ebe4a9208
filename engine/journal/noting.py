"""Picks out of one step of play what a recap tells. It takes only what the players saw, so a recap has no secret.

| kind | means |
|---|---|
| fight, over | a fight began, and ended after `count` rounds |
| foe | the unit was seen to fight the party |
| fell, rose | the unit dropped, or got up again |
| decided | the `side` won, in round `count` |
| trap | the unit sprang the trap `what` |
| found, door | the pin `what` came into view, or a secret door did |
| spent, used | the hero paid `count` of the counter `what`, or used that limited power |
| gained | the GM changed the hero's counter `what` by `count`, up or down |
| rest | the party rested, and `what` is "short" or "long" |
| level, renamed | the hero went from level `what` to level `count`, or had the name `what` until now |
| here | play went on in this encounter |
| curtain | play went on behind blank screens |
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..commands.edit_units import Edit
from ..commands.exploring import Rest
from ..history.moments import Moment
from ..kernel.command import Command
from ..model.events import Announced, Decided, Event, Fell, Revived, Sprung
from ..model.state import Encounter
from ..model.units import NEUTRAL, PARTY, Unit
from ..records import cached
from ..visibility.fog import is_shown, revealed_squares
from .record import Happening, Kind


def seen_events(moment: Moment) -> list[Event]:
    """Return the events that players were told. They are told none while the GM sets up."""
    return [] if moment.state.phase == "setup" else [each for each in moment.events if each.audience == "everyone"]


def asides(before: Encounter, after: Encounter, command: Command | None) -> Iterator[Happening]:
    """Yield a rest, or the changes to a hero's sheet. Players know these even when they cannot see the table."""
    if isinstance(command, Rest):
        yield Happening("rest", what="short" if command.short else "long", aside=True)
    elif isinstance(command, Edit) and (old := before.units.get(command.unit)):
        new = after.units.get(old.id)
        if new and old.is_hero and new.is_hero and is_shown(after, new):
            yield from (each.but(aside=True) for each in (*_grown(old, new), *_handed_over(old, new)))


def happenings(before: Encounter, moment: Moment, command: Command | None = None) -> Iterator[Happening]:
    """Yield what happened at the table on the way to a moment, in order."""
    after, events = moment.state, seen_events(moment)
    if after.phase == "fight" != before.phase:
        yield Happening("fight")
    named = {key: after.units[key] for event in events for key in event.units if key in after.units}
    if before.layout is not after.layout or before.order is not after.order:
        known = _foes_in_sight(before)
        met = (unit for key, unit in _foes_in_sight(after).items() if key not in known)
        yield from (_about("foe", unit) for unit in met if unit.standing or unit.id in named)
    for event in events:
        yield from _of_event(event, before, after)
    yield from _found(before, after)
    if not isinstance(command, (Rest, Edit)):
        yield from (
            each for key, unit in named.items() if key in before.units for each in _paid(before.units[key], unit)
        )
    if before.phase == "fight" != after.phase:
        yield Happening("over", count=before.round)


def on_arrival(state: Encounter, is_new: bool) -> Iterator[Happening]:
    """Yield what begins a stay in an encounter: that play is here, and the foes of a fight that is under way.

    In an encounter that `is_new` to the journal, such as a sample, that fight counts as beginning now.
    """
    yield Happening("here")
    if is_new and state.phase == "fight":
        yield Happening("fight")
    yield from (_about("foe", unit) for unit in _foes_in_sight(state).values() if unit.standing)


def behind_the_curtain(state: Encounter, told: Sequence[Happening]) -> Iterator[Happening]:
    """Yield what players find changed once their screens show this state. `told` has all that they saw before."""
    yield from _fight_so_far(state, told)
    found = {each.what for each in told if each.kind == "found"}
    yield from (Happening("found", what=title) for title in _shown_pins(state).values() if title not in found)
    if _stage(told) != "over" and state.phase != "fight":
        yield Happening("over")


def fought_unseen(before: Encounter, moment: Moment, told: Sequence[Happening]) -> Iterator[Happening]:
    """Yield a fight that this step decides or ends behind blank screens, as players know what their heroes fought.

    Until then nothing is told, and nor is a fight that is called off in its first round: the GM may be preparing it.
    """
    is_decided = any(isinstance(event, Decided) for event in seen_events(moment))
    is_over = moment.state.phase != "fight" and (before.round > 1 or _stage(told) != "over")
    if before.phase == "fight" and (is_decided or is_over):
        yield from _fight_so_far(before, told)
        yield from (each for each in happenings(before, moment) if each.kind not in ("found", "door"))


def _stage(told: Sequence[Happening]) -> Kind:
    """Return how far the latest fight has been told: "fight", "decided" or "over"."""
    return next((each.kind for each in reversed(told) if each.kind in ("fight", "decided", "over")), "over")


def _fight_so_far(state: Encounter, told: Sequence[Happening]) -> Iterator[Happening]:
    """Yield the fight that is under way in this state, and who has fallen or risen since what has been `told`."""
    if state.phase == "fight" and _stage(told) == "over":
        yield Happening("fight")
    last = {each.unit: each.kind for each in told if each.kind in ("foe", "fell", "rose")}
    if not (state.outcome and _stage(told) == "decided"):
        for unit in _foes_in_sight(state).values():
            if unit.standing or unit.id not in last:
                last.setdefault(unit.id, "foe")
                yield _about("foe", unit)
    heroes = {unit.id for unit in state.fighters() if unit.is_hero} if state.phase == "fight" else set()
    for unit in state.units.values():
        news = _about("rose" if unit.hp else "fell", unit)
        has_changed = (last.get(news.unit) == "fell") != (news.kind == "fell")
        if has_changed and (news.unit in last or unit.id in heroes) and is_shown(state, unit):
            yield news


@cached(keep=2)
def _foes_in_sight(state: Encounter) -> dict[str, Unit]:
    fighters = state.fighters() if state.phase == "fight" else ()
    return {unit.id: unit for unit in fighters if _side(unit) not in (PARTY, NEUTRAL) and is_shown(state, unit)}


def _side(unit: Unit) -> str:
    return unit.home_side or unit.side


def _about(kind: Kind, unit: Unit, what: str = "", count: int = 0) -> Happening:
    # A hero's identity is the same in every encounter, and its id is not.
    return Happening(kind, unit.member or unit.id, unit.name, _side(unit), what, count)


def _of_event(event: Event, before: Encounter, after: Encounter) -> Iterator[Happening]:
    if isinstance(event, Decided):
        yield Happening("decided", side=event.outcome or "", count=after.round)
    elif isinstance(event, Announced) and event.rule == "X2" and _secret_doors(after) < _secret_doors(before):
        yield Happening("door")
    elif isinstance(event, (Fell, Revived, Sprung)) and (
        unit := after.units.get(event.unit) or before.units.get(event.unit)
    ):
        if isinstance(event, Sprung):
            yield _about("trap", unit, event.trap)
        elif unit.is_hero or _side(unit) != PARTY:
            yield _about("fell" if isinstance(event, Fell) else "rose", unit)


def _secret_doors(state: Encounter) -> int:
    return sum(portal.secret for portal in state.board.portals)


def _shown_pins(state: Encounter) -> dict[int, str]:
    """Return the titles of the pins that players see, by number."""
    pins = [pin for pin in state.pins if pin.title and not pin.secret] if state.phase != "setup" else []
    return {pin.number: pin.title for pin in pins if state.board.grid.has(revealed_squares(state), pin.at)}


def _found(before: Encounter, after: Encounter) -> Iterator[Happening]:
    if before.pins is not after.pins or before.fog is not after.fog or before.phase == "setup":
        known = _shown_pins(before)
        yield from (Happening("found", what=title) for pin, title in _shown_pins(after).items() if pin not in known)


def _paid(old: Unit, new: Unit) -> Iterator[Happening]:
    """Yield what a hero has used up, leaving out what comes back each turn or each fight."""
    if not new.is_hero or (old.stock is new.stock and old.used is new.used):
        return
    had, renewed = old.counters, new.sheet.renewed_each_turn[1]
    for name, count in new.counters.items():
        if count < had.get(name, 0) and name not in renewed:
            yield _about("spent", new, name, had[name] - count)
    for name in new.sheet.renewed_by("day", "short-rest")[0]:
        if (times := new.used.get(name, 0) - old.used.get(name, 0)) > 0:
            yield _about("used", new, name, times)


def _level(unit: Unit) -> int:
    """Return the level that the sheet, or the choices that it was made from, state. With none it is 0."""
    return getattr(getattr(unit.sheet, "hero", None) or unit.sheet, "level", 0)


def _grown(old: Unit, new: Unit) -> Iterator[Happening]:
    if old.name != new.name:
        yield _about("renamed", new, old.name)
    was, level = _level(old), _level(new)
    if was and level and was != level:
        yield _about("level", new, str(was), level)


def _handed_over(old: Unit, new: Unit) -> Iterator[Happening]:
    """Yield the GM's changes to what a hero carries. A counter that refills, such as spell slots, is not carried."""
    had, refilled = old.counters, {counter.name for counter in new.sheet.counters if counter.refills}
    # If a counter has gone, a new one may be the same under another name.
    has_lost_one = not had.keys() <= new.counters.keys()
    for name, count in new.counters.items():
        if count != had.get(name, 0) and name not in refilled and (name in had or not has_lost_one):
            yield _about("gained", new, name, count - had.get(name, 0))
