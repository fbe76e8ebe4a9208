"""What lasts only while something else holds: concentration, holds, traits and control of a mind (R10, R11, R14)."""

from __future__ import annotations

from collections.abc import Sequence

from ..kernel.step import Step
from ..model.effects import Effect
from ..model.events import Acted
from ..model.occupancy import occupancy
from ..model.state import Encounter
from ..model.units import Unit
from .effects import end_effects
from .leaving import dismiss
from .positions import gap


def release(step: Step, key: str, why: str = "") -> None:
    """End a unit's concentration, and with it all that the power left. The log gives the reason `why`, if any."""
    unit = step.unit(key)
    if unit.concentrating:
        step.put(unit.but(concentrating=""))
        if why:
            step.log(Acted(f"{unit.name} {why}: {unit.concentrating} ends.", rule="R10", unit=key))
        _end_sustained(step, key)


def _end_sustained(step: Step, key: str) -> None:
    for other in map(step.unit, occupancy(step.state.units).watched):
        if other.summoned and other.summoned.by == key and other.summoned.sustained:
            # It is removed once the command is over, as a power that is landing may still name it.
            step.put(other.but(left=True, summoned=other.summoned.but(sustained=False, dismissed=True)))
        end_effects(step, other.id, lambda effect: effect.sustainer == key, "R10")
    state = step.state
    if any(zone.effect.sustainer == key for zone in state.zones):
        step.change(zones=tuple(zone for zone in state.zones if zone.effect.sustainer != key))
    if any(portal.sustainer == key for portal in state.board.portals):
        step.change(board=state.board.with_raised([each for each in state.board.raised if each.sustainer != key]))


def _sustainers(state: Encounter, watched: Sequence[Unit]) -> set[str]:
    """Return the ids of the units on whose concentration anything depends."""
    found = [effect.sustainer for unit in watched for effect in unit.effects]
    found += [unit.summoned.by for unit in watched if unit.summoned and unit.summoned.sustained]
    found += [zone.effect.sustainer for zone in state.zones] + [each.sustainer for each in state.board.raised]
    return set(found) - {""}


def _is_able(unit: Unit | None) -> bool:
    return unit is not None and unit.standing and not unit.barred_from("act")


def _is_broken(state: Encounter, hold: Effect, bearer: Unit) -> bool:
    giver = state.units.get(hold.giver)
    return not (giver and _is_able(giver) and (hold.reach is None or gap(state, giver, bearer) <= hold.reach))


def end_unsustained(step: Step, before: Encounter) -> None:
    """End each concentration, hold and control that has lost what kept it up."""
    if len(step.state.units) < len(before.units):
        for key in (key for key, unit in before.units.items() if unit.concentrating and key not in step.state.units):
            _end_sustained(step, key)
    watched = [step.state.units[key] for key in occupancy(step.state.units).watched]
    if concentrating := [unit for unit in watched if unit.concentrating]:
        needed = _sustainers(step.state, watched)
        for unit in concentrating:
            if not _is_able(unit) or unit.id not in needed:
                release(step, unit.id, "loses concentration" if unit.id in needed else "")
    for unit in watched:
        if [effect for effect in unit.effects if effect.hold and effect.giver]:
            _break_holds(step, unit)
        if unit.home_side and not (unit.id in step.state.turns and step.unit(unit.id).in_state("controlled")):
            step.put(step.unit(unit.id).but(side=unit.home_side, home_side=""))
    summons = [step.unit(unit.id) for unit in watched if unit.summoned]
    if summons:
        dismiss(step, [unit for unit in summons if unit.summoned and unit.summoned.dismissed], "R10")


def _break_holds(step: Step, unit: Unit) -> None:
    end_effects(
        step, unit.id, lambda each: each.hold and bool(each.giver) and _is_broken(step.state, each, unit), "R11"
    )


def take_control(step: Step, key: str) -> None:
    """Put a controlled unit on its controller's side, for the turn that is about to open."""
    unit = step.unit(key)
    effect = unit.in_state("controlled")
    giver = step.state.units.get(effect.giver) if effect else None
    if giver and giver.standing and not unit.home_side and giver.side != unit.side:
        step.put(unit.but(side=giver.side, home_side=unit.side))


def with_traits(unit: Unit) -> Unit:
    """Return the unit bearing exactly its sheet's traits, and with no more than its full HP."""
    wanted = unit.sheet.borne_traits if unit.sheet.traits else ()
    if tuple([effect for effect in unit.effects if effect.trait]) != wanted:
        unit = unit.but(effects=(*wanted, *(effect for effect in unit.effects if not effect.trait)))
    return unit.but(hp=unit.full_hp) if unit.hp > unit.full_hp else unit
