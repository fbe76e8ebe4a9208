"""How high units are, and how they get over levels and water (H1-H3)."""

from __future__ import annotations

from .. import limits
from ..board import Square
from ..board.footing import WALKING, Gait
from ..board.levels import at_least
from ..kernel.game import game_of
from ..model.effects import modified
from ..model.occupancy import occupancy
from ..model.state import Encounter
from ..model.units import Unit


def height_of(state: Encounter, unit: Unit) -> int:
    board = state.board
    return board.level_at(unit.at, unit.sheet.size) + unit.altitude if board.levels else unit.altitude


def in_the_air(state: Encounter) -> list[Unit]:
    """Return the units that are flying now."""
    index = occupancy(state.units)
    keys = dict.fromkeys(index.static.fliers + index.watched) if index.watched else index.static.fliers
    return [unit for unit in map(state.units.__getitem__, keys) if unit.is_flying] if keys else []


def altitude_aimed_at(state: Encounter, at: Square) -> int:
    """Return how far above a square an aim at it goes: to the flier that is there, or else to the ground."""
    return next((unit.altitude for unit in in_the_air(state) if not unit.secret and at in unit.squares()), 0)


def gait_of(state: Encounter, unit: Unit) -> Gait:
    board, slowed = state.board, state.zone_squares("difficult")
    if not (board.levels or board.water or slowed or unit.altitude):
        return WALKING
    sheet = unit.sheet
    stride = max(game_of(state).stride, unit.granted("climbing"), unit.granted("flying")) if board.levels else 1
    aloft = height_of(state, unit) if unit.is_flying else None
    return Gait(stride, bool(board.water and sheet.swimming), aloft, slowed)


def moved_to(state: Encounter, unit: Unit, at: Square, gait: Gait | None = None) -> Unit:
    """Return the unit on another square. A flier keeps its height where the ground is lower; others are on the ground.

    `gait` is the one that its move began with, if it has already gone part of the way.
    """
    aloft = gait.aloft if gait else height_of(state, unit) if unit.is_flying else None
    if aloft is None:
        return unit.but(at=at, altitude=0) if unit.altitude and at != unit.at else unit.but(at=at)
    return unit.but(at=at, altitude=min(limits.MAT, max(0, aloft - state.board.level_at(at, unit.size))))


def other_speed(state: Encounter, unit: Unit) -> int:
    """Return the squares of the flying or the swimming speed that the unit moves at now, or 0 if it walks."""
    sheet, board = unit.sheet, state.board
    if unit.is_flying:
        return unit.granted("flying")
    swims = sheet.swimming and unit.at and board.water & board.grid.box(*unit.at, unit.size, unit.size)
    return sheet.swimming if swims else 0


def speed_of(state: Encounter, unit: Unit, stat: str) -> int:
    """Return the squares that the unit moves in a turn. Effects on the walking speed `stat` change the others too."""
    other = other_speed(state, unit)
    return modified(other, stat, unit.effects) if other else unit.number(stat)


def higher_squares(state: Encounter, unit: Unit, target: Unit) -> int:
    """Return the bit mask of top-left squares on whose ground the unit would stand higher than the target."""
    return at_least(state.board, height_of(state, target) + 1, unit.size) if state.board.levels else 0
