"""What lies under a point of the mat. `scale` is pixels a square."""

from __future__ import annotations

from math import dist
from typing import NamedTuple

from engine.board import Square
from engine.board.shaping import gap_to
from engine.model.state import Encounter
from engine.model.units import Unit
from ui.mat.geometry import Point, middle_of
from ui.mat.gesture import square_of
from ui.mat.spots import footprints_of, topmost

# Half the smallest thing that a finger can hit, in pixels.
_FINGER = 22


class Drop(NamedTuple):
    """Where a file was dropped: a point of the screen, and the id of any unit whose element is there."""

    point: Point
    unit: str = ""


def unit_at(state: Encounter, point: Point) -> Unit | None:
    x, y = point
    units = [u for u in state.units.values() if u.at and 0 <= x - u.at[0] < u.size and 0 <= y - u.at[1] < u.size]
    return state.units[topmost(footprints_of(units), point)] if units else None


def unit_near(state: Encounter, point: Point, scale: float) -> Unit | None:
    """Return the nearest unit within a finger's reach of the point, for a touch that has just missed."""
    gaps = {unit.id: dist(point, middle) for unit in state.units.values() if (middle := middle_of(unit))}
    nearest = min(gaps, key=gaps.__getitem__, default="")
    return state.units[nearest] if nearest and gaps[nearest] * scale < _FINGER else None


def portal_at(state: Encounter, point: Point, scale: float, touch: bool = False) -> int | None:
    reach = max(0.2, min(0.45 if scale > 20 else 2, (_FINGER if touch else 10) / scale))
    gaps = [gap_to(point, portal.line) for portal in state.board.portals]
    return gaps.index(min(gaps)) if gaps and min(gaps) <= reach else None


def trap_at(state: Encounter, point: Point) -> int | None:
    """Return the index of the trap under the point. Where traps overlap, the last one laid wins."""
    return next((i for i, trap in reversed([*enumerate(state.traps)]) if trap.is_under(square_of(point), 1)), None)


def is_on_knob(state: Encounter, point: Point) -> bool:
    doors = (portal.line for portal in state.board.portals if portal.kind == "door")
    return any(dist(point, ((x1 + x2) / 2, (y1 + y2) / 2)) < 0.2 for x1, y1, x2, y2 in doors)


def landing(state: Encounter, unit: Unit, point: Point) -> Square:
    """Return the top-left square that centres the unit's footprint on a point."""
    lean = (unit.size - 1) / 2
    return state.board.clamped(square_of((point[0] - lean, point[1] - lean)), unit.size)


def light_at(state: Encounter, point: Point, scale: float) -> int | None:
    """Return the index of the light on the point's square or, when zoomed out, of one that is close."""
    gaps = [dist(point, (light.at[0] + 0.5, light.at[1] + 0.5)) for light in state.lights]
    nearest = min(range(len(gaps)), key=gaps.__getitem__, default=None)
    if nearest is None or not (state.lights[nearest].at == square_of(point) or gaps[nearest] * scale <= 14):
        return None
    return nearest
