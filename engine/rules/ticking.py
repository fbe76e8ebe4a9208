"""The HP that effects and zones give or take as a turn begins (T15, T19)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..board.templates import catches
from ..kernel.cues import Attempt
from ..kernel.game import game_of
from ..kernel.step import Roll, Step
from ..model.effects import Effect, in_force
from ..model.state import Encounter
from ..model.throws import Throw
from ..model.units import Unit
from ..visibility.fog import is_shown
from ..words import listed, signed
from .damage import holding, resisted
from .health import HpChange, change_hp


def acting_on(state: Encounter, unit: Unit) -> tuple[Effect, ...]:
    """Return the unit's own effects that are in force, followed by those of the zones that it is in."""
    if not state.zones or unit.at is None:
        return in_force(unit.effects)
    zones = (zone for zone in state.zones if catches(state.board, zone.template, unit.at, unit.size, unit.altitude))
    return in_force(unit.effects) + in_force(tuple(zone.effect for zone in zones))


def reveal_zones(step: Step, units: Iterable[str]) -> None:
    """Reveal each secret zone that is about to act on one of these units, if players see that unit."""
    state = step.state
    secret = [zone for zone in state.zones if zone.secret and zone.effect.ticks]
    seen = [unit for unit in map(step.unit, units) if secret and is_shown(state, unit)]
    felt = [z for z in secret if any(u.at and catches(state.board, z.template, u.at, u.size, u.altitude) for u in seen)]
    if felt:
        step.change(zones=tuple(zone.but(secret=False) if zone in felt else zone for zone in state.zones))


def tick(step: Step, unit_id: str, effects: Sequence[Effect]) -> int:
    """Apply the effects' HP changes as one sum, and return the actual change in HP."""
    ticking = effects and [effect for effect in effects if effect.hp or effect.damage or effect.healing]
    if not ticking:
        return 0
    net, parts = 0, []
    throws: list[Throw] = []
    for effect in ticking:
        if effect.hp:
            change = effect.hp if effect.hp > 0 else -_after_resistance(step, unit_id, effect, Roll(-effect.hp)).total
            net += change
            parts.append(f"{effect.name} {signed(change)}")
        if effect.damage:
            roll = step.roll(unit_id, f"damage from {effect.name}", effect.damage)
            throws += roll.throws
            roll = _after_resistance(step, unit_id, effect, roll)
            net -= max(0, roll.total)
            parts.append(f"{effect.name} −{roll.text}")
        if effect.healing:
            roll = step.roll(unit_id, f"healing from {effect.name}", effect.healing)
            throws += roll.throws
            net += max(0, roll.total)
            parts.append(f"{effect.name} +{roll.text}")
    causes = listed(dict.fromkeys(effect.name for effect in ticking[:20]))
    sums = HpChange(abs(net), "T15", net > 0, ", ".join(parts[:20]), f" from {causes}", throws=tuple(throws[:20]))
    types = (game_of(step.state).damage.type_of(each.damage_type) for each in ticking if each.harms)
    return change_hp(step, unit_id, sums._replace(attempt=Attempt(damage_types=tuple(types))))


def _after_resistance(step: Step, unit_id: str, effect: Effect, roll: Roll) -> Roll:
    """Return a tick's damage after resistance, which applies if the effect has a type. Armour never reduces it."""
    if not effect.damage_type:
        return roll
    unit, attempt = step.unit(unit_id), Attempt("", unit_id, damage_types=(effect.damage_type,))
    return resisted(game_of(step.state).damage, unit, roll, effect.damage_type, holding(step.state, unit, attempt))
