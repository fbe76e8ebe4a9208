"""How two units stand to each other: distance, height, sight, cover and flanking (T12, C4, C5, H2)."""

from __future__ import annotations

from ..board import Square, distance
from ..board.cover import cover, flank
from ..board.lines import in_line
from ..model.occupancy import occupancy
from ..model.state import Encounter
from ..model.units import Unit
from ..records import cached
from ..visibility.light import is_in_the_dark, is_obscured
from .heights import height_of as height_of


def gap(state: Encounter, a: Unit, b: Unit) -> int:
    """Return the distance between two units, which is 0 if either is off the mat (T4)."""
    if a.at is None or b.at is None:
        return 0
    rise, a_size, b_size = b.altitude - a.altitude, a.sheet.size, b.sheet.size
    if state.board.levels:
        level = state.board.level_finder
        rise += level(b.at, b_size) - level(a.at, a_size)
    return distance(a.at, b.at, state.settings.diagonals, a_size, b_size, rise)


def sees(state: Encounter, unit: Unit, other: Unit) -> bool:
    """Return whether the unit can see the other: it is in line and lit, and not hidden, invisible or obscured."""
    if unit.sheet.blindsight and unit.at and other.at and gap(state, unit, other) <= unit.sheet.blindsight:
        return not other.hidden and in_line(state.board, unit.at, other.at, unit.size, other.size)
    veil = other.effects and other.in_state("invisible")
    # One that is hiding is out of sight by no magic.
    is_unseen = veil and not (veil.is_called("Invisible") and unit.granting("sees-invisible"))
    if other.hidden or is_unseen or (unit.effects and unit.in_state("blind")):
        return False
    if unit.at is None or other.at is None:
        return True
    if is_obscured(state, unit, other):
        return False
    is_in_line = in_line(state.board, unit.at, other.at, unit.sheet.size, other.sheet.size)
    return is_in_line and not (state.is_dark and is_in_the_dark(state, unit, other))


def allies_beside(state: Encounter, actor: Unit, target: Unit) -> list[Unit]:
    """Return the actor's allies that are next to the target and can act."""
    around = _around(state, target)
    return [
        each for each in around if each.side == actor.side and each.id != actor.id and _threatens(state, each, target)
    ]


@cached(keep=1)
def is_threatened(state: Encounter, unit: Unit) -> bool:
    """Return whether an enemy that can act, and can see the unit, is next to it. A hidden one does not count."""
    for other in _around(state, unit):
        if unit.is_enemy_of(other) and not other.secret and _threatens(state, other, unit) and sees(state, other, unit):
            return True
    return False


def _around(state: Encounter, unit: Unit) -> list[Unit]:
    if unit.at is None:
        return []
    (x, y), size = unit.at, unit.sheet.size
    near = occupancy(state.units).within(x - 1, y - 1, x + size + 1, y + size + 1)
    return [state.units[key] for key, _ in near if key != unit.id]


def _threatens(state: Encounter, unit: Unit, target: Unit) -> bool:
    if not (unit.at and target.at and unit.standing) or unit.waits or unit.barred_from("act"):
        return False
    return gap(state, unit, target) <= 1 and in_line(state.board, unit.at, target.at, unit.size, target.size)


def flanks(state: Encounter, actor: Unit, target: Unit) -> bool:
    if not (actor.at and target.at) or gap(state, actor, target) > 1:
        return False
    allies = allies_beside(state, actor, target)
    return any(u.at and flank((*actor.at, actor.size), (*u.at, u.size), (*target.at, target.size)) for u in allies)


def cover_of(state: Encounter, actor: Unit, target: Unit) -> int:
    """Return the target's cover from the actor: 0 for none, 1 for half and 2 for three-quarters."""
    if not (actor.at and target.at):
        return 0
    (x, y), size, (to_x, to_y), to_size = actor.at, actor.sheet.size, target.at, target.sheet.size
    box = min(x, to_x), min(y, to_y), max(x + size, to_x + to_size), max(y + size, to_y + to_size)
    others = [footprint for key, footprint in occupancy(state.units).within(*box) if actor.id != key != target.id]
    return cover(state.board, (x, y, size), (to_x, to_y, to_size), others)


def cover_from_burst(state: Encounter, centre: Square, target: Unit) -> int:
    """Return the target's cover from the centre of an area. Only walls count, as the area spreads round units."""
    return cover(state.board, (*centre, 1), (*target.at, target.size), []) if target.at else 0
