"""Keeps each unit's copies of the auras that it stands in (X11)."""

from __future__ import annotations

from ..board import Template
from ..board.templates import caught_squares
from ..kernel.step import Step
from ..model.census import census
from ..model.effects import MOST_EFFECTS, Effect
from ..model.state import Encounter
from ..model.units import Unit
from .effects import end_effects


def spread_auras(step: Step) -> None:
    units = step.state.units
    if not (watched := census(units).watched):
        return
    touched = [units[key] for key in watched if any(e.aura or e.lent_by for e in units[key].effects)]
    for unit in touched:
        if not unit.hp:
            end_effects(step, unit.id, lambda effect: bool(effect.aura), "X11")
    state = step.state
    lent: dict[str, dict[str, Effect]] = {unit.id: {} for unit in touched}
    # A hidden bearer's aura would give it away, as its light would (X5).
    for bearer in (unit for unit in touched if unit.standing and not unit.hidden):
        for aura in (effect for effect in bearer.effects if effect.aura):
            copy = aura.but(aura=0, light=0, lasts="always", turns=0, stacks=False, until_attack=False, giver="")
            for unit in _inside(state, bearer, aura):
                lent.setdefault(unit.id, {})[aura.name.casefold()] = copy.but(lent_by=bearer.id)
    changed = []
    for key, copies in lent.items():
        unit = state.units[key]
        effects = (*(effect for effect in unit.effects if not effect.lent_by), *copies.values())[:MOST_EFFECTS]
        if effects != unit.effects:
            changed.append(unit.but(effects=effects))
    if changed:
        step.put(*changed)


def _inside(state: Encounter, bearer: Unit, aura: Effect) -> list[Unit]:
    """Off the mat, only its bearer is."""
    inside = [bearer]
    if bearer.at:
        squares = caught_squares(state.board, Template("circle", bearer.at, aura.aura, across=bearer.size))
        inside = [unit for unit in state.units_on(squares) if unit.standing]
    return [unit for unit in inside if is_meant_for(aura, bearer, unit)]


def is_meant_for(aura: Effect, bearer: Unit, unit: Unit) -> bool:
    if aura.aura_for == "all":
        return True
    return bearer.is_enemy_of(unit) if aura.aura_for == "enemies" else unit.side == bearer.side
