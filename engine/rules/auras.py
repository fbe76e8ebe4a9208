"""Gives each unit a copy of every aura that it is inside, and keeps those copies up to date (X11)."""

from __future__ import annotations

from ..board import Square
from ..kernel.step import Step
from ..model.effects import MOST_EFFECTS, Effect
from ..model.occupancy import AURAS, occupancy
from ..model.state import Encounter
from ..model.units import Unit
from ..visibility.auras import aura_squares
from .effects import end_effects, with_effects
from .heights import height_of
from .positions import gap


def spread_auras(step: Step) -> None:
    units = step.state.units
    if not (index := occupancy(units)).concerns & AURAS:
        return
    touched = [units[key] for key in index.watched if any(e.aura or e.lent_by for e in units[key].effects)]
    for unit in touched:
        if not unit.hp:
            end_effects(step, unit.id, lambda effect: bool(effect.aura), "X11")
    state = step.state
    lent: dict[str, dict[str, Effect]] = {unit.id: {} for unit in touched}
    # A hidden bearer's aura would give it away, as its light would (X5).
    bearers = [unit for unit in touched if unit.standing and not unit.hidden]
    for name, copies in _copies(state, bearers).items():
        for key, copy in copies.items():
            lent.setdefault(key, {})[name] = copy
    changed = []
    for key, copies in lent.items():
        unit = state.units[key]
        effects = (*(effect for effect in unit.effects if not effect.lent_by), *copies.values())[:MOST_EFFECTS]
        if effects != unit.effects:
            changed.append(with_effects(unit, effects))
    if changed:
        step.put(*changed)


def _copies(state: Encounter, bearers: list[Unit]) -> dict[str, dict[str, Effect]]:
    """Return the lent effects, by aura name and then by unit id. If two auras share a name, the later bearer's wins."""
    auras: dict[str, list[tuple[Unit, Effect]]] = {}
    for bearer in bearers:
        for effect in bearer.effects:
            if effect.aura:
                auras.setdefault(effect.name.casefold(), []).append((bearer, effect))
    grid, standing_on = state.board.grid, dict[Square, list[Unit]]()
    for unit in state.units.values() if auras else ():
        for square in unit.squares() if unit.standing else ():
            standing_on.setdefault(square, []).append(unit)
    occupied = grid.of_squares(standing_on)
    found: dict[str, dict[str, Effect]] = {}
    for name, alike in auras.items():
        copies = found[name] = {}
        # Auras for the same units look at each square only once between them, so a crowd costs no more than its size.
        covered: dict[tuple[str, str], int] = {}
        for bearer, aura in reversed(alike):
            # Off the mat, only its bearer is inside.
            inside = [bearer]
            if bearer.at:
                squares, meant = aura_squares(state, bearer, aura) & occupied, (bearer.side, aura.aura_for)
                done = covered.get(meant, 0)
                inside = [unit for square in grid.squares(squares & ~done) for unit in standing_on[square]]
                # An aura is a ball, so it may miss a unit that is over or under its squares (H2).
                height = height_of(state, bearer)
                if missed := [u for u in inside if height_of(state, u) != height and gap(state, bearer, u) > aura.aura]:
                    inside = [unit for unit in inside if unit not in missed]
                    squares &= ~grid.of_squares(at for unit in missed for at in unit.squares())
                covered[meant] = done | squares
            if takers := [unit.id for unit in inside if unit.id not in copies and is_meant_for(aura, bearer, unit)]:
                copy = aura.but(aura=0, light=0, lasts="always", turns=0, stacks=False, until_attack=False, giver="")
                given = tuple([each for each in aura.powers if not (each.trigger and each.trigger.when == "enters")])
                copy = copy.but(powers=given, trait=False, hold=False, sustainer="")
                copies.update(dict.fromkeys(takers, copy.but(lent_by=bearer.id)))
    return found


def is_meant_for(aura: Effect, bearer: Unit, unit: Unit) -> bool:
    if aura.aura_for == "all":
        return True
    return bearer.is_enemy_of(unit) if aura.aura_for == "enemies" else unit.side == bearer.side
