"""Effects over time (T15), and the zones that act like them (T19)."""

from __future__ import annotations

from collections.abc import Iterable

from ..board.templates import catches
from ..kernel.game import game_of
from ..kernel.step import Step
from ..model.effects import MOST_EFFECTS, Effect
from ..model.events import EffectEnded
from ..model.state import Encounter
from ..model.units import Unit
from ..words import listed, signed
from .health import HpChange, change_hp


def acting_on(state: Encounter, unit: Unit) -> tuple[Effect, ...]:
    """The unit's own effects, and those of the zones that it stands in."""
    if not state.zones or unit.at is None:
        return unit.effects
    zones = (zone for zone in state.zones if catches(state.board, zone.template, unit.at, unit.size))
    return unit.effects + tuple(zone.effect for zone in zones)


def add_effect(step: Step, unit_id: str, effect: Effect) -> bool:
    """Whether there was room for it."""
    unit = step.unit(unit_id)
    if len(unit.effects) >= MOST_EFFECTS:
        step.log_edit(f"{effect.name} is not put on {unit.name}, who has the limit of {MOST_EFFECTS:,} effects.")
        return False
    step.put(unit.but(effects=(*unit.effects, effect)))
    game_of(step.state).effect_added(step, unit_id, effect)
    return True


def count_turn(step: Step, unit_id: str, spared: Iterable[Effect] = ()) -> None:
    """The bearer's turn begins. An effect whose count reaches 0 still ticks, and goes as the turn ends.

    The `spared` ones were put on too late for this to be their next turn.
    """
    unit = step.unit(unit_id)
    if not unit.effects:
        return
    newer, kept = list(spared), []
    for effect in reversed(unit.effects):
        if effect in newer:
            newer.remove(effect)
            kept.append(effect)
        elif effect.lasts != "next-turn":
            kept.append(effect.but(turns=max(0, effect.turns - 1)) if effect.lasts == "turns" else effect)
    step.put(unit.but(effects=tuple(reversed(kept))))


def tick(step: Step, unit_id: str, effects: Iterable[Effect]) -> int:
    """Applies HP changes that tick together as one sum, and gives the change that was made."""
    ticking = [effect for effect in effects if effect.hp or effect.damage]
    if not ticking:
        return 0
    net, parts = 0, []
    for effect in ticking:
        if effect.hp:
            net += effect.hp
            parts.append(f"{effect.name} {signed(effect.hp)}")
        if effect.damage:
            roll = step.roll(unit_id, f"damage from {effect.name}", effect.damage)
            net -= max(0, roll.total)
            parts.append(f"{effect.name} −{roll.text}")
    causes = listed(dict.fromkeys(effect.name for effect in ticking[:20]))
    return change_hp(step, unit_id, HpChange(abs(net), "T15", net > 0, ", ".join(parts[:20]), f" from {causes}"))


def expire(step: Step, unit_id: str) -> None:
    unit = step.unit(unit_id)
    if spent := [effect for effect in unit.effects if effect.lasts == "turns" and not effect.turns]:
        step.put(unit.but(effects=tuple(effect for effect in unit.effects if effect not in spent)))
        for effect in spent:
            step.log(EffectEnded(f"{effect.name} wears off {unit.name}.", rule="T15", unit=unit_id, effect=effect.name))
