"""Range, lines and areas: whom a deed can be aimed at, and whom it catches (T12, T13, T19, T24)."""

from __future__ import annotations

from collections.abc import Iterable

from ..board import Square, Template, distance
from ..board.lines import in_line
from ..board.templates import POINTED, Outline, catches, caught_squares, reaches_height
from ..kernel.game import game_of
from ..kernel.offers import Offer
from ..kernel.plan import NO_TARGET, Refusal
from ..model.effects import Effect
from ..model.state import Encounter
from ..model.summary import named
from ..model.units import NEUTRAL, Unit
from ..visibility.light import is_in_the_dark, is_obscured
from .heights import altitude_aimed_at
from .positions import gap
from .slots import slot_index


def candidates(state: Encounter, unit: Unit, offer: Offer) -> list[Unit]:
    """Return the units that an offer is meant for, nearest first. For the aim "later", they are in turn order."""
    if offer.aim == "later":
        index = max(0, slot_index(state))
        slots = state.order[index:] + state.order[:index]
        return [state.units[other] for slot in slots for other in slot.units if other != unit.id]
    others = [other for other in state.units.values() if not (other.left or other.is_due)]
    if offer.aim == "foe":
        others = [other for other in others if unit.is_enemy_of(other) and other.standing]
    elif offer.aim == "friend":
        others = [other for other in others if other.side == unit.side]
    return sorted(others, key=lambda other: gap(state, unit, other))


def likely_targets(state: Encounter, unit: Unit, offer: Offer) -> list[Unit]:
    """Return the units that an offer is already aimed at or, for an attack, the two nearest foes if in range."""
    if not offer.aim:
        return [state.units[other] for other in offer.command.plan(state).caught if other in state.units]
    foes = candidates(state, unit, offer.but(aim="foe"))[:2] if offer.role == "attack" else []
    spread = offer.area[1] if offer.area else 0
    return [foe for foe in foes if offer.range is None or gap(state, unit, foe) <= offer.range + spread]


def aim_refusals(
    state: Encounter, unit: Unit, target_id: str, reach: int | None, out_of_turn: bool = False
) -> tuple[Refusal, ...]:
    """Return why the unit cannot aim at the target.

    If `out_of_turn`, any square of the target's last move counts (A8).
    """
    target = state.units.get(target_id)
    if target is None:
        return (NO_TARGET,)
    if target.left:
        return (Refusal("target-left", "T3", f"{target.name} has left the fight."),)
    if target.is_due:
        return (Refusal("not-arrived", "X14", f"{target.name} has not arrived yet."),)
    if target.id == unit.id:
        return ()
    at, size, altitude = target.at, target.sheet.size, target.altitude
    refusals = square_refusals(state, unit, at, reach, size, target.sheet.name, altitude) if at else ()
    passed = state.turns[target_id].passed if refusals and out_of_turn and target_id in state.turns else ()
    if passed and any(not square_refusals(state, unit, at, reach, size, altitude=altitude) for at in passed):
        refusals = ()
    if target.effects and (effect := target.granting("untargetable") or _hiding_from(state, unit, target)):
        return (Refusal("untargetable", "P11", f"{target.name} cannot be aimed at: {effect.name}."), *refusals)
    return refusals


def _hiding_from(state: Encounter, unit: Unit, target: Unit) -> Effect | None:
    effect = target.in_state("hiding")
    return effect if effect and unit.is_enemy_of(target) and gap(state, unit, target) > 1 else None


def is_far(state: Encounter, unit: Unit, targets: Iterable[str], at: Square | None = None) -> bool:
    """Return whether the unit aims further than 1 square (P10)."""
    if at and unit.at and distance(unit.at, at, state.settings.diagonals, unit.size) > 1:
        return True
    for key in targets:  # noqa: SIM110 - a generator takes three times as long
        if key in state.units and gap(state, unit, state.units[key]) > 1:
            return True
    return False


def aim_warning(state: Encounter, unit: Unit, target_id: str, meant_for: str) -> str:
    """Return a warning if the target cannot be seen (X8), or is not the "foe" or "friend" that was meant (T24)."""
    target = state.units.get(target_id)
    if target is None:
        return ""
    senseless = _senseless(unit, target, meant_for) if meant_for in ("foe", "friend") else ""
    unseen = dark_warning(state, unit, [target_id])
    return f"{unseen} {senseless}".strip() if unseen else senseless


def dark_warning(state: Encounter, unit: Unit, targets: Iterable[str]) -> str:
    """Return a warning if darkness or a zone keeps the unit from seeing some of its targets (X8, R14)."""
    if not (state.is_dark or state.zone_squares("obscures")):
        return ""
    aimed = [state.units[key] for key in dict.fromkeys(targets) if key in state.units]
    if veiled := [target for target in aimed if is_obscured(state, unit, target)]:
        return f"{unit.name} cannot see {named(veiled)}: a zone blocks the view."
    unseen = [target for target in aimed if is_in_the_dark(state, unit, target)]
    return f"{unit.name} cannot see {named(unseen)} in the dark." if unseen else ""


def _senseless(unit: Unit, target: Unit, meant_for: str) -> str:
    if meant_for == "friend":
        return f"{target.name} is an enemy of {unit.name}." if unit.is_enemy_of(target) else ""
    if target.id == unit.id:
        return f"{unit.name} is aiming at themselves."
    if not target.hp:
        return f"{target.name} is already at 0 HP."
    if target.side == unit.side:
        return f"{target.name} is on {unit.name}'s own side."
    return f"{target.name} is a non-combatant." if target.side == NEUTRAL else ""


def area_warning(state: Encounter, unit: Unit, what: str, caught: Iterable[str], meant_for: str) -> str:
    """Return a warning if an area harms the unit's own side or helps an enemy. Catching others is to be expected."""
    units = [state.units[key] for key in caught if key in state.units and state.units[key].standing]
    if meant_for == "foe" and (friends := [other for other in units if other.side == unit.side]):
        return f"{what} catches the caster's own side: {named(friends)}."
    if meant_for == "friend" and (enemies := [other for other in units if unit.is_enemy_of(other)]):
        return f"{what} helps the enemy too: {named(enemies)}."
    return ""


def square_refusals(
    state: Encounter,
    unit: Unit,
    at: Square,
    reach: int | None,
    size: int = 1,
    name: str = "That square",
    altitude: int | None = None,
) -> tuple[Refusal, ...]:
    """Return why the unit cannot aim at a footprint. With no `altitude`, the aim is at whatever is there."""
    if not state.board.holds(at, size):
        return (Refusal("off-mat", "T9", "That square is off the mat.", True),)
    if unit.at is None:
        return ()
    refusals: tuple[Refusal, ...] = ()
    rise = (altitude_aimed_at(state, at) if altitude is None else altitude) - unit.altitude
    if (board := state.board).levels:
        rise += board.level_at(at, size) - board.level_at(unit.at, unit.size)
    away = distance(unit.at, at, state.settings.diagonals, unit.sheet.size, size, rise)
    if reach is not None and away > reach:
        scale = game_of(state).scale
        message = f"{name} is {scale.words(away)} away, and this reaches {scale.number(reach)}."
        refusals = (Refusal("out-of-range", "T12", message),)
    if not in_line(state.board, unit.at, at, unit.sheet.size, size):
        refusals += (Refusal("no-line", "T13", f"{name} is out of {unit.name}'s line of sight."),)
    return refusals


def area_from(unit: Unit, outline: Outline, size: int, at: Square, width: int = 1, flows: bool = False) -> Template:
    """Return an area's template: a pointed one runs from the unit towards `at`, and any other lies on it (T19)."""
    if outline not in POINTED or unit.at is None:
        return Template(outline, at, size, flows=flows)
    origin = min(unit.squares(), key=lambda own: (own[0] - at[0]) ** 2 + (own[1] - at[1]) ** 2)
    return Template(outline, origin, size, at, width=width if outline == "line" else 1)


def caught_units(state: Encounter, template: Template) -> tuple[str, ...]:
    return tuple([unit.id for unit in units_in(state, template) if unit.standing])


def units_in(state: Encounter, *areas: Template) -> list[Unit]:
    """Return the units, fallen or not, that any of these areas catches (T19, H2)."""
    board, squares = state.board, 0
    for area in areas:
        squares |= caught_squares(board, area)
    under = state.units_on(squares)
    if not (board.levels or any(u.altitude for u in under) or any(a.altitude or a.rise for a in areas)):
        return under
    if len(areas) == 1:
        return [u for u in under if u.at and reaches_height(board, areas[0], u.at, u.sheet.size, u.altitude)]
    return [u for u in under if u.at and any(catches(board, area, u.at, u.size, u.altitude) for area in areas)]
